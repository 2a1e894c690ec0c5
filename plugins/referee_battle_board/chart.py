"""The combat chart: from a line, the factors and the ships fired on, to results."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

from referee import Unreadable
from referee.text import fold, shown, split, tidy, unknown

ChartLine: TypeAlias = Literal["surface", "submarine", "ASW"]
Box: TypeAlias = Literal["sunk", "damaged", "abort"]

LINES: tuple[ChartLine, ...] = get_args(ChartLine)
BOXES: tuple[Box, ...] = get_args(Box)
MOST_RESULTS = 99
MOST_ENTRIES = 2000

_LINE_NAMES: dict[str, ChartLine] = {fold(line): line for line in LINES}
_LINE_NAMES |= {"sub": "submarine", "subs": "submarine", "submarines": "submarine"}
_BAND = re.compile(r"([0-9]{1,6})(?: ?(?:-|to|\.\.) ?([0-9]{1,6})|( ?\+| or more))?", re.IGNORECASE)
_ENTRY = re.compile(
    r"(\w+) (.+?) vs (.+?) ?: ?([0-9]{1,6}) ?/ ?([0-9]{1,6}) ?/ ?([0-9]{1,6})", re.IGNORECASE
)


@frozen
class Results:
    """So many results for each box."""

    sunk: int = 0
    damaged: int = 0
    abort: int = 0

    @property
    def worst(self) -> Box | None:
        """The kind that is assigned next."""
        return next((box for box in BOXES if getattr(self, box)), None)

    def less(self, box: Box) -> "Results":
        """What is left once one is assigned."""
        return Results(*(max(0, getattr(self, each) - (each == box)) for each in BOXES))

    def __str__(self) -> str:
        return f"{self.sunk} sunk, {self.damaged} damaged, {self.abort} abort"


@frozen
class Band:
    """The numbers from `least` to `most`, or from `least` up."""

    least: int
    most: int | None

    def __contains__(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least}+"
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"


@frozen
class Entry:
    """One cell of a chart."""

    line: ChartLine
    factors: Band
    ships: Band
    results: Results

    def __str__(self) -> str:
        results = "/".join(str(getattr(self.results, box)) for box in BOXES)
        return f"{self.line} {self.factors} vs {self.ships}: {results}"


@frozen
class Chart:
    """Where results come from. One whose source is `ask` is on paper, and has no entries."""

    source: Literal["practice", "ask", "own"]
    _entries: tuple[Entry, ...] = field(default=(), repr=False)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def columns(self, line: ChartLine, factors: int, ships: int) -> tuple[list[Entry], int]:
        """The columns for so many ships, lowest first, and the place of the one for the factors."""
        row = [each for each in self._entries if each.line == line and ships in each.ships]
        return row, next(place for place, each in enumerate(row) if factors in each.factors)

    def look_up(self, line: ChartLine, factors: int, ships: int, shift: int = 0) -> Entry:
        """The entry, so many columns along. A shift stops at the chart's edge."""
        row, place = self.columns(line, factors, ships)
        return row[max(0, min(len(row) - 1, place + shift))]

    def __str__(self) -> str:
        return "; ".join(map(str, self._entries)) if self.source == "own" else self.source


def read_line(text: str) -> ChartLine:
    if fold(text) not in _LINE_NAMES:
        raise Unreadable(unknown("line", text, LINES))
    return _LINE_NAMES[fold(text)]


def read_band(text: str) -> Band:
    found = _BAND.fullmatch(tidy(text))
    if found is None:
        problem = f"expected a number, a range such as '4 to 6' or '20+', not {shown(text)}"
        dated = re.search("[0-9].*[-/.].*[-/.]|[0-9][-. ]+[A-Za-z]{3}$|^[A-Za-z]{3}-[0-9]", text)
        raise Unreadable(problem + (" (has the spreadsheet made a date of it?)" if dated else ""))
    band = Band(int(found[1]), None if found[3] else int(found[2] or found[1]))
    if band.least not in band:
        raise Unreadable(f"the range {shown(text)} runs backwards")
    return band


def too_many(results: Results) -> str | None:
    for box in BOXES:
        if (number := getattr(results, box)) > MOST_RESULTS:
            return f"{number} {box} is past the limit of {MOST_RESULTS} results of a kind"
    return None


