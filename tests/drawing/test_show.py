import json
import re
from random import Random
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.drawing import to_text
from referee.drawing.replay import page_parts
from referee.match.simulation import play_out
from tests.drawing.scenes import GAMES, after

HEAD = "game: sea-battle\noption: fleet = cruiser 3\nred: place cruiser A1-A3\n"
BLUE = "blue: place cruiser C1-C3\n"
PLAY = "red: fire A1 B1 C1 -> cruiser 1\nblue: fire J1 J2 J3 -> none\n"
GAME = HEAD + BLUE + PLAY


def show(record, *flags):
    return CliRunner().invoke(main, ["show", "-", *flags], input=record, catch_exceptions=False)


def data_of(record, *flags):
    page = show(record, "--html", "-", *flags).stdout
    return json.loads(re.search('type="application/json">(.*?)</script>', page)[1])


def pictures(data):
    now = []
    for changes, *_ in data["steps"]:
        runs = ([c] if type(c) is int else now[c[0] : c[0] + c[1]] for c in changes)
        now = [part for run in runs for part in run]
        yield "".join(data["parts"][part] for part in now)


def marked(record, *flags):
    lines = show(record, "--width", "200", *flags).stdout.splitlines()
    return [line[3:] for line in lines if line.startswith("!! ")]


@pytest.mark.parametrize("step", range(5))
@pytest.mark.parametrize(
    ("flags", "seat"), [((), None), (("--seat", "RED"), "red"), (("--reveal",), "table")]
)
def test_any_step_is_drawn_as_any_viewer_saw_it(step, flags, seat):
    done = show(GAME, "--step", str(step), *flags)
    assert done.stdout.startswith(to_text(after(GAME, step, seat)) + "\n")
    assert (done.exit_code, done.stderr) == (0, "")


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_of_any_game_holds_the_seats_events_and_pictures_and_no_others(game):
    match = play_out(referee.start(game, chance=referee.Seeded(1)), Random(1), 40)
    record, seat = match.record(), match.seats[1]
    data = data_of(str(record), "--seat", seat)
    told = [event for _, _, events, _ in data["steps"] for event in events]
    assert told == [str(event) for event in match.events(seat)]
    first, *_, last = pictures(data)
    assert first == "".join(page_parts(after(record, 0, seat)))
    assert last == "".join(page_parts(after(record, len(record.moves), seat)))
    assert ElementTree.fromstring(show(str(record), "--svg", "-").stdout).tag.endswith("svg")


TWIN = """game: sea-battle
option: fleet = cruiser 3, submarine 1
tag: plan = {0}
{1}red: place cruiser A1-A3
red: place submarine J10
blue: place cruiser {0}
blue: place submarine J9
red: fire A1 B1 C1 J1 -> cruiser 1
blue: fire J1 J2 J3 J4 -> none # mine is on {0}
"""
ENDS = {
    "no fault": "",
    "an illegal salvo": "red: fire E5\n",
    "a false answer": "red: fire E5 E6 E7 E8 -> cruiser 2\n",
    "a false result": "result: blue wins\n",
    "an unreadable line": "blue: plaice cruiser {0}\n",
    "a late placement": "blue: place cruiser {0}\n",
}


@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
@pytest.mark.parametrize("viewer", [(), ("--seat", "red")])
@pytest.mark.parametrize("form", [(), ("--svg", "-"), ("--html", "-")])
def test_games_that_differ_only_in_secrets_give_the_same_bytes(end, viewer, form):
    one = (TWIN + end).format("C1-C3", "")
    other = (TWIN + end).format("B1-D3", "blue: place cruiser H5-J5\nblue: lift cruiser\n")
    assert show(one, *viewer, *form).stdout == show(other, *viewer, *form).stdout != ""
    assert show(one, "--seat", "blue", *form).stdout != show(other, "--seat", "blue", *form).stdout


def test_a_fault_in_a_secret_action_is_explained_only_to_its_seat_and_the_table():
    record = HEAD + "blue: place cruiser C1-C4\n"
    unseen = ["The record stops here, at a fault that this view may not see. `--reveal` shows it."]
    assert marked(record) == marked(record, "--seat", "red") == unseen
    line, why = marked(record, "--seat", "blue")
    assert line == "blue: place cruiser C1-C4" and why.startswith("sea-battle/ship-length: ")
    assert marked(record, "--reveal") == [f"line 4: {line}", why]


