"""The combat chart: from a line, the factors and the ships fired on, to results."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

from referee import Unreadable
from referee.rules import Fault
from referee.text import fold, split, tidy

ChartLine: TypeAlias = Literal["surface", "submarine", "ASW"]
Box: TypeAlias = Literal["sunk", "damaged", "abort"]

LINES: tuple[ChartLine, ...] = get_args(ChartLine)
BOXES: tuple[Box, ...] = get_args(Box)
MOST_RESULTS = 99
MOST_ENTRIES = 2000
TOO_MANY = "{number} {result} is past the limit of {most} results of a kind"

_LINE_NAMES: dict[str, ChartLine] = {fold(line): line for line in LINES}
_LINE_NAMES |= {"sub": "submarine", "subs": "submarine", "submarines": "submarine"}
_BAND = re.compile(r"([0-9]{1,6})(?: ?(?:-|to|\.\.) ?([0-9]{1,6})|( ?\+| or more))?", re.IGNORECASE)
_ENTRY = re.compile(
    r"(\w++) (.{1,60}?) vs (.{1,60}?) ?: ?([0-9]{1,6}) ?/ ?([0-9]{1,6}) ?/ ?([0-9]{1,6})",
    re.IGNORECASE,
)
_DATE = re.compile("[0-9].*[-/.].*[-/.]|[0-9][-. ]+[A-Za-z]{3}$|^[A-Za-z]{3}-[0-9]")
_AGAINST = "against {ships:count ship} on the {chart_line} line"
_EXAMPLE = "surface 4-6 vs 1+: 0/1/1"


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
    """Where results come from. One whose source is `ask` is on paper, and has no entries.

    `text` spells out the players' own chart, as the option takes it.
    """

    source: Literal["practice", "ask", "own"]
    _entries: tuple[Entry, ...] = field(default=(), repr=False)
    text: str = field(default="", repr=False)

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
        return self.text or self.source


def read_line(text: str) -> ChartLine:
    if fold(text) not in _LINE_NAMES:
        raise Unreadable(Fault.unknown("line", text, LINES))
    return _LINE_NAMES[fold(text)]


def read_band(text: str) -> Band:
    found = _BAND.fullmatch(tidy(text))
    if found is None:
        problem = "expected a number, a range such as '4 to 6' or '20+', not {got:quoted}"
        if _DATE.search(text[:40]):
            problem += " (has the spreadsheet made a date of it?)"
            raise Unreadable(problem, code="range-as-date", got=text)
        raise Unreadable(problem, code="expected-range", got=text)
    band = Band(int(found[1]), None if found[3] else int(found[2] or found[1]))
    if band.least not in band:
        raise Unreadable("the range {got:quoted} runs backwards", code="backward-range", got=text)
    return band


def too_many(results: Results) -> Fault | None:
    for box in BOXES:
        if (number := getattr(results, box)) > MOST_RESULTS:
            return Fault("too-many-results", TOO_MANY, number=number, result=box, most=MOST_RESULTS)
    return None


def read_chart_text(text: str) -> Chart:
    """The chart that the option's text means."""
    if fold(text) in ("practice", "ask"):
        return practice_chart() if fold(text) == "practice" else Chart("ask")
    if not any(map(_ENTRY.fullmatch, items := [tidy(item) for item in split(text, ",;\n")])):
        raise Unreadable(
            "expected practice, ask or entries such as '{example}', not {got:quoted}; "
            "in Python, referee_battle_board.read_chart(path) reads a spreadsheet",
            code="expected-chart",
            example=_EXAMPLE,
            got=text,
        )
    entries = []
    for number, item in enumerate(items[: MOST_ENTRIES + 1], 1):
        try:
            entries.append((number, _read_entry(item)))
        except Unreadable as error:
            raise _at("entry", number, error.fault) from None
    return own_chart(entries, "entry")


def _read_entry(text: str) -> Entry:
    if (found := _ENTRY.fullmatch(text)) is None:
        problem = "expected one like '{example}', not {got:quoted}"
        raise Unreadable(problem, code="expected-entry", example=_EXAMPLE, got=text)
    results = Results(*map(int, found.groups()[3:]))
    return Entry(read_line(found[1]), read_band(found[2]), read_band(found[3]), results)


def _at(unit: str, number: int, fault: Fault) -> Unreadable:
    return Unreadable(fault.within(f"{unit} {{{unit}}}: {{}}", **{unit: number}))


def own_chart(entries: Sequence[tuple[int, Entry]], unit: Literal["entry", "row"]) -> Chart:
    """A chart with exactly one answer to every look-up. Each entry comes with its number."""
    if len(entries) > MOST_ENTRIES:
        problem = "the chart is past the limit of {most} entries"
        raise Unreadable(problem, code="too-many-entries", most=MOST_ENTRIES)
    for number, entry in entries:
        if fault := too_many(entry.results):
            raise _at(unit, number, fault)
    ordered = sorted(entries, key=lambda e: (LINES.index(e[1].line), e[1].factors.least))
    for line in LINES:
        own = [(number, entry) for number, entry in ordered if entry.line == line]
        if not own:
            problem = "the chart has a gap: nothing is on the {chart_line} line"
            raise Unreadable(problem, code="missing-line", chart_line=line)
        for ships, row in _rows(own):
            if not row:
                near = next((at for at, entry in own if ships - 1 in entry.ships), own[0][0])
                problem = "a gap lies next to it: there is nothing " + _AGAINST
                raise _at(unit, near, Fault("missing-ships", problem, ships=ships, chart_line=line))
            _refuse_gaps_and_overlaps(row, unit, ships=ships, chart_line=line)
    in_order = tuple(entry for _, entry in ordered)
    return Chart("own", in_order, "; ".join(map(str, in_order)))


def _rows(own: list[tuple[int, Entry]]) -> Iterator[tuple[int, list[tuple[int, Band]]]]:
    """The entries that apply, at each number of ships where some band of ships begins or ends."""
    changes: dict[int, list[int]] = {1: []}
    for place, (_, entry) in enumerate(own):
        changes.setdefault(max(1, entry.ships.least), []).append(place)
        if entry.ships.most is not None:
            changes.setdefault(entry.ships.most + 1, []).append(place)
    applying: set[int] = set()
    for ships in sorted(changes):
        for place in changes[ships]:
            applying ^= {place}
        yield ships, [(own[place][0], own[place][1].factors) for place in sorted(applying)]


def _refuse_gaps_and_overlaps(row: list[tuple[int, Band]], unit: str, **facts: object) -> None:
    before, reached = 0, Band(-1, -1)
    for number, band in row:
        if reached.most is None or band.least <= reached.most:
            problem = f"it overlaps {unit} {{other}} at {{factors}} factors {_AGAINST}"
            fault = Fault("overlap", problem, other=before, factors=band.least, **facts)
            raise _at(unit, number, fault)
        if band.least > (least := max(1, reached.most + 1)):
            missing = "{least}" if least == band.least - 1 else "{least}-{most}"
            problem = f"a gap lies before it: no {missing} factors {_AGAINST}"
            fault = Fault("gap-before", problem, least=least, most=band.least - 1, **facts)
            raise _at(unit, number, fault)
        before, reached = number, band
    if reached.most is not None:
        problem = "a gap lies after it: no {least}+ factors " + _AGAINST
        problem += "; write a last column as '{last}+'"
        fault = Fault("gap-after", problem, least=reached.most + 1, last=reached.least, **facts)
        raise _at(unit, before, fault)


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
