from functools import cache
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import referee
from referee.cli import main
from referee.drawing import to_panels
from referee.drawing.replay import page_parts
from referee.grid import HexGrid
from referee.match.simulation import play_out
from referee.scene import Board
from tests.drawing.faults import FAULTS
from tests.drawing.scenes import GAMES, after, alone

ROOT = Path(__file__).parents[2]
PHONE, DESKTOP = (390, 760), (1280, 760)
SIZES = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
SHORT = {"laptop": (1366, 650), "phone": (390, 720), "small": (320, 480), "sideways": (844, 390)}
SHORT_SIZES = pytest.mark.parametrize("size", SHORT.values(), ids=SHORT)

OPENING = """game: sea-battle
option: fleet = cruiser 3
red: place cruiser A1-A3
blue: place cruiser C1-C3
red: fire A1 B1 C1 -> cruiser 1
blue: fire J1 J2 J3 -> none
"""


@pytest.fixture
def replay(browser, tmp_path):
    def opened(record, *flags, fragment="", size=DESKTOP):
        page = tmp_path / "replay.html"
        done = CliRunner().invoke(main, ["show", "-", "--html", str(page), *flags], input=record)
        assert done.exit_code == 0, done.output
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
        screen["mobile"] = min(size) < 400
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": screen["mobile"]})
        browser.get(page.as_uri() + fragment)
        return browser

    yield opened
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})
    assert browser.get_log("browser") == []


def click(page, id):
    page.find_element("id", id).click()


def now(page):
    current = page.find_element("css selector", "[aria-current]").text.splitlines()[0]
    return page.find_element("id", "place").text, current


def test_the_buttons_the_keys_and_the_list_all_step(replay):
    page = replay(OPENING, "--seat", "red")
    assert now(page) == ("0 of 4", "The start")
    click(page, "next")
    assert now(page) == ("1 of 4", "red: place cruiser A1-A3")
    click(page, "last")
    assert now(page) == ("4 of 4", "blue: fire J1 J2 J3 → none")
    assert page.find_element("id", "next").get_attribute("aria-disabled") == "true"
    click(page, "back")
    assert "waiting for blue" in page.find_element("id", "picture").text
    page.find_element("tag name", "body").send_keys(Keys.ARROW_LEFT)
    assert now(page) == ("2 of 4", "blue's fleet is ready")
    page.find_elements("tag name", "li")[1].click()
    assert now(page)[0] == "1 of 4"
    page.find_element("id", "slider").send_keys(Keys.ARROW_RIGHT)
    assert now(page)[0] == "2 of 4"
    click(page, "play")
    WebDriverWait(page, 30, 0.05).until(lambda _: now(page)[0] == "4 of 4")
    click(page, "first")
    assert now(page)[0] == "0 of 4"


def test_each_step_draws_the_position_that_resume_gives_in_any_order(replay):
    record = play_out(referee.start("battleship"), Random(1), 1000).record()
    page = replay(str(record), "--reveal", fragment="#150")
    assert now(page)[0] == f"150 of {len(record.moves)}"
    for step in (len(record.moves), 3, 101, 100, 99, 0, 150):
        wanted = "".join(page_parts(after(record, step, "table")))
        drawn, parsed = page.execute_script(
            """document.querySelectorAll("li")[arguments[0]].click();
            document.querySelectorAll("[data-axis]").forEach((g) => g.removeAttribute("transform"));
            const box = document.createElement("div");
            box.innerHTML = arguments[1];
            return [document.querySelector("#picture").innerHTML, box.innerHTML];""",
            step,
            wanted,
        )
        assert drawn == parsed


def test_a_faulty_record_opens_at_the_marked_line(replay):
    page = replay(OPENING + "red: fire D1 D2\n")
    (marked,) = page.find_elements("css selector", "li.faulty")
    assert marked.get_attribute("aria-current") == "step"
    assert marked.text.splitlines() == [
        "red: fire D1 D2",
        "sea-battle/salvo-size: you have 3 shots, not 2",
    ]


def test_a_name_that_looks_like_markup_stays_text(replay):
    name = "</script><img src=x onerror=alert(1)>$title"
    page = replay(f'game: sea-battle\nseats: "{name}", blue\n"{name}": resign\n', "--seat", name)
    click(page, "last")
    assert page.find_elements("tag name", "img") == []
    assert name in page.title
    assert f"{name} resigned" in page.find_element("id", "log").text
    assert f"{name}'s field" in page.find_element("id", "picture").text.replace("\n", " ")


