"""Cuts a stream into one chunk a game, without reading the games, so that others can."""

import re
from collections.abc import Iterator
from itertools import chain

from attrs import frozen

from referee import limits
from referee.errors import Unreadable
from referee.faults import Fault
from referee.record import Record
from referee.records.read.files import ending_of
from referee.records.read.places import Original

_BOM = "\ufeff"
_BLANK = r"(?:[^\S\n]|[\u200b-\u200f\ufeff])*+"
_GAME = re.compile(rf"g[aA][mM][eE]{_BLANK}:")
_INDENT = re.compile(rf"{_BLANK}(?:[0-9]+{_BLANK}[.)]+{_BLANK})?")
_JSON = re.compile(_BLANK + r'\s*+(?:\[\s*+[\[{]|\{\s*+(?:["}]|$)|\[\s*+\]?\s*+$)')
_GAVE_UP = Fault(
    "rest-not-read",
    "the rest of the file is not read, since no further game starts within {most} MiB",
    most=limits.GAME_BYTES >> 20,
)
_TOO_BIG = Fault("game-too-big", limits.GAME_TOO_BIG, most=limits.GAME_BYTES >> 20)
TOO_LONG = Fault("line-too-long", limits.LINE_TOO_LONG, most=limits.LINE_BYTES >> 10)
TOO_MANY = Fault("too-many-lines", limits.TOO_MANY_LINES, most=limits.GAME_LINES)


@frozen(eq=False, repr=False)
class Chunk:
    """The text of one game, which starts on `line`.

    `fault` says why reading had to stop, and on which line. `last` is set where no game follows.
    `original` holds the lines that it was made from.
    """

    file: str
    line: int
    text: str
    is_json: bool = False
    fault: Unreadable | None = None
    last: bool = True
    original: Original | None = None
    # A game that was given as an object has no text.
    record: Record | None = None


def _at(line: int, error: Unreadable) -> Unreadable:
    return Unreadable(error.fault, error.line or line)


def chunks(file: str, blocks: Iterator[str]) -> Iterator[Chunk]:
    """At least one chunk, so that an empty or missing file gets its report."""
    try:
        start = next(blocks, "")
    except Unreadable as error:
        yield Chunk(file, 1, "", fault=_at(1, error))
        return
    blocks, ending = chain([start], blocks), ending_of(file)
    if ending not in (".json", ".jsonl") and not _JSON.match(start):
        yield from _Games(file).split(blocks)
    elif _has_a_game_a_line(start, ending):
        yield from _json_lines(file, blocks)
    else:
        yield _json_file(file, blocks)


def _has_a_game_a_line(start: str, ending: str) -> bool:
    first, _, rest = start.lstrip(_BOM).strip().partition("\n")
    if ending == ".jsonl":
        return first.strip() not in ("[", "{")
    # A first line that is longer than a block has no end in sight.
    return first.startswith("{") and (first.rstrip().endswith("}") or not rest)


def _json_file(file: str, blocks: Iterator[str]) -> Chunk:
    parts, size = [], 0
    try:
        for block in blocks:
            parts.append(block)
            if (size := size + len(block)) > limits.GAME_BYTES:
                raise Unreadable(_TOO_BIG)
    except Unreadable as error:
        return Chunk(file, 1, "", True, _at(1, error))
    return Chunk(file, 1, "".join(parts), True)


def _json_lines(file: str, blocks: Iterator[str]) -> Iterator[Chunk]:
    number, size, found, idle = 1, 0, False, 0
    line: list[str] = []
    try:
        for block in chain(blocks, ["\n"]):
            if not size and block.isspace():
                number, idle = number + block.count("\n"), idle + len(block)
                if idle > limits.GAME_BYTES:
                    raise Unreadable(_GAVE_UP)
                continue
            for place, piece in enumerate(block.split("\n")):
                if place:
                    if size <= limits.GAME_BYTES and (text := "".join(line)).strip(_BOM + " \t"):
                        found, idle = True, 0
                        yield Chunk(file, number, text, True)
                    number, line, size = number + 1, [], 0
                size += len(piece)
                if size <= limits.GAME_BYTES:
                    line.append(piece)
                elif line:
                    found, line = True, []
                    yield Chunk(file, number, "", True, Unreadable(_TOO_BIG, number))
                elif size > 2 * limits.GAME_BYTES:
                    raise Unreadable(_GAVE_UP)
    except Unreadable as error:
        yield Chunk(file, number, "", True, _at(number, error))
    else:
        if not found:
            yield Chunk(file, 1, "")


