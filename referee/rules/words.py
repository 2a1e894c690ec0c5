"""A cursor over the words of an action or an answer."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from referee.errors import Unreadable
from referee.grid import Cell, Grid, Heading
from referee.grid.board import LARGEST
from referee.grid.cell import CELL, line_between
from referee.text import QUOTED, fold, listing, masked, shown, tidy, unknown, unquote

if TYPE_CHECKING:
    from referee.rules.view import Setup

T = TypeVar("T")

_WORD = re.compile(rf'{QUOTED.pattern}|[^ ,;:()\[\]"“_-]+')
_JOINT = re.compile(r"[ _-]*")
_NUMBER = re.compile(r"[0-9]{1,18}(?![^\W_]|\.[0-9])")
_NAME_PART = re.compile(r' ?([^ ,;()\[\]"“]+)')
_GAP = re.compile(r"[ ,;]*")
_THROUGH = re.compile(r" ?(?:-+|to(?=[ 0-9])) ?", re.IGNORECASE)
_LONGEST_NAME = 32

_SPELT_OUT = str.maketrans({"N": "north", "E": "east", "S": "south", "W": "west"})
_COMPASS = {name: way for way in Heading for name in (way.name, way.name.translate(_SPELT_OUT))}


class Words:
    """Reads from left to right, in any case and spacing. Failures raise `Unreadable`.

    To look ahead, save `place` and set it again. `try_names` goes back by itself.
    """

    def __init__(self, text: str, setup: "Setup[Any]") -> None:
        self.text = _tidied(text)
        self.place = 0
        self.setup = setup
        self._lettered: bool | None = None

    @property
    def ahead(self) -> str:
        """What has not been read yet."""
        return self.text[self.place :].strip()

    @property
    def done(self) -> bool:
        """Whether everything has been read."""
        return self._start() >= len(self.text)

    def _start(self) -> int:
        return self.place + self.text.startswith(" ", self.place)

    def expected(self, what: str) -> NoReturn:
        """Refuse the text, saying what should have come next."""
        if not self.done:
            raise Unreadable(f"expected {what}, not {shown(self.ahead)}")
        raise Unreadable(f"expected {what}" + (f" after {shown(self.text)}" if self.text else ""))

    def end(self) -> None:
        """Refuse the text unless everything has been read."""
        if not self.done:
            read = self.text[: self.place].strip()
            raise Unreadable(f"{shown(self.ahead)} is left over after {shown(read)}")

    def mark(self, marks: str) -> bool:
        """Take one punctuation mark, if any of these comes next."""
        start = self._start()
        if start < len(self.text) and self.text[start] in marks:
            self.place = start + 1
            return True
        return False

    def accept(self, *keywords: str) -> str | None:
        """Take the longest of the keywords that comes next, if any does."""
        wanted, beginnings = _index(keywords)
        best, so_far, start = None, "", self._start()
        while so_far in beginnings and (word := _WORD.match(self.text, start)):
            quoted = word[0][0] in '"“'
            if quoted and so_far:
                break
            so_far += fold(unquote(word[0]))
            if so_far in wanted:
                best, self.place = wanted[so_far], word.end()
            if quoted:
                break
            start = _skip(_JOINT, self.text, word.end())
        return best

    def one_of(self, keywords: Iterable[str], what: str) -> str:
        """Take one of the keywords, or refuse the text as an unknown `what`."""
        known = tuple(keywords)
        if (found := self.accept(*known)) is not None:
            return found
        word = _NAME_PART.match(self.text, self.place) or QUOTED.match(self.text, self._start())
        if word is None:
            self.expected(f"the {what} ({listing(known, 'or', most=8)})")
        raise Unreadable(unknown(what, word[0].strip(), known))

    def seat(self) -> str:
        """Take the name of a seat."""
        return self.one_of(self.setup.seats, "seat")

    def heading(self) -> Heading:
        """Take a point of the compass: `NE` or `north-east`."""
        found = self.accept(*_COMPASS)
        return _COMPASS[found or self.one_of(Heading.__members__, "heading")]

    def accept_number(self) -> int | None:
        """Take a whole number, if one comes next."""
        found = _NUMBER.match(self.text, self._start())
        if found is None:
            return None
        self.place = found.end()
        return int(found[0])

    def number(self, what: str = "a whole number") -> int:
        """Take a whole number, 0 or more."""
        number = self.accept_number()
        return self.expected(what) if number is None else number

    def names(self) -> list[tuple[str, int]]:
        """Each name that could come next, shortest first, with the `place` after it.

        A name is quoted, or runs word by word up to a comma, semicolon or bracket.
        """
        start = self._start()
        if quoted := QUOTED.match(self.text, start):
            return [(unquote(quoted[0]), quoted.end())] if unquote(quoted[0]).strip() else []
        found: list[tuple[str, int]] = []
        place = start
        while len(found) < _LONGEST_NAME and (part := _NAME_PART.match(self.text, place)):
            place = part.end()
            found.append((self.text[start:place], place))
        return found

    def try_names(
        self,
        read_on: Callable[[str], T],
        what: str = "a name",
        names: Iterable[tuple[str, int]] | None = None,
    ) -> T:
        """Take a name whose end shows only in what follows, and give what `read_on(name)` gives.

        Each of `names`, by default `names()`, is tried in turn. An attempt that raises
        `Unreadable` is undone. If all do, the first one's error is raised.
        """
        before, errors = (self.place, self._lettered), []
        for name, end in self.names() if names is None else names:
            self.place = end
            try:
                return read_on(name)
            except Unreadable as error:
                errors.append(error)
                self.place, self._lettered = before
        if not errors:
            self.expected(what)
        raise errors[0]

    def name(self, what: str = "a name", until: Iterable[str] = ()) -> str:
        """Take a name: a quoted one, or the words up to punctuation or a keyword in `until`."""
        stops = tuple(until)
        for found in self.names() or self.expected(what):
            self.place = found[1]
            if stops and self.accept(*stops):
                break
        name, self.place = found
        return name

    def accept_cell(self) -> Cell | None:
        """Take a cell, if one comes next: `B7`, `b-7`, `B 7`, or its number."""
        grid: Grid | None = self.setup.grid
        if found := CELL.match(self.text, self._start()):
            if len(found[1]) > 2 and not found[0][len(found[1])].isdigit():
                return None  # A short word and then a number, such as "row 4".
            cell = self._lettered_cell(found[0], grid)
            self.place = found.end()
        elif grid and grid.numbers and (number := self.accept_number()) is not None:
            cell = grid.numbered(number)
        else:
            return None
        if self._lettered is (found is None):
            raise Unreadable("one action uses lettered cells or cell numbers, never both")
        self._lettered = found is not None
        return cell

    def _lettered_cell(self, name: str, grid: Grid | None) -> Cell:
        if grid is None:
            return Cell.parse(name)
        lettering = grid._lettering
        try:
            return lettering.cell.parse(name)
        except Unreadable:
            advice = f"; {lettering.advice}" if lettering.advice and not grid.columns else ""
            if grid.columns and name[0].isascii():
                advice = "; this letter is Latin, however alike they look"
            raise Unreadable(
                f"{shown(name)} is not in the alphabet of this board, "
                f"which runs from {grid}{advice}"
            ) from None

    def cell(self) -> Cell:
        """Take a cell."""
        grid = self.setup.grid
        example = grid.cell(min(2, grid.width), 7) if grid else "B7"
        return self.accept_cell() or self.expected(f"a cell such as {example}")

    def cells(self) -> tuple[Cell, ...]:
        """Take one or more cells, to the end of the text or the first thing that is not one."""
        if (grid := self.setup.grid) and self._lettered is not False:
            # Nearly always, the rest is just cells as the library writes them.
            plain = tuple(map(grid._lettering.by_name.get, self.ahead.split(" ")))
            if all(plain):
                self.place, self._lettered = len(self.text), True
                return plain  # type: ignore[return-value]
        cells = [self.cell()]
        while True:
            before = self.place
            self.place = _skip(_GAP, self.text, before)
            if self.done:
                return tuple(cells)
            if (cell := self.accept_cell()) is None:
                self.place = before
                return tuple(cells)
            cells.append(cell)

    def line(self) -> tuple[Cell, ...]:
        """Take a line of cells, as its two ends or cell by cell.

        Ends that no straight line joins come back as those two cells, for a rule to refuse.
        """
        start = self.place
        cells = [self.cell()]
        while through := _THROUGH.match(self.text, self.place):
            self.place = through.end()
            cells.append(self.cell())
        if len(cells) == 1:
            self.place = start
            return self.cells()
        if len(cells) == 2 and cells[0].distance(cells[1]) <= 2 * LARGEST:
            return line_between(*cells) or tuple(cells)
        return tuple(cells)


@lru_cache(maxsize=128)
def _index(keywords: tuple[str, ...]) -> tuple[dict[str, str], set[str]]:
    """The keywords by their folded spelling, and all that could grow into one."""
    wanted = {fold(keyword): keyword for keyword in keywords}
    return wanted, {key[:size] for key in wanted for size in range(min(len(key), 200))}


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


def _tidied(text: str) -> str:
    """The text tidied everywhere but inside quotes."""
    if '"' not in text and "“" not in text:
        return tidy(text)
    if any(mark in masked(text) for mark in '"“'):
        raise Unreadable(f"a quotation mark is not closed in {shown(text.strip())}")
    parts, place = [], 0
    for quoted in QUOTED.finditer(text):
        parts += [tidy(f"|{text[place : quoted.start()]}|")[1:-1], quoted[0]]
        place = quoted.end()
    return "".join([*parts, tidy(f"|{text[place:]}")[1:]]).strip()
