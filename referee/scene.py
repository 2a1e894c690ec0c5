"""A neutral picture of a view. A game describes it, and the core draws it as text or SVG.

Every string is plain text, which the drawing escapes.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import field, frozen

from referee.grid import Cell, Grid, Heading

__all__ = [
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
]

Colour: TypeAlias = Literal["red", "blue", "green", "gold", "sand", "grey", "white"]
"""The colours that a game may ask for."""

Shape: TypeAlias = Literal["ground", "dot", "peg", "cross", "counter"]
"""The shapes of a `Mark`."""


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


@frozen
class Hull:
    """A ship that lies along several cells."""

    cells: tuple[Cell, ...]
    colour: Colour
    name: str
    sunk: bool = False


@frozen
class Board:
    """A grid with things on it. `active` marks one whose cells the viewer's next action names.

    `owner` is the side whose board it is, where each has its own. `legend` holds one of each mark
    that needs explaining, with its meaning as the `hint`.
    """

    title: str
    grid: Grid
    marks: tuple[Mark, ...] = ()
    hulls: tuple[Hull, ...] = ()
    active: bool = False
    owner: str = ""
    legend: tuple[Mark, ...] = ()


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


@frozen
class Outline:
    """A ship's outline with a slot for each hit that it can take; an empty string is no hit."""

    name: str
    slots: tuple[str, ...]
    colour: Colour = "grey"
    sunk: bool = False


@frozen
class Outlines:
    """The outlines of a fleet."""

    title: str
    ships: tuple[Outline, ...]


@frozen
class Piece:
    """A counter or card in a zone. `detail` is its small print."""

    name: str
    colour: Colour = "grey"
    detail: str = ""
    face_down: bool = False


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
    """A dial with a needle, and a label at each of the eight points, clockwise from north."""

    title: str
    needle: Heading
    labels: tuple[str, ...]


@frozen
class Caption:
    """Lines of text."""

    title: str
    lines: tuple[str, ...]


Panel: TypeAlias = Board | Outlines | Zones | Compass | Caption
"""Any one part of a scene."""


@frozen
class Scene:
    """Columns of panels, left to right. `title` and `status` are filled in by the core."""

    columns: tuple[tuple[Panel, ...], ...]
    title: str = ""
    status: str = ""
