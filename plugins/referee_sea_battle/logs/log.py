"""What a file says, line by line, before any rule is applied."""

from typing import Literal

from attrs import Factory, define, frozen

from referee import Unreadable
from referee.grid import Heading
from referee.rules import Fault
from referee.text import printable


@frozen
class Line:
    """A line of a file."""

    file: str
    number: int

    def __str__(self) -> str:
        return f"{printable(self.file)}:{self.number}"

    def refusal(self, fault: Fault) -> Unreadable:
        return Unreadable(fault.within("{file}:{row}: {}", file=self.file, row=self.number))


@frozen
class Spot:
    """A cell as it was written, with letters or numbers.

    An `xy` is a column and a row, and so is a `drawn` one, which counts from 1. A `pair` is two
    numbers in an unknown order, a `name` is like B7, and a `number` counts cells row by row.
    """

    form: Literal["xy", "drawn", "pair", "name", "number"]
    parts: tuple[int | str, ...]


@frozen
class Said:
    """An answer. A `sign`, such as X or true, has no way to tell of a sinking."""

    result: str
    ship: str | None = None
    sign: str | None = None


@frozen
class Shot:
    line: Line
    seat: str | None
    spot: Spot
    said: Said | None


@frozen
class Placement:
    """A ship by its start and `way`, by its two ends, or by every cell."""

    line: Line
    seat: str | None
    ship: str | None
    spots: tuple[Spot, ...]
    way: Heading | None = None
    size: int | None = None


@define
class Game:
    name: str = ""
    entries: list[Shot | Placement] = Factory(list)

    @property
    def shots(self) -> list[Shot]:
        return [each for each in self.entries if isinstance(each, Shot)]

    @property
    def placements(self) -> list[Placement]:
        return [each for each in self.entries if isinstance(each, Placement)]


@define
class Log:
    """The games of a file, and all that its user should hear of how it was read.

    `texts` has the lines of each file.
    `lettered` says which side of a drawn grid has the letters, where a grid was read.
    """

    games: dict[object, Game] = Factory(dict)
    passed_over: int = 0
    warnings: list[tuple[Line, str]] = Factory(list)
    notes: list[str] = Factory(list)
    texts: dict[str, list[str]] = Factory(dict)
    lettered: Literal["columns", "rows", "neither"] | None = None

    def add(self, entry: Shot | Placement, game: object = None, name: str = "") -> None:
        self.games.setdefault(game, Game(name)).entries.append(entry)

    @property
    def entries(self) -> list[Shot | Placement]:
        return [entry for game in self.games.values() for entry in game.entries]
