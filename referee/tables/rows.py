"""The columns that a caller wants, and the rows that it gets."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NoReturn, TypeAlias

from attrs import field, frozen

from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.text import fold

MOST_ROWS = 50_000
MOST_COLUMNS = 256
# No spreadsheet has more, blank or not.
LAST_ROW = 1_048_576

_PLACES = {
    "file": "{file}",
    "sheet": "sheet {sheet:quoted}",
    "row": "row {row}",
    "column": "column {column:quoted}",
}
_WHOLE = re.compile(r"\+?([0-9]{1,15})(?:[.,](?:0{1,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+[0-9]{2}")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_YES = dict.fromkeys(("yes", "y", "true", "x", "1", "1.0", "✓", "✔", "☑"), True)
_YES_NO = _YES | dict.fromkeys(("no", "n", "false", "0", "0.0", "", "☐", "none", "n/a"), False)


@frozen
class NoValue:
    """A cell that has no value, and why. It matters only if someone asks for it.

    In a column that nobody asked for, it counts as what is `shown` in it.
    """

    cause: Fault
    shown: str = ""


@frozen
class Source:
    """The file that a table is in, and its sheet if the file has several.

    `item` is the word for a row, if the rows are objects with keys.
    """

    file: str
    sheet: str | None = None
    item: str | None = None

    def refusal(
        self, fault: Fault, row: int | None = None, column: str | None = None
    ) -> Unreadable:
        """The error for a fault at some place in the table."""
        place = {"file": self.file, "sheet": self.sheet, "row": row, "column": column}
        known = {name: value for name, value in place.items() if value is not None}
        words = _PLACES
        if self.item:
            words = words | {"row": f"{self.item} {{row}}", "column": "key {column:quoted}"}
        return Unreadable(fault.within(", ".join(words[name] for name in known) + ": {}", **known))


def hold_to_limits(rows: int, columns: int, number: int, source: Source) -> None:
    """Refuse the row of that `number`, if it makes too many filled rows or columns."""
    if rows > MOST_ROWS or number > LAST_ROW + 1:
        raise source.refusal(
            Fault("too-many-rows", "past the limit of {most:,} rows", most=MOST_ROWS)
        )
    if columns > MOST_COLUMNS:
        fault = Fault("too-many-columns", "past the limit of {most} columns", most=MOST_COLUMNS)
        raise source.refusal(fault, number)


Value: TypeAlias = str | NoValue
Line: TypeAlias = tuple[int, list[Value]]
"""A row's number and its tidied cells."""


def texts_in(cells: Iterable[Value]) -> list[str]:
    return [cell for cell in cells if cell and isinstance(cell, str)]


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """A heading without its case, accents, spaces and punctuation. `#` stays itself."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filter(str.isalnum, letters)) or text


def whole_in(cell: Value) -> int | None:
    """The number in `11`, `11.0` or `11,00`. `11.000` could be eleven thousand, so it has none."""
    if not isinstance(cell, str):
        return None
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{float(cell.replace(',', '.')):.15g}"
    found = _WHOLE.fullmatch(cell.translate(_WIDE_DIGITS))
    return int(found[1]) if found else None


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@frozen
class Column:
    """A column to look for, headed by `name` or else by one of the `synonyms`."""

    name: str
    synonyms: tuple[str, ...] = field(default=(), converter=_names)
    required: bool = True


@frozen
class Row:
    """One row of a table. `number` is the row as a spreadsheet shows it.

    `row[name]` is a column's tidied text, which is empty if the cell is or the column is absent.
    `name in row` says whether the table has the column. `others` is the text of the filled cells
    that were not asked for, by heading. Failures raise `Unreadable`.
    """

    number: int
    _source: Source
    _cells: FrozenMap[str, Value]
    _headings: FrozenMap[str, str] = field(repr=False)
    others: FrozenMap[str, str] = field(factory=FrozenMap, repr=False)

    def __getitem__(self, name: str) -> str:
        cell = self._cells[name]
        if isinstance(cell, NoValue):
            self.refuse(name, cell.cause)
        return cell

    def __contains__(self, name: str) -> bool:
        return name in self._headings

    def whole(self, name: str, default: int | None = None) -> int:
        """A whole number, 0 or more. An empty cell is the `default`, or is refused without one."""
        text = self[name]
        if not text:
            if default is None:
                self.refuse(name, Fault("empty-cell", "it is empty, and needs a whole number"))
            return default
        number = whole_in(text)
        if number is None:
            problem = "expected a whole number such as 11, not {got:quoted}"
            self.refuse(name, Fault("not-whole", problem, got=text))
        return number

    def yes_no(self, name: str) -> bool:
        """Whether the cell says yes, as `y`, `x`, `1` and `TRUE` do too. An empty one says no."""
        answer = _YES_NO.get(fold(self[name]))
        if answer is None:
            problem = "expected yes or no, not {got:quoted}"
            self.refuse(name, Fault("not-yes-or-no", problem, got=self[name]))
        return answer

    def refuse(self, name: str, cause: str | Fault) -> NoReturn:
        """Raise `Unreadable` for one cell, with the file, the row and the column."""
        fault = cause if isinstance(cause, Fault) else Fault("bad-cell", "{cause}", cause=cause)
        column = self._headings.get(name, name)
        raise self._source.refusal(fault, self.number, column)
