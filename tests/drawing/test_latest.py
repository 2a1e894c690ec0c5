"""Colours by name, what a step has just done, and the cells of a fault."""

import re
from pathlib import Path
from random import Random

import pytest

import referee
from referee.drawing.marking import boards_of
from referee.records.read.sources import chunks_in, parse
from referee.retelling import Retelling
from referee.rulebook.given import given_terms
from referee.scene import Outlines, Zones, side_colours
from referee.testing import play_out
from tests.drawing.faults import FAULTS
from tests.drawing.scenes import GAMES
from tests.drawing.test_show import GAME, HEAD, data_of, pictures

RECORDS = Path(__file__).parents[2] / "examples/records"


def frames(path, viewer="table"):
    story = Retelling(next(parse(chunks_in(str(path)), given_terms(plugins=()))), viewer)
    return list(story.frames(story.last))


def things(panels):
    for panel in panels:
        if isinstance(panel, Zones):
            yield from (piece for zone in panel.zones for piece in zone.pieces)
        elif isinstance(panel, Outlines):
            yield from panel.ships


@pytest.mark.parametrize(
    ("sides", "wanted"),
    [
        ({"ann": ["ann"], "bob": ["bob"]}, "red blue"),
        ({"Blue": ["Blue"], "RED": ["RED"]}, "blue red"),
        ({"ann": ["ann"], "red": ["red"]}, "blue red"),
        ({"blue": ["blue"], "bob": ["bob"]}, "blue red"),
        ({"ann": ["ann", "blue"], "bob": ["bob", "cy"]}, "blue red"),
        ({"ann": ["ann", "red"], "red": ["bob"]}, "blue red"),
        ({"ann": ["ann"], "bob": ["bob"], "red": ["red"]}, "green blue red"),
    ],
)
def test_a_side_has_the_colour_that_it_or_its_seat_is_named(sides, wanted):
    assert list(side_colours(sides).values()) == wanted.split()


@pytest.mark.parametrize("seats", [("red", "blue"), ("blue", "red")])
@pytest.mark.parametrize("game", GAMES)
def test_red_is_red_and_blue_is_blue_in_either_order(game, seats):
    match = referee.start(game, seats=seats, chance=referee.Seeded(1))
    scene = play_out(match, Random(1), 8).scene("table")
    found = set()
    for panel in (panel for column in scene.columns for panel in column):
        for part in getattr(panel, "zones", ()) if game == "naval-panic" else [panel]:
            pieces = part.pieces if game == "naval-panic" else things([part])
            found |= {(re.match("[a-z]+", part.title)[0], piece.colour) for piece in pieces}
    assert found and found <= {("red", "red"), ("blue", "blue")}


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_only_the_very_last_shots_are_lit_even_where_a_hit_earns_another(game):
    moves = play_out(referee.start(game), Random(1), 90).record().moves
    match = referee.start(game)
    for move in moves:
        match.play(move.seat, move.action)
        verb, *cells = move.action.split()
        lit = {
            (board.owner, str(mark.cell))
            for board in boards_of(match.scene(None))
            for mark in board.marks
            if mark.latest
        }
        (enemy,) = set(match.seats) - {move.seat}
        assert lit == {(enemy, cell) for cell in cells if verb == "fire"}


@pytest.mark.parametrize("record", ["naval-panic-battle", "broadside-red-wins"])
def test_each_move_and_broadside_is_an_arrow_for_one_step(record):
    shown = 0
    for frame in frames(RECORDS / f"{record}.game"):
        told = " / ".join(frame.narration.events)
        for board in boards_of(frame.scene):
            drawn = [(str(each.start), str(each.end)) for each in board.arrows if not each.shot]
            moves = re.findall(r"from ([A-Z]\d+) to ([A-Z]\d+)", told)
            assert [way for way in drawn if way in moves] == moves
            assert sum(each.shot for each in board.arrows) == told.count("fires a broadside")
            lit = {str(mark.cell) for mark in board.marks if mark.latest}
            assert set(re.findall(r"(?:sinks|take[ns] [^/]*) on ([A-Z]\d+)", told)) <= lit
            shown += len(moves)
    assert shown > 5