def read_chart_text(text: str) -> Chart:
    """The chart that the option's text means."""
    if fold(text) in ("practice", "ask"):
        return practice_chart() if fold(text) == "practice" else Chart("ask")
    if not any(map(_ENTRY.fullmatch, items := [tidy(item) for item in split(text, ",;\n")])):
        raise Unreadable(
            f"expected practice, ask or entries such as 'surface 4-6 vs 1+: 0/1/1', not "
            f"{shown(text)}; in Python, referee_battle_board.read_chart(path) reads a spreadsheet"
        )
    entries = []
    for number, item in enumerate(items, 1):
        try:
            if (found := _ENTRY.fullmatch(item)) is None:
                raise Unreadable(f"expected one like 'surface 4-6 vs 1+: 0/1/1', not {shown(item)}")
            results = Results(*map(int, found.groups()[3:]))
            entry = Entry(read_line(found[1]), read_band(found[2]), read_band(found[3]), results)
        except Unreadable as error:
            raise Unreadable(f"entry {number}: {error.message}") from None
        entries.append((f"entry {number}", entry))
    return own_chart(entries)


def own_chart(entries: Sequence[tuple[str, Entry]]) -> Chart:
    """A chart with exactly one answer to every look-up. Each entry comes with its place."""
    if len(entries) > MOST_ENTRIES:
        raise Unreadable(f"the chart is past the limit of {MOST_ENTRIES} entries")
    for place, entry in entries:
        if fault := too_many(entry.results):
            raise Unreadable(f"{place}: {fault}")
    ordered = sorted(entries, key=lambda e: (LINES.index(e[1].line), e[1].factors.least))
    for line in LINES:
        own = [(place, entry) for place, entry in ordered if entry.line == line]
        if not own:
            raise Unreadable(f"the chart has a gap: nothing is on the {line} line")
        # The entries that apply change only where some band of ships begins or ends.
        edges = {1, *(e.ships.least for _, e in own), *((e.ships.most or 0) + 1 for _, e in own)}
        for ships in sorted(edges - {0}):
            _refuse_gaps_and_overlaps(own, line, ships)
    return Chart("own", tuple(entry for _, entry in ordered))


def _refuse_gaps_and_overlaps(own: list[tuple[str, Entry]], line: str, ships: int) -> None:
    row = [(place, entry.factors) for place, entry in own if ships in entry.ships]
    against = f"against {ships} {'ship' if ships == 1 else 'ships'} on the {line} line"
    if not row:
        near = next((at for at, entry in own if ships - 1 in entry.ships), own[0][0])
        raise Unreadable(f"{near}: a gap lies next to it: there is nothing {against}")
    before, reached = "", Band(-1, -1)
    for place, band in row:
        if reached.most is None or band.least <= reached.most:
            raise Unreadable(f"{place}: it overlaps {before} at {band.least} factors {against}")
        if band.least > (wanted := max(1, reached.most + 1)):
            missing = Band(wanted, band.least - 1)
            raise Unreadable(f"{place}: a gap lies before it: no {missing} factors {against}")
        before, reached = place, band
    if reached.most is not None:
        raise Unreadable(
            f"{before}: a gap lies after it: no {reached.most + 1}+ factors {against}; "
            f"write a last column as '{reached.least}+'"
        )


# The practice chart is this project's own. These are the factors at which its columns begin.
_PRACTICE_COLUMNS: dict[ChartLine, tuple[int, ...]] = {
    "surface": (1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 80, 100),
    "submarine": (1, 3, 5, 8, 12, 17, 23, 30, 40),
    "ASW": (1, 4, 8, 13, 19, 26, 35),
}
_PRACTICE_ROWS = (Band(1, 3), Band(4, 7), Band(8, None))


@cache
def practice_chart() -> Chart:
    """Each column and each row adds one result: an abort, then a damaged, then a sunk, in turn."""
    entries = []
    for line, starts in _PRACTICE_COLUMNS.items():
        ends = [*(start - 1 for start in starts[1:]), None]
        for column, band in enumerate(map(Band, starts, ends), 1):
            for row, ships in enumerate(_PRACTICE_ROWS):
                total = column + row
                results = Results(total // 3, (total + 1) // 3, (total + 2) // 3)
                entries.append(Entry(line, band, ships, results))
    return Chart("practice", tuple(entries))
