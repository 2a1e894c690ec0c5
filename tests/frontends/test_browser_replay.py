from random import Random

import pytest
from click.testing import CliRunner
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

import referee
from referee.cli import main
from referee.drawing.svg import svg_parts
from referee.match.simulation import play_out

OPENING = """game: sea-battle
option: fleet = cruiser 3
red: place cruiser A1-A3
blue: place cruiser C1-C3
red: fire A1 B1 C1 -> cruiser 1
blue: fire J1 J2 J3 -> none
"""


@pytest.fixture
def replay(browser, tmp_path):
    def opened(record, *flags, fragment=""):
        page = tmp_path / "replay.html"
        done = CliRunner().invoke(main, ["show", "-", "--html", str(page), *flags], input=record)
        assert done.exit_code == 0, done.output
        browser.get(page.as_uri() + fragment)
        return browser

    yield opened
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
    assert not page.find_element("id", "next").is_enabled()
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
        wanted = "".join(svg_parts(referee.resume(record, step).scene("table")))
        drawn, parsed = page.execute_script(
            """document.querySelectorAll("li")[arguments[0]].click();
            const box = document.createElement("div");
            box.innerHTML = arguments[1];
            return [document.querySelector("#picture svg").innerHTML, box.firstChild.innerHTML];""",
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