def in_sight(page, selector):
    """For each such element, whether it is what a finger on its middle would touch."""
    return page.execute_script(
        """return [...document.querySelectorAll(arguments[0])].map((each) => {
            const box = each.getBoundingClientRect();
            const found = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return found.some((other) => each.contains(other));
        });""",
        selector,
    )


@cache
def long_game(game):
    if game == "naval-panic":
        return (ROOT / "examples/records/naval-panic-battle.game").read_text("utf-8")
    match = referee.start(game, chance=referee.Seeded(1))
    return str(play_out(match, Random(1), 100).record())


@SIZES
@pytest.mark.parametrize("game", GAMES)
def test_the_fault_is_in_sight_the_lettering_legible_and_the_controls_still(replay, game, size):
    lines = [line for line in long_game(game).splitlines() if not line.startswith("result")]
    page = replay("\n".join([*lines, "result: draw\n"]), "--reveal", size=size)
    assert in_sight(page, "[aria-current] .fault") == [True]
    steps = page.execute_script(
        """const all = (selector) => [...document.querySelectorAll(selector)];
        const rows = all("li"), stride = Math.ceil(rows.length / 8);
        return rows.filter((_, n) => n % stride === 0 || n === rows.length - 1).map((row) => {
            row.click();
            const sizes = all("main text").map((text) => {
                const svg = text.ownerSVGElement;
                const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
                return text.getAttribute("font-size") * Math.hypot(text.getCTM().a, text.getCTM().b) * scale;
            });
            const cut = all(".panel:not(:has([data-panel=board]))")
                .filter((panel) => panel.getBoundingClientRect().right > innerWidth || panel.scrollWidth > panel.clientWidth + 1);
            const controls = all("nav button, nav input").map((each) => each.getBoundingClientRect());
            return [Math.min(...sizes), cut.length, document.documentElement.scrollWidth, JSON.stringify(controls)];
        });"""  # noqa: E501
    )
    smallest, cut, widths, controls = zip(*steps, strict=True)
    assert len(steps) > 3 and min(smallest) > 8.99
    assert (set(cut), set(widths), len(set(controls))) == ({0}, {size[0]}, 1)
    assert in_sight(page, "nav button") == [True] * 5


FAR = """game: battleship
option: width = 30
option: height = 30
option: fleet = boat 1
red: place boat A1
blue: place boat A1
red: fire AC29
blue: fire B2
"""


@SIZES
def test_a_fault_in_the_far_corner_of_a_large_board_opens_in_sight(replay, size):
    page = replay(FAR + "red: fire AC29\n", size=size)
    assert in_sight(page, '[data-owner="blue"] [data-marked="AC29"]') == [True]
    assert in_sight(page, "[data-marked], .fault") == [True, True]
    click(page, "back")
    assert in_sight(page, "[data-marked]") == []
    assert in_sight(page, '[data-owner="red"] [data-latest]') == [True]


@SIZES
def test_a_link_scrolls_to_its_step_and_the_address_follows_the_step(replay, size):
    page = replay(long_game("battleship"), "--reveal", fragment="#90", size=size)
    assert in_sight(page, "[aria-current][value='90'], [data-latest]") == [True, True]
    visited = page.execute_script("return history.length")
    click(page, "next")
    WebDriverWait(page, 10, 0.05).until(lambda _: page.current_url.endswith("#91"))
    assert page.execute_script("return history.length") == visited
    page.refresh()
    assert in_sight(page, "[aria-current][value='91']") == [True]
    page.execute_script("location.hash = 40")
    WebDriverWait(page, 10, 0.05).until(lambda _: in_sight(page, "[aria-current][value='40']"))
    assert in_sight(page, "[aria-current]") == [True]


@pytest.mark.parametrize("clicked", ["next", "last"])
def test_space_plays_and_pauses_whatever_was_clicked(replay, clicked):
    page = replay(long_game("battleship"))
    click(page, clicked)
    for wanted in ("Pause", "Play"):
        ActionChains(page).send_keys(Keys.SPACE).perform()
        assert page.find_element("id", "play").text == wanted