@pytest.mark.parametrize(
    "test", ["fire.cells[0] in view.private.cells", "not view.private or view.private.cells"]
)
def test_a_refusal_that_rests_on_a_secret_is_kept_from_others(tmp_path, test):
    (plugin := tmp_path / "rule.py").write_text(
        "from referee import HouseRule, hookimpl\n"
        "from referee_sea_battle import Fire\n"
        "rule = HouseRule('own', 'Not where you are.', games='sea-battle')\n"
        "@rule.check('own-cell', 'Not where you are.', on=Fire)\n"
        "def own(view, fire):\n"
        f"    return 'you lie on A1' if {test} else None\n"
        "referee_house_rules = hookimpl(lambda: [rule])\n"
    )
    flags = "--plugin", str(plugin), "--house-rule", "own"
    assert marked(GAME, *flags, "--seat", "red")[1] == "own/own-cell: you lie on A1"
    assert "A1" not in "".join(marked(GAME, *flags, "--seat", "blue"))
    assert "own-cell" not in show(GAME, *flags, "--seat", "blue", "--html", "-").stdout


def test_a_public_fault_is_marked_for_all_on_the_position_before_it():
    record = GAME + "red: fire E5\nblue: fire A1 A2 A3\n"
    done = show(record)
    assert done.stdout.startswith(to_text(referee.resume(GAME).scene(None)))
    assert marked(record) == ["red: fire E5", "sea-battle/salvo-size: you have 3 shots, not 1"]
    assert done.exit_code == 0 and "-:7: step 5 is illegal" in done.stderr
    assert "salvo-size" in show(record, "--svg", "-").stdout
    assert show(record, "--step", "4").stderr == ""
    assert "stops at a fault in step 5" in show(record, "--step", "6").stderr


def test_a_replay_opens_at_a_false_answer_and_goes_on_from_the_truth():
    record = GAME.replace("cruiser 1", "none")
    data = data_of(record, "--reveal")
    assert [bool(step[3]) for step in data["steps"]] == [False, False, False, True, False]
    assert data["start"] == 3
    assert marked(record)[0] == "red: fire A1 B1 C1 -> none"
    assert "red fires at A1 B1 C1: cruiser 1" in show(record).stdout


def test_an_unreadable_line_is_named_after_what_could_be_drawn():
    done = show(GAME + "red: fyre E5\n")
    assert done.exit_code == 2 and "-:7: unreadable" in done.stderr and "fire" in done.stderr
    assert "red's field" in done.stdout


def test_a_record_that_stops_while_a_card_is_awaited_is_drawn():
    record = str(referee.start("naval-panic", chance=referee.TableDice()).record())
    done = show(record)
    assert (done.exit_code, done.stderr) == (0, "") and done.stdout.startswith("naval-panic")


@pytest.mark.parametrize("viewer", [(), ("--reveal",), ("--seat", "blue")])
def test_an_unknown_fleet_is_never_drawn(viewer):
    record = HEAD + "blue: fleet unknown\n" + PLAY
    data = data_of(record, *viewer)
    assert "blue places" not in str(data) and "blue: place" not in str(data)
    assert list(pictures(data))[-1].count("<title>cruiser</title>") == ("--reveal" in viewer)
    done = show(record, *viewer)
    assert "cruiser [1][ ][ ]" in done.stdout and "leaves out the set-up of blue" in done.stderr


def test_an_answer_that_no_unknown_fleet_fits_is_marked():
    record = HEAD + "blue: fleet unknown\n" + PLAY + "red: fire J8 J9 J10 -> cruiser 1\n"
    assert marked(record) == [
        "red: fire J8 J9 J10 -> cruiser 1",
        "core/answer: this answer or an earlier one is false",
    ]


def test_a_game_is_picked_from_several_in_either_form():
    records = GAME + "game: battleship\n"
    as_json = CliRunner().invoke(main, ["convert", "-", "--to", "json"], input=records).stdout
    for text in (records, as_json):
        first = show(text)
        assert first.stdout == show(GAME).stdout and "--game N" in first.stderr
        assert show(text, "--game", "2").stdout.startswith("battleship")


