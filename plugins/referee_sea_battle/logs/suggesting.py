"""Makes up a pattern that fits a log, for a user whose own fits no line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from referee import Unreadable
from referee_sea_battle.logs import words
from referee_sea_battle.logs.lines import LIKE_A_CELL
from referee_sea_battle.logs.patterns import Pattern, Tokens
from referee_sea_battle.state import Settings

_LINES_TRIED = 40
_LONGEST_LINE = 200
_WORD = re.compile(r"[^\W_]+")
_PIECE = re.compile(r"\{\w*\}|\w+|.")
_FIRST_FIELD = re.compile(r"\{(?:cell|x|y|answer)\}")
_NUMBERS = re.compile(r"\d+(?:[-:.,/T]\d+)*")
_ROW_FIRST = re.compile(r"\b(?:row|y)\W*$", re.I)


def suggestion(lines: Sequence[str], settings: Settings) -> str | None:
    """The pattern that reads most of the file's first shots, and finds two seats if any can."""
    short = (line for line in lines if len(line) <= _LONGEST_LINE)
    found = ((line, shape) for line in short if (shape := _shape(line, settings)))
    shapes = dict(islice(found, _LINES_TRIED))
    answered = {line: shape for line, shape in shapes.items() if "{answer}" in shape}
    if not (shapes := answered or shapes):
        return None
    sample = [Tokens(line) for line in shapes]

    def merit(text: str) -> tuple[int, bool]:
        try:
            pattern = Pattern(text, settings)
        except Unreadable:
            return 0, False
        read = [fields for line in sample if (fields := pattern.match(line))]
        seats = len({fields.get("seat") for fields in read})
        return len(read) * (seats <= 2), seats == 2

    best = max(dict.fromkeys(_candidates(list(shapes.values()))), key=merit)
    return best if merit(best)[0] else None


def _shape(line: str, settings: Settings) -> str | None:
    """The line with fields in place of its cell and its answer."""
    cells = list(LIKE_A_CELL.finditer(line))
    if not cells:
        return None
    cell = cells[-1]
    head, tail = line[: cell.start()], line[cell.end() :]
    place = "{cell}"
    if cell["x"]:
        first, second = ("{y}", "{x}") if _ROW_FIRST.search(head) else ("{x}", "{y}")
        place = first + line[cell.end("x") : cell.start("y")] + second
    for word in _WORD.finditer(tail):
        if words.said(tail[word.start() :], settings.fleet):
            return head + place + tail[: word.start()] + "{answer}"
    shape = head + place + tail
    for word in _WORD.finditer(shape):
        if word[0].casefold() in words.RESULT_WORDS:
            return shape[: word.start()] + "{answer}" + shape[word.end() :]
    return shape


def _candidates(shapes: list[str]) -> Iterator[str]:
    """What all lines start with is kept, and so is what stands just before the first field."""
    heads = [_FIRST_FIELD.split(shape)[0] for shape in shapes]
    tails = Counter(_NUMBERS.sub("{}", s[len(h) :]) for s, h in zip(shapes, heads, strict=True))
    tail = tails.most_common(1)[0][0]
    pieces = [_PIECE.findall(head) for head in heads]
    start = _shared(pieces)
    rest = [each[len(start) :] for each in pieces]
    end = "".join(reversed(_shared([each[::-1] for each in rest])))
    opening = "".join(start)
    if re.search(r"\d", opening):
        # The first lines share a date or an hour that later ones may not.
        opening = re.split(r"\d", opening)[0] + "{}" + re.split(r"\d", opening)[-1]
    marks = dict.fromkeys(re.findall(r" ?[^\w\s{}] ?", "".join(rest[0])))
    middles = ["", "{seat}", *(f"{{}}{mark}{{seat}}" for mark in marks), "{} {seat}", "{}"]
    for ending in (tail, tail.partition("{answer}")[0] + "{answer} {}"):
        for middle in middles:
            yield re.sub(r"\{\}(?:[-:.,/]?\{\})+", "{}", opening + middle + end + ending)
        yield "{} {seat}" + end + ending


def _shared(lists: list[list[str]]) -> list[str]:
    shared = []
    for column in zip(*lists, strict=False):
        if len(set(column)) > 1:
            break
        shared.append(column[0])
    return shared
