"""The moves that forms and bots are given unjudged, and the squares that a house rule is told."""

import pytest

from referee import HouseRule
from referee.grid import Cell
from referee_naval_panic import courses, squares_entered
from referee_naval_panic.board import GRID
from tests.naval_panic.charts import at_sea


def listed(match, kind, count):
    found = courses.moves(match.view("entente"), "entente", kind, count)
    return {f"{start} {end}" for start, end in found}


@pytest.mark.parametrize(
    ("picture", "mode", "kind", "count", "moves"),
    [
        ("5 D m \n 9 d", "race", "destroyer", 2, {"A5 A7", "A5 C7"}),
        ("5 U m \n 7 d", "race", "u-boat", 2, {"A5 C5", "A5 C7"}),
        ("5 D M \n 6 d", "battle", "destroyer", 1, {"A5 A6", "A5 B6"}),
        ("5 M \n 6 d", "battle", "merchant", 1, {"A5 B5", "A5 B6"}),
        ("19 D \n 20 m", "race", "destroyer", 2, {"A19 off", "A19 C19"}),
        ("19 D \n 20 m m", "race", "destroyer", 2, {"A19 C19"}),
        ("5 D", "race", "destroyer", 0, set()),
    ],
)
def test_only_legal_moves_are_listed(picture, mode, kind, count, moves):
    assert listed(at_sea(picture, mode=mode), kind, count) == moves


def test_no_move_is_listed_over_or_onto_a_closed_square():
    reef = HouseRule("reef", "B5 and A7 are closed.", games="naval-panic")
    reef.adjusts("closed-squares")(lambda *_: GRID.set_of([Cell(2, 5), Cell(1, 7)]))
    assert listed(at_sea("5 U", house_rules=[reef]), "u-boat", 2) == {"A5 C7"}


@pytest.mark.parametrize(
    ("path", "end", "entered"),
    [
        ("straight", "E17", "C17 D17 E17"),
        ("straight", "D19", "C18 D19"),
        ("straight", "C19", "C19"),
        ("straight", "off", "C18 D19 E20"),
        ("bending", "D19", "D19"),
        ("bending", "off", ""),
    ],
)
def test_the_squares_entered_are_those_of_the_first_clear_line_or_only_the_last(path, end, entered):
    view = at_sea("17 . D \n 19 . m", path=path).view(None)
    squares = squares_entered(view, Cell(2, 17), end if end == "off" else Cell.parse(end))
    assert " ".join(map(str, squares)) == entered