@pytest.mark.parametrize(
    ("record", "flags", "message"),
    [
        (GAME, ["--step", "5"], "there is no step 5: the record has 4 actions"),
        (GAME, ["--game", "2"], "there is no game 2: - holds 1 game"),
        (GAME, ["--seat", "rde"], "did you mean 'red'"),
        (GAME, ["--seat", "red", "--reveal"], "not both"),
        (GAME, ["--svg", "-", "--html", "-"], "a file each"),
        ("game: chess\n", [], "-:1: unknown game 'chess'"),
        ("", [], "no record"),
    ],
)
def test_a_bad_request_gets_its_cause_and_no_picture(record, flags, message):
    done = show(record, *flags)
    assert (done.exit_code, done.stdout) == (2, "") and message in done.stderr


def test_both_files_are_written_but_never_over_the_record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (record := tmp_path / "a.game").write_text(GAME)
    done = CliRunner().invoke(main, ["show", "a.game", "--svg", "a.svg", "--html", "a.html"])
    assert (done.exit_code, done.output) == (0, "")
    assert (tmp_path / "a.svg").read_text("utf-8") == show(GAME, "--svg", "-").stdout
    assert (tmp_path / "a.html").read_text("utf-8") == show(GAME, "--html", "-").stdout
    done = CliRunner().invoke(main, ["show", "a.game", "--html", str(record)])
    assert done.exit_code == 2 and record.read_text() == GAME


def test_a_replay_grows_by_the_step_and_not_by_the_picture():
    match = referee.start("battleship", options={"width": 20, "height": 20})
    record = str(play_out(match, Random(1), 300).record())
    short, long = (len(show(record, "--html", "-", "--step", n).stdout) for n in ("100", "300"))
    assert long - short < 200 * 700 < 200 * len(show(record, "--svg", "-").stdout) / 30


@pytest.mark.parametrize("seat", [None, "red", "table"])
def test_python_gets_the_page_that_the_command_writes(seat):
    flags = "--html", "-", *(("--seat", seat) if seat else ())
    record = referee.resume(GAME).record()
    assert referee.replay_html(record, seat) == show(GAME, *flags).stdout
    assert referee.replay_html(GAME, seat, step=3) == show(GAME, *flags, "--step", "3").stdout


@pytest.mark.parametrize(
    ("record", "asked", "message"),
    [
        ("a.game", {}, "pass the text"),
        (GAME + GAME, {}, "one game at a time"),
        (GAME, {"seat": "rde"}, "did you mean 'red'"),
        (GAME, {"step": -1}, "there is no step -1"),
        ("game: chess\n", {}, "unknown game"),
    ],
)
def test_python_is_told_why_there_is_no_page(record, asked, message):
    with pytest.raises(referee.Unreadable, match=message):
        referee.replay_html(record, **asked)


def test_the_command_names_reveal_just_where_the_view_is_told_less():
    secret, lie = HEAD + "blue: place cruiser C1-C4\n", GAME.replace("cruiser 1", "none")
    assert "--reveal" in show(secret).stderr and "--reveal" in show(lie).stderr
    assert "--reveal" in referee.replay_html(secret, "red")
    assert "--reveal" not in show(secret, "--seat", "blue").stderr
    assert "--reveal" not in show(secret, "--reveal").stderr + show(GAME + "red: fire E5\n").stderr


def test_a_replay_gives_no_result_that_rests_on_an_invented_fleet():
    record = """game: battleship
        house rules: shot-limit
        option: announce = hits
        option: fleet = boat 2, raft 1
        option: shots = 1
        red: fleet unknown
        blue: fleet unknown
        red: fire A1 -> {0}
        blue: fire A1 -> {0}
    """
    # Each hit may have sunk the raft. Two misses are a draw under any fleets.
    unsure, sure = (referee.replay_html(record.format(answer)) for answer in ("hit", "miss"))
    assert "the result may depend" in unsure and "the ships sunk decide" not in unsure
    assert "the result may depend" not in sure and "draw: all shots are fired" in sure
