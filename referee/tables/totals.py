"""Tells a total row from a real one, and holds it to the rows above."""

import re
from collections.abc import Iterator

from referee.faults import Fault
from referee.tables.rows import Row, Value, texts_in, whole_in

_OF = r"(?:points?|pts|costs?|cards?|ships?|units?|fleet|quantity|qty|count)"
_LABEL = re.compile(
    rf"(?:(?:grand|sub|{_OF})[ -]?)?(?:totals?|sum|summe|gesamt|totale|totaal)"
    rf"(?: (?:of )?{_OF})?(?: ?\([^()]*\))? ?[:=.]?",
    re.IGNORECASE,
)
_WRONG = (
    "the total is {stated}, but the rows above add up to {found}; "
    "look for a lost row, or correct the total"
)
_NUMBER = re.compile(r"[0-9][0-9., ']*")


def is_label(cell: Value) -> bool:
    return isinstance(cell, str) and _LABEL.fullmatch(cell) is not None


class Totals:
    """Running sums: of each column, and of each two multiplied, as quantity times points is."""

    def __init__(self) -> None:
        self._whole_table: dict[tuple[str, str], int] = {}
        self._section: dict[tuple[str, str], int] = {}
        self._not_numbers: set[str] = set()

    def add(self, own: dict[str, Value]) -> None:
        numbers: dict[str, int | None] = {}
        for name, cell in own.items():
            numbers[name] = whole_in(cell)
            if cell and numbers[name] is None:
                self._not_numbers.add(name)
        for sums in (self._whole_table, self._section):
            for name, number in numbers.items():
                for other, times in (("", 1), *numbers.items()):
                    # An empty quantity is one card.
                    factor = 1 if times is None else times
                    if other != name:
                        sums[name, other] = sums.get((name, other), 0) + (number or 0) * factor
                sums[name, name] = sums.get((name, name), 0) + (1 if number is None else number)

    def passes_over(self, row: Row, own: dict[str, Value], cells: list[Value], first: str) -> bool:
        """Whether the row is a total. One that disagrees is refused: a row may have been lost."""
        words = [cell for cell in texts_in(own.values()) if not _NUMBER.fullmatch(cell)]
        label = next((cell for cell in texts_in(cells) if not _NUMBER.fullmatch(cell)), "")
        # "Total" beside a type is the name of a card.
        if is_label(label) and words in ([], [label]):
            for name, stated, found in self._disagreements(own):
                row.refuse(name, Fault("wrong-total", _WRONG, stated=stated, found=found))
        elif not (
            # Bare sums. Under a single column of words, they could be a row that lost its name.
            len(self._not_numbers) > 1
            and not words
            and not own.get(first)
            and any(whole_in(cell) is not None for cell in own.values())
            and not any(self._disagreements(own))
        ):
            return False
        self._section = {}
        return True

    def _disagreements(self, own: dict[str, Value]) -> Iterator[tuple[str, int, int]]:
        for name, cell in own.items():
            stated = whole_in(cell)
            if stated is None or name in self._not_numbers or not self._whole_table:
                continue
            sums = (*self._whole_table.items(), *self._section.items())
            if not any(total == stated for (column, _), total in sums if column == name):
                yield name, stated, self._whole_table[name, ""]
