"""A neutral picture of a view. A game describes it, and the core draws it as text or SVG.

Every string is plain text, which the drawing escapes.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from referee.grid import Cell, Grid, Heading, HexGrid

__all__ = [
    "Arrow",
    "Board",
    "Caption",
    "Colour",
    "Compass",
    "Hull",
    "Layer",
    "Mark",
    "Outline",
    "Outlines",
    "Panel",
    "Piece",
    "Scene",
    "Shape",
    "Zone",
    "Zones",
    "side_colours",
]

Colour: TypeAlias = Literal["red", "blue", "green", "gold", "sand", "grey", "white"]
"""The colours that a game may ask for."""

Shape: TypeAlias = Literal["ground", "dot", "peg", "cross", "counter"]
"""The shapes of a `Mark`."""


def side_colours(
    sides: Mapping[str, Sequence[str]], usual: Sequence[Colour] = ("red", "blue")
) -> dict[str, Colour]:
    """A colour for each of `setup.sides`: the `usual` ones in order, unless names say otherwise.

    A side is red or blue if that is its name, or else the name of one of its seats.
    """
    named: dict[str, Colour] = {"red": "red", "blue": "blue"}
    seats = [(side, seat) for side in sides for seat in sides[side]]
    given: dict[str, Colour] = {}
    for side, name in (*zip(sides, sides, strict=True), *seats):
        if side not in given and name.casefold() in named:
            given[side] = named.pop(name.casefold())
    for side, colour in zip(sides, usual, strict=False):
        if side not in given and colour not in given.values():
            given[side] = colour
    choice: tuple[Colour, ...] = (*usual, "red", "blue", "green", "gold", "sand")
    spare = (colour for colour in dict.fromkeys(choice) if colour not in given.values())
    return {side: given.get(side) or next(spare, "grey") for side in sides}


@frozen(cache_hash=True)
class Mark:
    """Something on one cell. Later marks lie on top of earlier ones, and all but ground on hulls.

    `ground` fills the cell, `dot` is a small spot, `peg` a disc, `cross` a hit, and `counter` a
    playing piece, which points along `heading` if it has one. `text` is up to three characters,
    and `hint` says in words what the mark is. `latest` picks out what has only just happened.
    """

    cell: Cell
    shape: Shape
    colour: Colour
    text: str = ""
    heading: Heading | None = None
    hint: str = ""
    latest: bool = False


@frozen(cache_hash=True)
class Hull:
    """A ship on several cells, of any shape. `latest` picks out one that has just got there."""

    cells: tuple[Cell, ...]
    colour: Colour
    name: str
    sunk: bool = False
    latest: bool = False


@frozen
class Arrow:
    """A move from one cell to another, or with `shot` a line of fire. It may end off the board."""

    start: Cell
    end: Cell
    hint: str = ""
    shot: bool = False


@frozen
class Board:
    """Squares or hexes with things on them.

    `active` marks a board whose cells the viewer's next action names. `owner` is the side whose
    board it is, where each has its own. `legend` holds one of each mark that needs explaining,
    with its meaning as the `hint`.
    """

    title: str
    grid: Grid
    marks: tuple[Mark, ...] = ()
    hulls: tuple[Hull, ...] = ()
    active: bool = False
    owner: str = ""
    legend: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()


def _marks(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple(marks)


@frozen
class Layer:
    """Marks that a house rule lays on every board, or on that of one `owner`, a seat or a side.

    With a `legend`, a board that gets any of them says that they mean this.
    """

    marks: tuple[Mark, ...] = field(converter=_marks)
    legend: str = ""
    owner: str | None = None


@frozen(cache_hash=True)
class Outline:
    """A ship's outline with a slot for each hit that it can take; an empty string is no hit.

    `latest` picks out a ship that has only just been hit.
    """

    name: str
    slots: tuple[str, ...]
    colour: Colour = "grey"
    sunk: bool = False
    latest: bool = False


@frozen
class Outlines:
    """The outlines of a fleet."""

    title: str
    ships: tuple[Outline, ...]


@frozen
class Piece:
    """A counter or card in a zone. `detail` is its small print, and `latest` picks it out."""

    name: str
    colour: Colour = "grey"
    detail: str = ""
    face_down: bool = False
    latest: bool = False


@frozen
class Zone:
    """A box, hand or pile that holds pieces."""

    title: str
    pieces: tuple[Piece, ...] = ()


@frozen
class Zones:
    """Zones one above the other, such as one side's half of a player aid."""

    title: str
    zones: tuple[Zone, ...]


@frozen
class Compass:
    """A dial with a needle, and a label at each point, clockwise from north.

    It has eight points, or with `hexes` the six headings of a `HexGrid`.
    """

    title: str
    needle: Heading
    labels: tuple[str, ...] = ()
    hexes: bool = False

    @property
    def headings(self) -> tuple[Heading, ...]:
        """Its points."""
        return (HexGrid if self.hexes else Grid).headings


def _lines(lines: str | Iterable[str]) -> tuple[str, ...]:
    """A lone sentence is one line, and not a line for each letter."""
    return (lines,) if isinstance(lines, str) else tuple(lines)


@frozen
class Caption:
    """Lines of text."""

    title: str
    lines: tuple[str, ...] = field(converter=_lines)


Panel: TypeAlias = Board | Outlines | Zones | Compass | Caption
"""Any one part of a scene."""


@frozen
class Scene:
    """Columns of panels, left to right. `title` and `status` are filled in by the core."""

    columns: tuple[tuple[Panel, ...], ...]
    title: str = ""
    status: str = ""