@SHORT_SIZES
@pytest.mark.parametrize("game", FAULTS)
def test_a_fault_without_cells_opens_with_its_piece_in_sight(replay, game, size):
    page = replay(FAULTS[game][0], "--reveal", size=size)
    assert on_top(page, "[data-marked]")[0] and on_top(page, "[data-latest]") == []
    assert on_top(page, ".status, [aria-current] .fault, nav button") == [True] * 7
    click(page, "back")
    assert on_top(page, "[data-marked]") == [] and on_top(page, "[data-latest]")[0]


def on_top(page, selector):
    """As `in_sight`, where neither the status nor a strip of coordinates may lie over it."""
    return page.execute_script(
        """return [...document.querySelectorAll(arguments[0])].map((each) => {
            const box = each.getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            const cover = ".status, [data-axis], .panel, li, nav";
            return top?.closest(cover) === each.closest(cover);
        });""",
        selector,
    )


def coordinates(page):
    """What the axes of blue's board say in line with the marked cell, where that can be seen."""
    return page.execute_script(
        """const cell = document.querySelector("[data-marked]").getBoundingClientRect();
        return ["columns", "rows"].flatMap((axis) =>
            [...document.querySelectorAll(`[data-owner=blue] [data-axis=${axis}] text`)]
                .filter((text) => {
                    const box = text.getBoundingClientRect();
                    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
                    const across = cell.left < x && x < cell.right;
                    const inLine = axis === "columns" ? across : cell.top < y && y < cell.bottom;
                    return inLine && document.elementFromPoint(x, y) === text;
                })
                .map((text) => text.textContent));"""
    )


@SHORT_SIZES
def test_scrolling_keeps_the_status_and_the_coordinates_in_sight(replay, size):
    page = replay(FAR.replace("AC29", "W20") + "red: fire W20\n", size=size)
    assert coordinates(page) == ["W", "20"] and on_top(page, ".status") == [True]
    page.execute_script(
        """document.querySelector("main").scrollTop += 60;
        document.querySelector("[data-marked]").closest(".panel").scrollLeft += 60;"""
    )
    WebDriverWait(page, 10, 0.05).until(lambda _: coordinates(page) == ["W", "20"])
    assert on_top(page, ".status, [data-marked]") == [True, True]


def touch(page, *points):
    """One finger goes down on the first point, through the rest, and up."""
    for place, (x, y) in enumerate(points):
        event = {"type": "touchMove" if place else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        page.execute_cdp_cmd("Input.dispatchTouchEvent", event)
    page.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(page, selector):
    script = "return document.querySelector(arguments[0]).getBoundingClientRect()"
    box = page.execute_script(script, selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_finger_steps_and_scrolls_and_the_coordinates_follow(replay):
    page = replay(FAR.replace("AC29", "W20") + "red: fire W20\n", size=PHONE)
    wait = WebDriverWait(page, 10, 0.05)
    for button, place in ("#back", "4 of 5"), ("#next", "5 of 5"):
        touch(page, middle(page, button))
        wait.until(lambda _, place=place: now(page)[0] == place)
    x, y = middle(page, "[data-marked]")
    touch(page, *((x - 5 * n, y) for n in range(12)), *[(x - 56, y)] * 10)
    wait.until(lambda _: middle(page, "[data-marked]")[0] < x - 20)
    wait.until(lambda _: coordinates(page)[1:] == ["20"] or coordinates(page) == ["20"])
    assert on_top(page, ".status") == [True]


def test_a_click_anywhere_in_a_hex_finds_that_hex(browser, tmp_path):
    [[svg]] = to_panels(alone(Board("hexes", HexGrid(4, 3))), clickable=True)
    (page := tmp_path / "hexes.html").write_text(f"<!doctype html>{svg}", "utf-8")
    browser.get(page.as_uri())
    found = browser.execute_script(
        """return [...document.querySelectorAll("[data-cell]")].map((hex) => {
            const box = hex.getBoundingClientRect();
            const near = [[.08, .5], [.92, .5], [.28, .06], [.72, .06], [.28, .94], [.72, .94]];
            const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
            return near.map((corner) => document.elementFromPoint(...at(corner)).dataset.cell);
        });"""
    )
    assert found == [[str(cell)] * 6 for cell in HexGrid(4, 3).cells]
