"""A cursor over the words of an action or an answer."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn, TypeVar

from referee.errors import Unreadable
from referee.faults import Fault
from referee.grid import Cell, Grid, Heading
from referee.grid.board import LARGEST
from referee.grid.cell import CELL, PAIR
from referee.rules.view import Setup
from referee.text import MOST_WORDS, QUOTED, fold, listing, masked, tidy, unquote

T = TypeVar("T")

_WORD = re.compile(rf'{QUOTED.pattern}|[^ ,;:()\[\]"“_-]+')
_JOINT = re.compile(r"[ _-]*")
_NUMBER = re.compile(r"[0-9]{1,18}(?![^\W_]|\.[0-9])")
_NAME_PART = re.compile(r' ?([^ ,;()\[\]"“]+)')
_GAP = re.compile(r"[ ,;]*")
_THROUGH = re.compile(r" ?(?:-+|to(?=[ 0-9])) ?", re.IGNORECASE)
_NAME_RUN = re.compile(r'[^,;()\[\]"“]*')
_PUNCTUATION = re.compile(r'[,;:()\[\]"“]')
_BEGINNING = 200

_SPELT_OUT = str.maketrans({"N": "north", "E": "east", "S": "south", "W": "west"})
_COMPASS = {name: way for way in Heading for name in (way.name, way.name.translate(_SPELT_OUT))}


class _Run(NamedTuple):
    """Cells that follow one another, and the place after them or else what stopped them."""

    cells: list[Cell]
    end: int | Unreadable


class Words:
    """Reads from left to right, in any case and spacing. Failures raise `Unreadable`.

    To look ahead, save `place` and set it again. `try_names` goes back by itself.
    In an answer, `answering` is the action that it follows.
    """

    def __init__(self, text: str, setup: Setup[Any], answering: Any = None) -> None:
        self.text = _tidied(text)
        self.place = 0
        self.setup = setup
        self.answering = answering
        self._lettered: bool | None = None
        self._runs: dict[tuple[int, bool | None, bool], tuple[_Run, int]] = {}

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
        raise missing(self, "expected", "{wanted}", wanted=what)

    def end(self) -> None:
        """Refuse the text unless everything has been read."""
        if not self.done:
            read = self.text[: self.place].strip()
            problem = "{got:quoted} is left over after {after:quoted}"
            raise Unreadable(problem, code="left-over", got=self.ahead, after=read)

    def mark(self, marks: str) -> bool:
        """Take one punctuation mark, if any of these comes next."""
        start = self._start()
        if start < len(self.text) and self.text[start] in marks:
            self.place = start + 1
            return True
        return False

    def accept(self, *keywords: str) -> str | None:
        """Take the longest of the keywords that comes next, if any does."""
        wanted, beginnings, sizes = _index(keywords)
        best, so_far, start = None, "", self._start()
        while so_far[:_BEGINNING] in beginnings and (word := _WORD.match(self.text, start)):
            quoted = word[0][0] in '"“'
            if quoted and so_far:
                break
            so_far += fold(unquote(word[0]))
            if len(so_far) in sizes and so_far in wanted:
                best, self.place = wanted[so_far], word.end()
            if quoted or len(so_far) >= sizes[-1]:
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
            wanted = f"the {what} ({listing(known, 'or', most=8)})"
            wanted = wanted.replace("{", "{{").replace("}", "}}")
            raise missing(self, "expected-one-of", wanted, what=what, known=known)
        raise Unreadable(Fault.unknown(what, word[0].strip(), known))

    def seat(self) -> str:
        """Take the name of a seat."""
        seats = self.setup.seats
        # Release 1.0 wrote a seat at the end of an action without the quotes that it needed.
        if len(self.text) - self.place <= 2 + max(map(len, seats)):
            rest = self.ahead
            if _PUNCTUATION.search(rest) and not QUOTED.fullmatch(rest):
                for seat in seats:
                    if fold(seat) == fold(rest):
                        self.place = len(self.text)
                        return seat
        return self.one_of(seats, "seat")

    def heading(self) -> Heading:
        """Take one of the grid's headings: `NE` or `north-east`."""
        known, start = (self.setup.grid or Grid).headings, self.place
        heading = _COMPASS[self.accept(*_COMPASS) or self.one_of(map(str, known), "heading")]
        if heading not in known:
            raise no_such_heading(self.text[start : self.place].strip(), known)
        return heading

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
        if number is None:
            raise missing(self, "expected-number", "{wanted}", wanted=what)
        return number

    def names(self) -> list[tuple[str, int]]:
        """Each name that could come next, shortest first, with the `place` after it.

        A name is quoted, or runs word by word up to a comma, semicolon or bracket.
        """
        return list(self._names())

    def _names(self) -> Iterator[tuple[str, int]]:
        text = self.text
        place = start = self._start()
        if quoted := QUOTED.match(text, start):
            if unquote(quoted[0]).strip():
                yield unquote(quoted[0]), quoted.end()
            return
        for _ in range(MOST_WORDS):
            if not (part := _NAME_PART.match(text, place)):
                return
            place = part.end()
            yield text[start:place], place
        # A longer name can only end near the end of its run, which keeps the attempts few.
        run = text[place : _skip(_NAME_RUN, text, place)].rstrip()
        for word in run.rsplit(" ", MOST_WORDS):
            place += len(word)
            if word:
                yield text[start:place], place
            place += 1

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
            raise missing(self, "expected-name", "{wanted}", wanted=what)
        raise errors[0]

    def name(self, what: str = "a name", until: Iterable[str] = ()) -> str:
        """Take a name: a quoted one, or the words up to punctuation or a keyword in `until`."""
        stops, found = tuple(until), None
        for found in self._names():
            self.place = found[1]
            if stops and self.accept(*stops):
                break
        if found is None:
            raise missing(self, "expected-name", "{wanted}", wanted=what)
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
        elif found := PAIR.match(self.text, self._start()):
            try:
                cell = (grid.cells[0] if grid else Cell).parse(found[0])
            except Unreadable:
                return None
            self.place = found.end()
        elif grid and grid.numbers and (number := self.accept_number()) is not None:
            cell = grid.numbered(number)
        else:
            return None
        if self._lettered is (found is None):
            problem = "one action uses lettered cells or cell numbers, never both"
            raise Unreadable(problem, code="mixed-cells")
        self._lettered = found is not None
        return cell

    def _lettered_cell(self, name: str, grid: Grid | None) -> Cell:
        if grid is None:
            return Cell.parse(name)
        try:
            return grid.cells[0].parse(name)
        except Unreadable:
            latin = bool(grid.columns) and name[0].isascii()
            advice = "" if grid.columns else grid.advice
            problem = "{got:quoted} is not in the alphabet of this board, "
            problem += "which runs from {first} to {last}" + ("; {advice}" if advice else "")
            problem += "; this letter is Latin, however alike they look" if latin else ""
            facts: dict[str, Any] = {"first": grid.cells[0], "last": grid.cells[-1], "latin": latin}
            raise Unreadable(
                problem, code="wrong-alphabet", got=name, advice=advice, **facts
            ) from None

    def cell(self) -> Cell:
        """Take a cell."""
        if cell := self.accept_cell():
            return cell
        grid = self.setup.grid
        example = grid.cell(min(2, grid.width), 7) if grid else "B7"
        raise missing(self, "expected-cell", "a cell such as {example}", example=example)

    def cells(self) -> tuple[Cell, ...]:
        """Take one or more cells, to the end of the text or the first thing that is not one."""
        if (grid := self.setup.grid) and self._lettered is not False and not self._runs:
            # Nearly always, the rest is just cells as the library writes them.
            plain = tuple(map(grid.by_name.get, self.ahead.split(" ")))
            if all(plain):
                self.place, self._lettered = len(self.text), True
                return plain  # type: ignore[return-value]
        return self._run(joined=False)

    def _run(self, joined: bool) -> tuple[Cell, ...]:
        """Cells with gaps between, or `joined` by dashes. An attempt reuses an earlier one's."""
        first = self.cell()
        if (key := (self.place, self._lettered, joined)) not in self._runs:
            cells, keys = list[Cell](), [key]
            end: int | Unreadable
            try:
                while cell := self._next_joined() if joined else self._next_listed():
                    cells.append(cell)
                    keys.append((self.place, self._lettered, joined))
                end = self.place
            except Unreadable as error:
                end = error
            run = _Run(cells, end)
            self._runs.update((each, (run, taken)) for taken, each in enumerate(keys))
        run, taken = self._runs[key]
        if isinstance(run.end, Unreadable):
            raise run.end.with_traceback(None)
        self.place = run.end
        return (first, *run.cells[taken:])

    def _next_listed(self) -> Cell | None:
        before = self.place
        self.place = _skip(_GAP, self.text, before)
        cell = self.accept_cell()
        if cell is None and not self.done:
            self.place = before
        return cell

    def _next_joined(self) -> Cell | None:
        if not (through := _THROUGH.match(self.text, self.place)):
            return None
        self.place = through.end()
        return self.cell()

    def spans(self) -> tuple[Cell, ...]:
        """Take one or more cells. Two ends, as in `A1-A3`, stand for all from one to the other."""
        cells, grid = [self.cell()], self.setup.grid or Grid(1, 1)
        while True:
            if end := self._next_joined():
                start = cells[-1]
                if start != end and not grid.heading_to(start, end):
                    problem = "no straight line leads from {start} to {end}"
                    raise Unreadable(problem, code="no-line", start=start, end=end)
                if len(cells) + grid.distance(start, end) > LARGEST * LARGEST:
                    problem = "these are past the limit of {most} cells"
                    raise Unreadable(problem, code="too-many-cells", most=LARGEST * LARGEST)
                cells += (*grid.between(start, end), end) if start != end else ()
            elif cell := self._next_listed():
                cells.append(cell)
            else:
                return tuple(cells)

    def line(self) -> tuple[Cell, ...]:
        """Take a line of cells, as its two ends or cell by cell.

        Ends that no straight line joins come back as those two cells, for a rule to refuse.
        """
        start = self.place
        cells = self._run(joined=True)
        if len(cells) == 1:
            self.place = start
            return self.cells()
        grid = self.setup.grid or Grid(1, 1)
        if len(cells) == 2 and grid.distance(*cells) <= 2 * LARGEST and grid.heading_to(*cells):
            return (cells[0], *grid.between(*cells), cells[1])
        return cells[:1] if cells == (cells[0], cells[0]) else cells


