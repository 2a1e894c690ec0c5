"""Finds the row of headings, and which of them is which column."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

from attrs import frozen

from referee import grid
from referee.faults import Fault
from referee.tables.rows import Column, Line, Source, Value, key_of, texts_in
from referee.text import listing, shown

ROWS_SEARCHED = 50

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SUMMED = re.compile(r"[(\[] ?(?:total|sum)\b", re.IGNORECASE)
_LONGEST_HEADING = 80


@frozen
class Header:
    """A row that may be the header, with the places of the best headings for each column."""

    number: int
    cells: list[Value]
    found: dict[str, list[int]]
    missing: list[Column]

    @property
    def merit(self) -> tuple[bool, int]:
        return not self.missing, len(self.found)

    def places(self, source: Source) -> dict[str, int]:
        """Where each column is. Raises `Unreadable` if that is in doubt."""
        for name, places in self.found.items():
            if len(places) > 1:
                headings = [self.cells[place] for place in places]
                problem = (
                    "the columns {headings:quoted} could each be the {name}; rename all but one"
                )
                fault = Fault("column-twice", problem, headings=headings, name=name)
                raise source.refusal(fault, self.number)
            if _SUMMED.search(heading := str(self.cells[places[0]])):
                problem = (
                    "the column {heading:quoted} could be the {name} or a sum; "
                    "head it {name:quoted} or 'Total'"
                )
                fault = Fault("column-or-sum", problem, heading=heading, name=name)
                raise source.refusal(fault, self.number)
        if self.missing:
            start = "it has no key for" if source.item else "the header has no column for"
            fault = lacking("column-missing", start, self.missing)
            raise source.refusal(fault, self.number)
        return {name: places[0] for name, places in self.found.items()}

    def refuse_slips(self, columns: Sequence[Column], source: Source) -> None:
        """Left out in silence, a misspelt column would give every row its default."""
        meanings = _meanings(columns)
        spare = [heading for heading in texts_in(self.cells) if not _meaning(heading, meanings)]
        for column in columns:
            if column.name not in self.found and (slip := _slip_for(column, spare)):
                problem = (
                    "is the column {heading:quoted} meant to be {name:quoted}? "
                    "Correct it, or give it a different name"
                )
                fault = Fault("column-misspelt", problem, heading=slip, name=column.name)
                raise source.refusal(fault, self.number or None)

    def spare(self, used: Collection[int], width: int) -> dict[int, str]:
        """The other columns' headings, by place. One with none of its own goes by its letter."""
        found: dict[str, int] = {}
        for place in range(width):
            if place not in used:
                cell = self.cells[place] if place < len(self.cells) else ""
                is_own = isinstance(cell, str) and cell and cell not in found
                found[str(cell) if is_own else grid.Cell(place + 1, 1).letter] = place
        return {place: heading for heading, place in found.items()}


def lacking(code: str, start: str, columns: Iterable[Column]) -> Fault:
    """A fault whose sentence ends with the columns that are wanted, and some synonyms of each."""

    def sentence(wanted: dict[str, list[str]]) -> str:
        each = (
            shown(n) + (f" (or {', '.join(also)})" if also else "") for n, also in wanted.items()
        )
        return f"{start} {listing(each)}"

    return Fault(code, sentence, wanted={column.name: column.synonyms[:3] for column in columns})


def find_header(lines: Iterable[Line], columns: Sequence[Column]) -> Header | None:
    """The earliest of the rows that name most columns, so that a title is never taken for it."""
    filled = islice((line for line in lines if any(line[1])), ROWS_SEARCHED)
    best = max((header_of(line, columns) for line in filled), key=lambda h: h.merit, default=None)
    needed = {column.name for column in columns if column.required}
    if best and needed and needed.isdisjoint(best.found):
        return None
    return best if best and best.found else None


def header_of(line: Line, columns: Sequence[Column]) -> Header:
    number, cells = line
    ranked: dict[str, list[tuple[int, int]]] = {}
    meanings = _meanings(columns)
    for place, cell in enumerate(cells):
        if cell and isinstance(cell, str) and (meaning := _meaning(cell, meanings)):
            ranked.setdefault(meaning[1], []).append((meaning[0], place))
    found = {
        name: [place for rank, place in fits if rank == min(fits)[0]]
        for name, fits in ranked.items()
    }
    return Header(number, cells, found, [c for c in columns if c.required and c.name not in found])


def _meanings(columns: Sequence[Column]) -> dict[str, tuple[int, str]]:
    """Each heading's rank and column. A column's own name comes before a synonym."""
    synonyms = {key_of(word): (1, c.name) for c in reversed(columns) for word in c.synonyms}
    return synonyms | {key_of(column.name): (0, column.name) for column in reversed(columns)}


def _meaning(heading: str, meanings: dict[str, tuple[int, str]]) -> tuple[int, str] | None:
    """A heading with an aside, such as `Cost (each)`, ranks last."""
    if len(heading) > _LONGEST_HEADING:
        return None
    bare = meanings.get(key_of(_ASIDE.sub("", heading)))
    return meanings.get(key_of(heading)) or (bare and (2, bare[1]))


def _slip_for(column: Column, headings: list[str]) -> str | None:
    names = [key for name in (column.name, *column.synonyms) if len(key := key_of(name)) > 5]
    slips = (h for h in headings if get_close_matches(key_of(h[:40]), names, n=1, cutoff=0.85))
    return next(slips, None)
