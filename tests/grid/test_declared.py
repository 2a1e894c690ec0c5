"""A game that declares its grid, and has no settings of its own."""

import jsonschema
import pytest
from attrs import evolve, frozen

import referee
from referee.grid import Cell, Heading, HexGrid
from referee.hidden import State
from referee.rules import Action, Game, Option, Verb
from referee.turns import Turn


@frozen
class Head(Action):
    words = "head {heading}"
    heading: Heading


@frozen
class Lay(Action):
    words = "lay {cells}"
    cells: tuple[Cell, ...]

    @classmethod
    def read(cls, words):
        return cls(words.line())


def head(step, action):
    step.public = step.grid.step(step.public, action.heading)


def lay(step, action):
    step.public = action.cells


ROAMING = Game(
    name="roaming",
    text="One piece roams the hexes.",
    seats=("red",),
    grid=HexGrid(5, 4),
    start=lambda setup: State(Turn("roaming", setup.seats), Cell.parse("B2")),
    verbs=[Verb(Head, head), Verb(Lay, lay)],
)


def plugin(game=ROAMING):
    class Plugin:
        @referee.hookimpl
        def referee_games(self):
            return [game]

    return [Plugin()]


def test_a_heading_field_reads_the_headings_of_the_grid():
    match = referee.start("roaming", plugins=plugin())
    match.play("red", "head south-east")
    assert str(match.view("red").public) == "C3"
    for action in "head E", "head west", Head(Heading.E):
        with pytest.raises(referee.Unreadable, match="only N, NE, SE, S, SW or NW"):
            match.judge("red", action)


def test_only_the_grids_headings_are_offered():
    game = evolve(ROAMING, verbs=[Verb(Head, head)])
    offered = referee.start("roaming", plugins=plugin(game)).choices("red").actions
    assert [str(a.heading) for a in offered if type(a) is Head] == [
        "N",
        "NE",
        "SE",
        "S",
        "SW",
        "NW",
    ]


def test_a_line_of_hexes_is_read_from_its_ends():
    match = referee.start("roaming", plugins=plugin())
    match.play("red", "lay A1-D2")
    assert list(map(str, match.view("red").public)) == ["A1", "B1", "C2", "D2"]
    match.play("red", "lay A1-C1")
    assert list(map(str, match.view("red").public)) == ["A1", "C1"]


def test_the_view_as_data_says_that_the_cells_are_hexes():
    data = referee.to_data(referee.start("roaming", plugins=plugin()).view("red"))
    grid = {"width": 5, "height": 4, "columns": list("ABCDE"), "hexes": True}
    assert data["settings"] == {"grid": grid, "fleet": None}
    jsonschema.validate(data, referee.describe("roaming", plugins=plugin())["schemas"]["view"])


def test_the_grid_may_follow_from_the_options():
    game = evolve(
        ROAMING,
        options=[Option.number("size", "The side of the board.", 5, 3, 9)],
        grid=lambda setup: HexGrid(setup.options["size"], setup.options["size"]),
    )
    match = referee.start("roaming", options={"size": 7}, plugins=plugin(game))
    assert match.view("red").grid == HexGrid(7, 7)


def test_a_grid_is_declared_in_one_place():
    with pytest.raises(TypeError, match="belongs in its settings"):
        evolve(ROAMING, prepare=lambda setup: None)