def no_such_heading(got: str, known: tuple[Heading, ...]) -> Unreadable:
    problem = "this board has no heading {got:quoted}, only {known:or}"
    return Unreadable(problem, code="no-such-heading", got=got, known=known)


def missing(words: Words, code: str, sentence: str, /, **facts: Any) -> Unreadable:
    """The refusal of what comes next. `sentence` is a template for what should have."""
    got = None if words.done else words.ahead
    rest = ", not {got:quoted}" if got else " after {after:quoted}" if words.text else ""
    after = words.text[: words.place].strip() if got else words.text
    return Unreadable(f"expected {sentence}{rest}", code=code, got=got, after=after, **facts)


@lru_cache(maxsize=128)
def _index(keywords: tuple[str, ...]) -> tuple[dict[str, str], set[str], list[int]]:
    """The keywords by their folded spelling, how those that could grow begin, and their sizes."""
    wanted = {fold(keyword): keyword for keyword in keywords}
    beginnings = {key[:size] for key in wanted for size in range(min(len(key), _BEGINNING + 1))}
    return wanted, beginnings, sorted(set(map(len, wanted)))


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


def _tidied(text: str) -> str:
    """The text tidied everywhere but inside quotes."""
    if '"' not in text and "“" not in text:
        return tidy(text)
    if any(mark in masked(text) for mark in '"“'):
        problem = "a quotation mark is not closed in {got:quoted}"
        raise Unreadable(problem, code="open-quote", got=text.strip())
    parts, place = [], 0
    for quoted in QUOTED.finditer(text):
        parts += [tidy(f"|{text[place : quoted.start()]}|")[1:-1], quoted[0]]
        place = quoted.end()
    return "".join([*parts, tidy(f"|{text[place:]}")[1:]]).strip()
