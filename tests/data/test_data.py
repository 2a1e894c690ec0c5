import json
from enum import Enum, IntEnum, StrEnum
from typing import Literal

import pytest
from attrs import field, frozen
from jsonschema import Draft202012Validator

import referee
from referee import Unreadable, to_data
from referee.cards import Deck, Pile
from referee.data import from_data
from referee.data.schemas.shapes import Shapes
from referee.dice import D6, Die
from referee.fleet import Fleet
from referee.frozen import FrozenMap, Log
from referee.grid import Cell, CellSet, Grid, Heading, Terrain
from referee.rules import Action, Event
from referee.scene import Caption, Panel


class Side(Enum):
    PORT = "port"


@frozen
class Sail(Action):
    words = "sail {heading} {distance}"
    heading: Heading
    distance: int = 1


@frozen
class Signal(Action):
    words = "signal {text}"
    text: str


@frozen
class Anchor:
    cell: Cell


@frozen
class Moor:
    cell: Cell
    side: Side = Side.PORT


@frozen
class Orders:
    count: int = 0
    loud: bool = False
    speed: float = 0.5
    mood: Literal["calm", 1] = "calm"
    cells: tuple[Cell, ...] = ()
    targets: frozenset[Cell] = frozenset()
    pair: tuple[str, int] = ("a", 1)
    crew: FrozenMap[str, int] = field(factory=FrozenMap)
    then: Sail | Signal | None = None
    stop: Anchor | Moor | None = None


@frozen
class Everything(Event):
    event: str
    grid: Grid
    cells: CellSet
    terrain: Terrain
    fleet: Fleet
    deck: Deck
    pile: Pile
    die: Die
    log: Log[Heading]
    by_cell: FrozenMap[Cell, Side]
    panel: Panel
    _private: int = 0

    def __str__(self):
        return "all at once"


def schema_of(kind):
    shapes = Shapes()
    return Draft202012Validator(shapes.document("test", shapes.of(kind)))


def test_every_concept_has_plain_data_that_fits_its_schema():
    grid, deck = Grid(2, 1), Deck(["b", "a"])
    things = Everything(
        "regatta",
        grid,
        grid.set_of([Cell(2, 1)]),
        Terrain(("#.",)),
        Fleet.read("boat 1"),
        deck,
        deck.pile(["b"]),
        D6,
        Log([Heading.N]).add(Heading.SW),
        FrozenMap({Cell(1, 1): Side.PORT}),
        Caption("notes", ("one",)),
    )
    assert json.loads(json.dumps(to_data(things))) == {
        "event": "everything",
        "event_": "regatta",
        "grid": {"width": 2, "height": 1, "columns": ["A", "B"]},
        "cells": ["B1"],
        "terrain": ["#."],
        "fleet": [{"name": "boat", "kind": "boat", "size": 1, "shape": None}],
        "deck": ["a", "b"],
        "pile": ["b"],
        "die": "d6",
        "log": ["N", "SW"],
        "by_cell": {"A1": "port"},
        "panel": {"panel": "caption", "title": "notes", "lines": ["one"]},
        "text": "all at once",
    }
    schema_of(Everything).validate(to_data(things))


def test_a_set_is_written_in_an_order_that_does_not_depend_on_hashes():
    assert to_data(frozenset("hgfedcba")) == list("abcdefgh")


@pytest.mark.parametrize(
    "orders",
    [
        Orders(),
        Orders(3, True, 2.5, 1, (Cell(1, 1),) * 2, frozenset([Cell(27, 3)]), ("b", 2)),
        Orders(crew=FrozenMap(cook=1), then=Sail(Heading.NE, 2), stop=Moor(Cell(1, 2))),
        Orders(then=Signal("all well")),
    ],
)
def test_data_reads_back_equal(orders):
    data = json.loads(json.dumps(to_data(orders)))
    assert from_data(data, Orders) == orders
    schema_of(Orders).validate(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "at $: expected an object, not a list"),
        ({"count": True}, "at $.count: expected a whole number, not true"),
        ({"count": 3.7}, "at $.count: expected a whole number, not 3.7"),
        ({"count": "3"}, "at $.count: expected a whole number, not '3'"),
        ({"loud": "false"}, "at $.loud: expected true or false, not 'false'"),
        ({"speed": "1"}, "at $.speed: expected a number, not '1'"),
        ({"mood": True}, "at $.mood: expected calm or 1, not true"),
        ({"cells": "A1"}, "at $.cells: expected a list, not 'A1'"),
        ({"cells": ["A1", "1 @ A"]}, "at $.cells[1]: '1 @ A' is not a cell such as B7"),
        ({"targets": ["A1", "a1"]}, "at $.targets: a value is given twice"),
        ({"pair": ["a"]}, "at $.pair: expected 2 values, not 1"),
        ({"crew": {"cook": None}}, "at $.crew['cook']: expected a whole number, not null"),
        ({"cuont": 1}, "at $: unknown key 'cuont'; did you mean 'count'?"),
        ({"then": 4}, "at $.then: expected an object or null, not 4"),
        ({"then": {"action": "sail"}}, "at $.then.heading: this key is missing"),
        (
            {"stop": {"cell": "A1"}},
            "at $.stop: this could be Anchor or Moor, so it must be given as text",
        ),
    ],
)
def test_nothing_is_coerced_dropped_or_guessed(data, message):
    with pytest.raises(Unreadable) as refusal:
        from_data(data, Orders)
    assert refusal.value.message == message


@pytest.mark.parametrize(("base", "value"), [(IntEnum, 1), (StrEnum, "aft")])
def test_an_enum_that_is_also_a_number_or_text_is_read_as_an_enum(base, value):
    deck = base("Deck", {"AFT": value})
    assert from_data(value, deck) is deck.AFT
    with pytest.raises(Unreadable, match=f"expected {value}, not true"):
        from_data(True, deck)


def test_only_the_view_of_the_table_holds_what_is_hidden():
    match = referee.start("sea-battle")
    match.play("red", "place submarine J10")
    views = {seat: to_data(match.view(seat)) for seat in ("red", "blue", None, "table")}
    assert [seat for seat, view in views.items() if "berths': {'sub" in str(view)] == [
        "red",
        "table",
    ]
    assert [seat for seat, view in views.items() if "hidden" in view] == ["table"]
