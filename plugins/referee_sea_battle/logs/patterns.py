"""A user's pattern for a line. Matching costs the line's length, whatever the pattern is."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from referee import Unreadable
from referee.rules import Fault
from referee.text import tidy
from referee_sea_battle.logs import words
from referee_sea_battle.state import Settings

SHOT_FIELDS = ("seat", "cell", "x", "y", "answer", "ship")
PLACEMENT_FIELDS = ("seat", "cell", "x", "y", "ship", "direction")

_LONGEST_PATTERN = 400
_MOST_TOKENS = {"seat": 10, "cell": 9, "x": 2, "y": 2, "answer": 20, "ship": 6, "direction": 1}
_LONGEST_FIELD = 120
_FIELD = re.compile(r"\{ ?(\w*) ?\}")
# A word, which a capital after a small letter ends; a number; or any mark but a closing one.
_TOKEN = re.compile(r"[^\W\d_](?:(?!(?<=[a-z])[A-Z])[^\W\d_])*+|\d+|[^\s.!…]")
# A time or a level that stands before a name is no part of it.
_SEAT = re.compile(r"(?!\d\S* |(?:INFO|DEBUG|TRACE|WARN|WARNING|[AP]M) )[\w@][^:|\[\]<>,;=]*")


class _Part(NamedTuple):
    """A field, with "" for `{}`, or else text. `spaced` is for a space between two fields."""

    field: str | None
    text: str = ""
    spaced: bool = False


class Tokens:
    """A line without its case, spacing and closing marks."""

    def __init__(self, line: str) -> None:
        self.line = line = line.rstrip(" .!…?;,")
        found = list(_TOKEN.finditer(line))
        self.spans = [each.span() for each in found]
        self.words = [each[0].casefold() for each in found]
        self.squeezed = "".join(self.words)
        self.offsets = [0, *accumulate(map(len, self.words))]
        self.at_offset = {offset: place for place, offset in enumerate(self.offsets)}

    def text(self, start: int, end: int) -> str:
        return self.line[self.spans[start][0] : self.spans[end - 1][1]] if end > start else ""

    def is_joined(self, place: int) -> bool:
        """Whether a token touches the one before it."""
        return 0 < place < len(self.spans) and self.spans[place - 1][1] == self.spans[place][0]


class Pattern:
    """Text with fields in braces, which a whole line has to fit."""

    def __init__(self, text: str, settings: Settings, known: Iterable[str] = SHOT_FIELDS) -> None:
        if len(text) > _LONGEST_PATTERN:
            problem = "the pattern is past the limit of {most} characters"
            raise Unreadable(problem, code="pattern-too-long", most=_LONGEST_PATTERN)
        self.text, self.settings, known = text, settings, list(known)
        self.parts: list[_Part] = []
        self.fields: set[str] = set()
        self.literals: list[str] = []
        pieces = _FIELD.split(tidy(text))
        for before, field in zip(pieces[::2], [*pieces[1::2], None], strict=True):
            # A mark that ends a line is dropped, so one that stands before a field must be kept.
            literal = Tokens(before).words if field is None else Tokens(before + " x").words[:-1]
            if literal:
                self.parts.append(_Part(None, "".join(literal)))
                self.literals += literal
            if field is not None:
                self._add_field(field.lower(), known, spaced=bool(before) and not literal)
        place = self.fields & {"cell", "x", "y"}
        if place not in ({"cell"}, {"x", "y"}, set()):
            problem = "the pattern {pattern:quoted} needs either {{cell}}, or both {{x}} and {{y}}"
            raise Unreadable(problem, code="pattern-place", pattern=text)
        self.has_place = bool(place)

    def _add_field(self, field: str, known: list[str], spaced: bool) -> None:
        if field and field not in known:
            raise Unreadable(Fault.unknown("field", field, known).within("in the pattern: {}"))
        if field and field in self.fields:
            problem = "the pattern has the field {field} twice; write {{}} for one of them"
            raise Unreadable(problem, code="field-twice", field=field)
        self.fields.add(field)
        self.parts.append(_Part(field, spaced=spaced))

    def match(self, line: Tokens) -> dict[str, Any] | None:
        """The value of each field, if the line fits."""
        if not all(part.text in line.squeezed for part in self.parts):
            return None
        return _Attempt(self, line).rest(0, 0)

    def likeness(self, line: Tokens) -> float:
        """How much of the pattern's own text the line has. Very little text shows nothing."""
        found = sum(map(set(line.words).__contains__, self.literals))
        return found / max(len(self.literals), 3)

    def value(self, field: str, text: str) -> object:
        """What the text means in that field, or None if it cannot stand there."""
        grid = self.settings.grid
        wide = max(grid.width, grid.height) > 26
        match field:
            case "cell":
                return words.spot(text, wide)
            case "x" | "y":
                return words.coordinate(text, wide)
            case "answer":
                return words.said(text, self.settings.fleet)
            case "direction":
                return words.WAYS.get(text.casefold())
            case "ship":
                return text if not text or text[0].isalnum() or text == "-" else None
        return text if _SEAT.fullmatch(text) and text[-1] not in "-(" else None


class _Attempt:
    """One line against one pattern. No part is tried twice at one place."""

    def __init__(self, pattern: Pattern, line: Tokens) -> None:
        self.pattern, self.line, self.size = pattern, line, len(line.words)
        self.failed: set[tuple[int, int]] = set()
        self.skipped_from: dict[int, int] = {}

    def rest(self, index: int, start: int) -> dict[str, Any] | None:
        parts = self.pattern.parts
        if index == len(parts):
            return {} if start == self.size else None
        if (index, start) in self.failed:
            return None
        self.failed.add((index, start))
        part, line = parts[index], self.line
        if part.field is None:
            offset = line.offsets[start]
            end = line.at_offset.get(offset + len(part.text))
            fits = end is not None and line.squeezed.startswith(part.text, offset)
            return self.rest(index + 1, end or 0) if fits else None
        if part.spaced and line.is_joined(start) and self._needs_a_space(index):
            return None
        if part.field:
            return self._field(index, part.field, start)
        # The ends that an earlier try at this `{}` has been through would only fail again.
        stop = self.skipped_from.get(index, self.size + 1)
        self.skipped_from[index] = min(start, stop)
        for end in range(start, stop):
            if (found := self.rest(index + 1, end)) is not None:
                return found
        return None

    def _needs_a_space(self, index: int) -> bool:
        """Nothing but the space shows where free text ends."""
        fields = {part.field for part in self.pattern.parts[max(index - 1, 0) : index + 1]}
        return not fields.isdisjoint(("", "seat"))

    def _field(self, index: int, field: str, start: int) -> dict[str, Any] | None:
        line = self.line
        if field in ("x", "y", "cell") and self._follows_a_minus(index, start):
            return None
        last = min(start + _MOST_TOKENS[field], self.size)
        ends = range(start + (field != "ship"), last + 1)
        for end in ends if field == "seat" else reversed(ends):
            if line.offsets[end] - line.offsets[start] > _LONGEST_FIELD:
                continue
            if (index + 1, end) in self.failed:
                continue
            value = self.pattern.value(field, line.text(start, end))
            if value is not None and (found := self.rest(index + 1, end)) is not None:
                return {field: value, **found}
        return None

    def _follows_a_minus(self, index: int, start: int) -> bool:
        """Were `{}` to swallow the sign of -1, a shot off the board would pass for one on it."""
        line = self.line
        after_a_skip = index > 0 and self.pattern.parts[index - 1].field == ""
        return after_a_skip and line.is_joined(start) and line.words[start - 1] == "-"
