"""Where each part of a game stands in its file. Parts are numbered in order, in either form."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple

from referee.frozen import FrozenMap
from referee.record import Record, header_lines
from referee.records.read import notation
from referee.text import masked

_BLOCK = 1 << 20


class Spot(NamedTuple):
    """A line of a file, the words that lead to a part within it, and that part as notation."""

    line: int
    path: str
    text: str


class Original:
    """The lines of another file that a text was made from, by the text's own numbers."""

    def __init__(self, lines: Mapping[int, tuple[int, str]]) -> None:
        self._lines, self._numbers = lines, sorted(lines)

    def between(self, first: int, last: int) -> "Original":
        numbers = self._numbers
        kept = numbers[bisect_right(numbers, first - 1) : bisect_right(numbers, last)]
        return Original({number: self._lines[number] for number in kept})

    def locate(self, number: int) -> Spot:
        """A line that stands for none is put at the one before, or else the first, without text."""
        if not self._numbers:
            return Spot(1, "", "")
        nearest = self._numbers[max(0, bisect_right(self._numbers, number) - 1)]
        line, text = self._lines[nearest]
        return Spot(line, "", text if nearest == number else "")


class Lines:
    """The lines of one game in text. A list of a million would outweigh the game itself."""

    def __init__(self, text: str, first: int = 1, original: Original | None = None) -> None:
        self._text, self._original = text, original
        self.first = first
        self.last = first + text.count("\n")
        self._starts: array[int] | None = None
        self._moves: array[int] | None = None

    def _blocks(self) -> Iterator[list[str]]:
        text, start = self._text, 0
        while (end := text.find("\n", start + _BLOCK)) >= 0:
            yield text[start:end].split("\n")
            start = end + 1
        yield text[start:].split("\n")

    def numbered(self, start: int) -> Iterator[tuple[int, str]]:
        """Each line from the one with that number on, with its number."""
        lines = chain.from_iterable(self._blocks())
        return enumerate(islice(lines, start - self.first, None), start)

    def line_of(self, number: int) -> int:
        return self._original.locate(number).line if self._original else number

    def locate(self, number: int) -> Spot:
        return self._original.locate(number) if self._original else Spot(number, "", self[number])

    def move_at(self, number: int) -> int | None:
        """The index of the move that a line is part of, told by the lines' shapes alone."""
        if self._moves is None:
            lines = self.numbered(self.first)
            self._moves = array("L", (n for n, line in lines if _word_of(line) == "move"))
        above = bisect_right(self._moves, number)
        return above - 1 if above and _word_of(self[number]) in ("move", "chance") else None

    def __getitem__(self, number: int) -> str:
        """The line with that number, or nothing if there is none."""
        if number == self.last:
            return self._text[self._text.rfind("\n") + 1 :]
        if not self.first <= number < self.last:
            return ""
        if self._starts is None:
            lengths = (len(line) + 1 for _, line in self.numbered(self.first))
            self._starts = array("L", accumulate(lengths, initial=0))
        place = number - self.first
        return self._text[self._starts[place] : self._starts[place + 1] - 1]


def _word_of(line: str) -> str | None:
    """The header word that a line begins with, or else `move` if it has a colon."""
    head, colon, _ = masked(line).partition("#")[0].partition(":")
    return (notation.header_word(head) or "move") if colon else None


class JsonPlaces:
    """The parts of one game in JSON, all of which count as on the `line` where it starts."""

    def __init__(self, record: Record, line: int) -> None:
        self._record, self._line = record, line
        plain = "game", "format", "revisions", "seats", "house_rules"
        self._header: list[tuple[str, Any]] = [(key, getattr(record, key)) for key in plain]
        self._header += [("options", FrozenMap([each])) for each in record.options.items()]
        self.result = self.of_step(len(record.moves) + 1)

    def of_header(self, key: str) -> int:
        """The number of a key, or of the first option."""
        return next(n for n, (each, _) in enumerate(self._header, 1) if each == key)

    def of_step(self, step: int) -> int:
        """The number of a move, counting from 1. The next number is that of its outcomes."""
        return len(self._header) + 1 + 2 * step

    def line_of(self, number: int) -> int:
        return self._line

    def move_at(self, number: int) -> int | None:
        return (number - self.of_step(1)) // 2 if self.of_step(1) <= number < self.result else None

    def locate(self, number: int) -> Spot:
        record, (step, outcomes) = self._record, divmod(number - self.of_step(0), 2)
        if step < 0:
            path, value = self._header[number - 1]
            *_, text = header_lines(Record(**{"game": record.game, path: value}))
        elif number == self.result:
            path, text = "result", f"result: {record.result}"
        elif outcomes:
            path = f"moves[{step - 1}].chance" if step else "chance"
            text = "chance: " + ", ".join((record.moves[step - 1] if step else record).chance)
        else:
            path, text = f"moves[{step - 1}]", str(record.moves[step - 1])
        return Spot(self._line, f"at $.{path}: ", text.partition("\n")[0])
