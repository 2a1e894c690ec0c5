"""Tells the rows of a table from its titles, notes and totals."""

from collections.abc import Callable, Sequence

from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.tables.header import Header, header_of
from referee.tables.rows import (
    Column,
    Line,
    NoValue,
    Row,
    Source,
    Value,
    key_of,
    texts_in,
    whole_in,
)
from referee.tables.totals import Totals, is_label

_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")


class Body:
    """Reads the cells under one header, and learns what the table's rows look like."""

    def __init__(
        self,
        header: Header,
        columns: Sequence[Column],
        source: Source,
        is_item: Callable[[str], object] = lambda text: False,
    ) -> None:
        self._header, self._columns, self._source, self._is_item = header, columns, source, is_item
        self._places = header.places(source)
        self._headings = FrozenMap({n: str(header.cells[p]) for n, p in self._places.items()})
        self._spare = header.spare(self._places.values(), len(header.cells))
        self._shapes: set[tuple[str, ...]] = set()

    def _own(self, cells: list[Value]) -> dict[str, Value]:
        return {name: cells[p] if p < len(cells) else "" for name, p in self._places.items()}

    def row(self, number: int, cells: list[Value]) -> Row:
        own = dict.fromkeys((column.name for column in self._columns), "") | self._own(cells)
        shown = (cell if isinstance(cell, str) else cell.shown for cell in cells)
        others = {self._spare[p]: text for p, text in enumerate(shown) if text and p in self._spare}
        return Row(number, self._source, FrozenMap(own), self._headings, FrozenMap(others))

    def under_the_header(self, lines: list[Line]) -> tuple[Row, ...]:
        header, rows, totals = self._header, [], Totals()
        self._spare = header.spare(self._places.values(), max(len(cells) for _, cells in lines))
        for number, cells in lines:
            if number <= header.number or _is_comment(cells):
                continue
            own, row = self._own(cells), self.row(number, cells)
            self._refuse_a_second_value(row, cells)
            if not any(own.values()):
                self._refuse_a_stray(row, cells)
            elif totals.passes_over(row, own, cells, self._columns[0].name):
                continue
            elif not _repeats(header, (number, cells), self._columns, self._source):
                totals.add(own)
                self._shapes.add(_shape(own))
                rows.append(row)
        return tuple(rows)

    def _refuse_a_second_value(self, row: Row, cells: list[Value]) -> None:
        """A merged heading covers several columns, and only the first is read."""
        name = None
        for place, (heading, cell) in enumerate(zip(self._header.cells, cells, strict=False)):
            if not (isinstance(heading, NoValue) and heading.cause.code == "merged-cell"):
                name = next((n for n, own in self._places.items() if own == place), None)
            elif name and texts_in([cell]):
                problem = "its heading is merged, and covers {got:quoted} too; unmerge the heading"
                row.refuse(name, Fault("merged-heading", problem, got=cell))

    def _refuse_a_stray(self, row: Row, cells: list[Value]) -> None:
        """Numbers alone are filled down. Words are a row out of place, unless they are a note."""
        words = {h: text for h, text in row.others.items() if text in cells}
        for heading, text in words.items():
            is_note = key_of(heading) in _NOTES and not self._is_item(text)
            if any(map(str.isalpha, text)) and not is_note and not any(map(is_label, cells)):
                problem = (
                    "{text:quoted} is in none of the columns that are read; move it, or delete it"
                )
                raise self._source.refusal(Fault("stray-row", problem, text=text), row.number)

    def could_be_a_row(self, cells: list[Value]) -> bool:
        """Whether it names an item, or has words and numbers where the table's rows have them."""
        if not (texts := texts_in(cells)) or _is_comment(cells) or any(map(is_label, texts)):
            return False
        if any(map(self._is_item, {*texts, ", ".join(texts)})):
            return True
        shape = _shape(self._own(cells))
        if not self._shapes or "number" not in shape or "text" not in shape:
            return False
        columns = zip(shape, *self._shapes, strict=True)
        alike = [own == rest[0] for own, *rest in columns if rest[0] and len(set(rest)) == 1]
        # Three cells in their places are no title, whatever is left empty.
        return shape in self._shapes or sum(alike) > 2 or (all(alike) and len(alike) > 1)


def _is_comment(cells: list[Value]) -> bool:
    return str(cells[0]).startswith("# ") and not texts_in(cells[1:])


def _repeats(header: Header, line: Line, columns: Sequence[Column], source: Source) -> bool:
    """Whether a row is the header again, as in joined files and printed pages."""
    if any(whole_in(cell) is not None for cell in line[1]) and line[1] != header.cells:
        return False
    again = header_of(line, columns)
    if again.found == header.found:
        return len(again.found) > 1 or line[1] == header.cells
    if not again.missing and len(again.found) > 1:
        problem = "this is a second header, whose columns differ from those of row {header}"
        raise source.refusal(Fault("second-header", problem, header=header.number), line[0])
    return False


def _shape(own: dict[str, Value]) -> tuple[str, ...]:
    cells = (cell if isinstance(cell, str) else "" for cell in own.values())
    return tuple(cell and ("text" if whole_in(cell) is None else "number") for cell in cells)