class _Games:
    """Splits notation at its `game:` lines."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.start = self.line = 1
        self.parts: list[str] = []
        self.size = 0
        self.in_game = False
        # How much has been passed over since a game was refused, or None.
        self.skipped: int | None = None

    def split(self, blocks: Iterator[str]) -> Iterator[Chunk]:
        tail, in_long_line = "", False
        try:
            for block in blocks:
                data = tail + block
                end = data.find("\n")
                if in_long_line or (len(data) if end < 0 else end) > limits.LINE_BYTES:
                    yield from self._refuse(self.line, TOO_LONG, keep=True)
                    in_long_line = end < 0
                    self._add(" " * len(data) if in_long_line else "")
                    data = "" if in_long_line else data[end:]
                whole = data.rfind("\n") + 1
                yield from self._take(data[:whole])
                tail = data[whole:]
            yield from self._take(tail)
        except Unreadable as error:
            # A fault among the moves so far must not hide that the rest of the file is unread.
            self._keep_only_the_name()
            yield self._chunk(_at(self.line, error))
        else:
            if self.skipped is None:
                yield self._chunk()

    def _take(self, lines: str) -> Iterator[Chunk]:
        done = 0
        for start in _game_lines(lines):
            self._add(lines[done:start])
            yield from self._check_size()
            done = start
            if self.skipped is None and not self.in_game and _is_heading("".join(self.parts)):
                self.in_game = True
                continue
            if self.skipped is None:
                yield self._chunk(last=False)
            self.start, self.parts, self.size = self.line, [], 0
            self.in_game, self.skipped = True, None
        self._add(lines[done:])
        yield from self._check_size()

    def _add(self, data: str) -> None:
        self.line += data.count("\n")
        if self.skipped is None:
            self.parts.append(data)
            self.size += len(data)
            return
        self.skipped += len(data)
        if self.skipped > limits.GAME_BYTES:
            self.start = self.line
            raise Unreadable(_GAVE_UP)

    def _check_size(self) -> Iterator[Chunk]:
        if self.line - self.start > limits.GAME_LINES:
            yield from self._refuse(self.start + limits.GAME_LINES, TOO_MANY)
        elif self.size > limits.GAME_BYTES:
            yield from self._refuse(self.line, _TOO_BIG)

    def _refuse(self, line: int, why: Fault, keep: bool = False) -> Iterator[Chunk]:
        if self.skipped is None:
            if not keep:
                self._keep_only_the_name()  # The refusal must be quick.
            yield self._chunk(Unreadable(why, line))
            self.parts, self.skipped = [], 0

    def _keep_only_the_name(self) -> None:
        head = "".join(self.parts[:2])
        start = next(_game_lines(head), None)
        self.parts = [] if start is None else [head[: head.find("\n", start) + 1]]

    def _chunk(self, fault: Unreadable | None = None, last: bool = True) -> Chunk:
        data, self.parts = "".join(self.parts), []
        return Chunk(self.file, self.start, data, False, fault, last)


def _game_lines(lines: str) -> Iterator[int]:
    """Where each `game:` line starts. A byte-order mark starts one too: files were joined there."""
    # A search is many times as fast if its first letter is fixed.
    place, lines = 0, lines.replace("G", "g")
    while found := _GAME.search(lines, place):
        line = lines.rfind("\n", 0, found.start()) + 1
        if _INDENT.fullmatch(lines, line, found.start()):
            yield line
        elif lines.endswith(_BOM, line, found.start()):
            yield found.start() - len(_BOM)
        place = lines.find("\n", found.end())
        if place < 0:
            return


def _is_heading(data: str) -> bool:
    """Whether what stands before the first game is no more than comments and a title."""
    lines = (line.partition("#")[0].replace("\ufeff", "") for line in data.split("\n"))
    written = [line for line in lines if line.strip()]
    return len(written) <= 1 and ":" not in "".join(written)
