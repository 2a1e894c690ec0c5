"""A user's pattern for a line, as a regular expression whose cost follows the line's length."""

import re
import sys
from collections.abc import Collection
from typing import Any

from referee import Unreadable
from referee.rules import Fault
from referee.text import fold, tidy
from referee_sea_battle.logs.words import (
    A_CELL,
    A_RESULT,
    EDGE,
    LETTER,
    NO_SHIP,
    TWO_ENDS,
    WAYS,
    Spot,
    Vocabulary,
)

SHOT_FIELDS = "seat", "cell", "x", "y", "answer", "ship", "winner"
PLACEMENT_FIELDS = "seat", "cell", "cells", "x", "y", "ship", "direction", "length"
LONGEST_LINE = 2000

FIELD = re.compile(r"\{ ?(\w*) ?(?:= ?([^{}]*?) ?)?\}")
_OF_A_PLACE = {"cell", "cells", "x", "y"}
_LONGEST_PATTERN = 400
_MOST_FIELDS = 16
_WORD_OR_MARK = re.compile(rf"{LETTER}+|\d+|[^\s.!…]")
_CLOSING = " .!…?;,"
_BETWEEN = EDGE + "[ .!…]*+"
_AT_A_SPACE = r"(?!(?<=\S)\S)"
# A time or a level that stands before a name is no part of it.
_NAME = (
    r"\d[\w#-]{0,20}?|(?!(?-i:INFO|DEBUG|TRACE|WARN|WARNING|[AP]M) )"
    r"(?:[^\W\d]|@)[^:|\[\]<>,;=]{0,60}?(?<![ (-])"
)
DENIAL = re.compile(r"(?:\bnot?|n['’]t)(?: an?)? *$", re.I)


class Pattern:
    """Text with fields in braces, which a whole line has to fit. `known` are those it may have."""

    def __init__(self, text: str, words: Vocabulary, known: Collection[str] | None = None) -> None:
        self.text, self.words = text, words
        self.given: dict[str, Any] = {}
        self.literals: list[str] = []
        self._groups: list[tuple[str, str]] = []
        if len(text) > _LONGEST_PATTERN or len(FIELD.findall(text)) > _MOST_FIELDS:
            problem = "the pattern is past the limit of {most} characters or {fields} fields"
            facts = {"most": _LONGEST_PATTERN, "fields": _MOST_FIELDS}
            raise Unreadable(Fault("pattern-too-long", problem, **facts))
        allowed = ("", *(known or SHOT_FIELDS + PLACEMENT_FIELDS))
        for name, value in FIELD.findall(text):
            if name.lower() not in allowed:
                raise Unreadable(
                    Fault.unknown("field", name, allowed[1:]).within("in the pattern: {}")
                )
            if value:
                self._give(name.lower(), value)
        self._regex = self._compiled(FIELD.sub(lambda each: "" if each[2] else each[0], text))
        read = [name for _, name in self._groups if name]
        self.fields = {*read, *self.given}
        self.has_place = not self.fields.isdisjoint(_OF_A_PLACE)
        if known:
            self._refuse_clashes(read, ends="cells" in known)

    def _give(self, field: str, text: str) -> None:
        self.given[field] = self._value(field, tidy(text))
        if self.given[field] is None or not field:
            problem = "in the pattern: {got:quoted} is no value for {{{field}}}"
            raise Unreadable(problem, code="field-value", field=field, got=text)

    def _refuse_clashes(self, read: list[str], ends: bool) -> None:
        for field in read:
            if read.count(field) > 1 + (ends and field == "cell"):
                problem = "the pattern has the field {field} too often; write {{}} for one of them"
                raise Unreadable(problem, code="field-twice", field=field)
        if self.has_place and self.fields & _OF_A_PLACE not in ({"cell"}, {"cells"}, {"x", "y"}):
            problem = "the pattern {pattern:quoted} needs either {{cell}}, or both {{x}} and {{y}}"
            raise Unreadable(problem, code="pattern-place", pattern=self.text)

    def _compiled(self, text: str) -> re.Pattern[str]:
        """What follows each `{}` but the last is fitted once, as early as it can be."""
        pieces = FIELD.split(tidy(text).rstrip(_CLOSING))
        runs, previous = [""], None
        for before, name in zip(pieces[::3], [*pieces[1::3], None], strict=True):
            field, marks = name and name.lower(), _WORD_OR_MARK.findall(before)
            self.literals += [mark.casefold() for mark in marks if mark.isalpha()]
            runs[-1] += "".join(_BETWEEN + re.escape(mark) for mark in marks)
            if field is None:
                break
            if before and not marks and {field, previous} & {"", "seat", "winner"}:
                # Nothing but the space shows where free text ends.
                runs[-1] += _AT_A_SPACE
            self._groups.append((group := f"field{len(self._groups)}", field))
            if field:
                # Were {} to take the sign of -1, a shot off the field would pass for one on it.
                unsigned = r"(?!(?<=-)\d)" if previous == "" and not marks else ""
                form = self.words.forms.get(field, _NAME)
                runs[-1] += f"{_BETWEEN}{unsigned}(?P<{group}>{form})"
            else:
                runs[-1] += EDGE
                runs.append(f"(?P<{group}>.*?)")
            previous = field
        return re.compile("".join(f"(?>{run})" for run in runs[:-1]) + runs[-1] + "$", re.I)

    def fits(self, line: str) -> re.Match[str] | None:
        return self._regex.match(line[:LONGEST_LINE].rstrip(_CLOSING))

    def read(self, line: str) -> dict[str, Any] | None:
        """The value of each field, if the line fits. A ship has `cells`, which may be its `ends`.

        `head` is the text before the first field that is no name.
        """
        if not (found := self.fits(line)):
            return None
        values: dict[str, Any] = {}
        for group, field in self._groups:
            text = found[group]
            if (not field or (field == "seat" and " " in text)) and self._hides_something(text):
                return None
            if not field:
                continue
            if (value := self._value(field, text)) is None:
                return None
            if field == "cells" or field in values:
                values["ends"] = field == "cell" or bool(TWO_ENDS.fullmatch(text))
                values["cells"] = (values["cell"], value) if field == "cell" else value
            else:
                values[field] = value
            if field != "seat" and "head" not in values:
                values["head"] = line[: found.start(group)]
        values |= self.given
        if "x" in values:
            values["cell"] = Spot("xy", (values["x"], values["y"]))
        return values

    def _hides_something(self, text: str) -> bool:
        """Whether free text holds a whole move, as where a newline is lost, or the "not" of one."""
        answers = "answer" in self.fields
        if answers and DENIAL.search(text):
            return True
        if not self.has_place or not (A_RESULT.search(text) if answers else self.literals):
            return False
        return all(word in text.casefold() for word in self.literals) and bool(A_CELL.search(text))

    def _value(self, field: str, text: str) -> object:
        """What the text means in that field, or None if it cannot stand there."""
        match field:
            case "cell":
                return self.words.spot(text)
            case "answer":
                return self.words.said(text)
            case "x" | "y":
                return self.words.coordinate(text)
            case "cells":
                return self.words.spots(text) or None
            case "direction":
                return WAYS.get(text.casefold())
            case "length":
                return int(text) if text.isdecimal() and int(text) <= 100 else None
            case "ship":
                return "" if fold(text) in NO_SHIP else text
        return sys.intern(text)
