"""Forms: sets of actions that are too large to list."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Literal, TypeVar

from attrs import field, frozen

from referee.errors import Unreadable
from referee.grid import CellSet
from referee.rules.actions import Action
from referee.text import QUOTED

A = TypeVar("A", bound=Action)

# Each listed action is judged, and past this that takes longer than a front end should wait.
_MOST_LISTED = 400


def _texts(options: Iterable[object]) -> tuple[str, ...]:
    if isinstance(options, CellSet):
        return _names(options)
    return tuple(map(str, options))


@lru_cache(maxsize=4)
def _names(cells: CellSet) -> tuple[str, ...]:
    """A game often offers one large set in several forms."""
    return tuple(map(str, cells))


@frozen
class Field:
    """A blank in a form. Its value is text, ready to stand in the action.

    `words`, `cells` and `line` take `least` to `most` of the `options`, and those of a `line` lie
    in a row. A `number` is from `least` to `most`. A `text` is typed freely, like its `example`.
    One with a `default` may be left unfilled. `Form.fill` writes a `prefix`, such as "year ",
    before a value that is not empty and lacks it.
    """

    name: str
    kind: Literal["words", "cells", "line", "number", "text"]
    options: tuple[str, ...] = field(default=(), converter=_texts)
    least: int = 1
    most: int = 1
    example: str = ""
    default: str | None = None
    prefix: str = ""


@frozen
class Form:
    """An action with blanks, such as `fire {cells}`, whose fields cover every legal way to fill it.

    Not every way need be legal: `judge` has the last word.
    """

    action: type[Action]
    template: str
    prompt: str
    fields: tuple[Field, ...]

    def fill(self, **values: object) -> str:
        """The action's text, with a value or a list of values for each field."""
        values = {
            each.name: each.default for each in self.fields if each.default is not None
        } | values
        if missing := [blank.name for blank in self.fields if blank.name not in values]:
            problem = "the form '{form}' needs a value for {field}"
            raise Unreadable(problem, code="unfilled", form=self.template, field=missing[0])

        prefixes = {each.name: each.prefix for each in self.fields}

        def filled(found: re.Match[str]) -> str:
            if found[1] not in values:
                return found[0]
            value, prefix = values[found[1]], prefixes.get(found[1], "")
            text = " ".join(map(str, value)) if type(value) in (list, tuple) else str(value)  # type: ignore[call-overload]
            return text and prefix + text.removeprefix(prefix)

        return re.sub(rf"{QUOTED.pattern}|{{(\w+)}}", filled, self.template)

    def __str__(self) -> str:
        blanks = {each.name: each.name.upper() for each in self.fields}
        return f"{self.fill(**blanks)}: {self.prompt}"


def list_or_forms(actions: Iterable[A], forms: Iterable[A | Form]) -> Iterable[A | Form]:
    """The candidate actions if there are at most 400, and otherwise the forms that cover them.

    Either may be a generator, which is run only as far as needed.
    """
    listed = list(islice(actions, _MOST_LISTED + 1))
    return listed if len(listed) <= _MOST_LISTED else forms