@pytest.mark.parametrize(
    ("record", "told"),
    [
        ("war-at-sea-full", r"deploys ([\w ]+?)(?: on row.*|, with.*)?$"),
        ("battle-board-night-action", r"'s? (.+) (?:fails|passes) its"),
        ("broadside-red-wins", r"^(?:the )?(.+) loses \d"),
    ],
)
def test_the_ships_that_a_step_concerns_are_lit(record, told):
    shown = 0
    for frame in frames(RECORDS / f"{record}.game"):
        panels = (panel for column in frame.scene.columns for panel in column)
        lit = {each.name for each in things(panels) if each.latest}
        names = {name for event in frame.narration.events for name in re.findall(told, event)}
        assert names <= lit
        shown += len(names)
    assert shown > 1


def framed(record, *flags):
    """The cells that are marked at the last step, by the owner of their board."""
    *_, last = pictures(data_of(record, *flags))
    boards = re.findall(r'data-owner="(.*?)"(.*?)</svg>', last)
    found = {owner: re.findall('data-marked="(.*?)"', svg) for owner, svg in boards}
    return {owner: cells for owner, cells in found.items() if cells}


VIEWERS = [(), ("--seat", "red"), ("--seat", "blue"), ("--reveal",)]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_the_cells_of_an_open_fault_are_marked_for_all_on_the_board_fired_at(viewer):
    assert framed(GAME + "red: fire E5 B1 E6\n", *viewer) == {"blue": ["B1"]}


def test_the_cells_of_a_secret_fault_are_marked_only_for_those_who_may_know():
    record = HEAD.replace("cruiser 3", "cruiser 3, boat 1") + "red: place boat A2\n"
    found = [framed(record, *viewer) for viewer in VIEWERS]
    assert found == [{}, {"red": ["A2"]}, {}, {"red": ["A2"]}]


def test_a_false_answer_does_not_tell_which_shot_hit():
    assert framed(GAME + "red: fire C2 E5 E6 -> none\n") == {"blue": ["C2", "E5", "E6"]}


def test_cells_that_a_rule_takes_from_a_secret_are_not_marked_for_others(tmp_path):
    (plugin := tmp_path / "rule.py").write_text(
        "from referee import HouseRule, hookimpl\n"
        "from referee.rules import Fault, says\n"
        "from referee_sea_battle import Fire\n"
        "rule = HouseRule('own', 'Never.', games='sea-battle')\n"
        "@rule.check('never', 'Never.', on=Fire)\n"
        "@says('never', 'never fire', 'cells')\n"
        "def never(view, fire):\n"
        "    try:\n"
        "        return Fault('never', cells=view.private.cells)\n"
        "    except LookupError:\n"
        "        return Fault('never', cells=[])\n"
        "referee_house_rules = hookimpl(lambda: [rule])\n"
    )
    flags = "--plugin", str(plugin), "--house-rule", "own", "--seat"
    assert framed(GAME, *flags, "red") == {"blue": ["A1", "A2", "A3"]}
    assert framed(GAME, *flags, "blue") == {"blue": ["A1", "B1", "C1"]}  # Only what was fired at.


@pytest.mark.parametrize("game", FAULTS)
def test_a_fault_without_cells_marks_the_actors_piece_and_nothing_else_is_picked_out(game):
    record, wanted = FAULTS[game]
    *_, before, last = pictures(data_of(record, "--reveal"))
    assert re.findall('data-marked="(.*?)"', last) == wanted
    assert "data-latest" in before and "data-latest" not in last


def test_a_salvo_at_fault_as_a_whole_is_marked_only_where_it_is_sure_to_be_aimed():
    assert framed(GAME + "red: fire E5 E6\n") == {"blue": ["E5", "E6"]}
    assert framed(GAME + "blue: fire E5 E6 E7\n", "--seat", "red") == {}


def test_the_piece_of_a_secret_fault_is_marked_only_for_those_who_may_know():
    record, _ = FAULTS["battleship"]
    marked = ["data-marked" in "".join(pictures(data_of(record, *each))) for each in VIEWERS]
    assert marked == [False, False, True, True]
