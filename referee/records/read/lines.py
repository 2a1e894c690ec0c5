"""The numbered lines of one game. A list of a million would outweigh the game itself."""

from array import array
from collections.abc import Iterator
from itertools import accumulate, chain, islice

_BLOCK = 1 << 20


class Lines:
    def __init__(self, text: str, first: int = 1) -> None:
        self._text = text
        self.first = first
        self.last = first + text.count("\n")
        self._starts: array[int] | None = None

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
