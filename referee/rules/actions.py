"""The base of typed actions, and how they are read and written."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, ClassVar, Literal, Self, cast, get_args, get_origin

import attrs

from referee.errors import Unreadable
from referee.grid import Cell, Heading
from referee.grid.cell import CELL
from referee.rules.fields import Mismatch, annotations_of, guards_of
from referee.rules.words import Words, missing
from referee.text import QUOTED, quote, unquote


class Action:
    """The base of every action. A subclass is `@attrs.frozen`, and its docstring is its help.

    `words` is how players write it, such as `"sail {ship} {heading} {distance}"`. That is enough
    to read and write fields that are a `str`, `int`, `Cell`, `tuple[Cell, ...]`, enum or
    `Literal`. For anything else, override both `read` and `__str__`.

    Fields are held to their annotations when an action is made, and no number is negative.
    """

    __slots__ = ()

    words: ClassVar[str]

    def __attrs_post_init__(self) -> None:
        kind: type = type(self)
        for name, guard in guards_of(kind):
            value = getattr(self, name)
            try:
                if (held := guard(value)) is not value:
                    object.__setattr__(self, name, held)
            except Mismatch as mismatch:
                raise Unreadable(
                    "in {action}, {field} = {got}: expected {wanted}",
                    code="bad-field",
                    action=kind.__name__,
                    field=name,
                    got=f"{value!r:.80}",
                    wanted=mismatch.args[0],
                ) from None

    @classmethod
    def keyword(cls) -> str:
        """The fixed words that the action begins with."""
        return re.split(r"[{\[(]", cls.words)[0].strip()

    @classmethod
    def usage(cls) -> str:
        """The action's shape, for help: `sail SHIP HEADING DISTANCE`."""
        return re.sub(r"{(\w+)}", lambda found: found[1].upper(), cls.words)

    @classmethod
    def read(cls, words: Words) -> Self:
        """Read the action from the words after its keyword."""
        pattern = cls.words.removeprefix(cls.keyword()).split()
        return cls(**_read_fields(words, pattern, annotations_of(cls)))

    def __str__(self) -> str:
        blanks = re.findall(r"{(\w+)}", self.words)
        kinds = [type(getattr(self, name)) for name in blanks]

        def written(found: re.Match[str]) -> str:
            value = getattr(self, found[1])
            if type(value) is str:
                runs_on = kinds.count(str) > 1 or (tuple in kinds and _ends_in_a_cell(value))
                return quote(value, always=runs_on and " " in value)
            if type(value) is tuple:
                return " ".join(map(str, value))
            return str(value.value if isinstance(value, Enum) else value)

        return re.sub(r"{(\w+)}", written, self.words)


def _ends_in_a_cell(name: str) -> bool:
    later = name.rsplit(" ", 2)[1:]
    return any(CELL.fullmatch(" ".join(later[start:])) for start in (0, 1))


@lru_cache(maxsize=1024)
def has_notation(kind: type[Action]) -> bool:
    """Not if its `words` leave a field out, as those of an action that only Python plays may."""
    own = (kind.__str__, kind.read.__func__) != (Action.__str__, Action.read.__func__)  # type: ignore[attr-defined]
    needed = (
        f.name for f in attrs.fields(cast(Any, kind)) if f.init and f.default is attrs.NOTHING
    )
    return own or all(f"{{{name}}}" in kind.words for name in needed)


def flaw_of(kind: type[Action]) -> str | None:
    """Why an action could not be read from its `words`, if it could not."""
    if kind.read.__func__ is not Action.read.__func__:  # type: ignore[attr-defined]
        return None
    blanks, types = re.findall(r"{(\w+)}", kind.words), annotations_of(kind)
    if strays := [name for name in blanks if name not in types]:
        return f"`words` has {{{strays[0]}}}, but {kind.__name__} has no field of that name"
    for name in blanks:
        plain = types[name] in (str, int, Cell, tuple[Cell, ...])
        if not plain and keywords_of(types[name]) is None:
            return (
                f"the field {name} is not a str, int, Cell, tuple[Cell, ...], enum or Literal, "
                f"so {kind.__name__} needs its own read() and __str__()"
            )
    return None


def keywords_of(kind: Any) -> dict[str, Any] | None:
    """The words for each value of an enum or a `Literal`."""
    if get_origin(kind) is Literal:
        return {str(value): value for value in get_args(kind)}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {str(member.value): member for member in kind}
    return None


def _read_fields(words: Words, pattern: list[str], kinds: Mapping[str, Any]) -> dict[str, Any]:
    """Match the words to a pattern, or raise the error of the attempt that got furthest."""
    errors: dict[int, Unreadable] = {}
    # Each further name would otherwise multiply the attempts.
    dead_ends: set[tuple[int, int]] = set()

    def read_from(step: int) -> dict[str, Any]:
        if (start := (step, words.place)) in dead_ends:
            raise errors[step].with_traceback(None)
        try:
            if step == len(pattern):
                words.end()
                return {}
            name = pattern[step].strip("{}")
            if name == pattern[step]:
                if not words.accept(name):
                    raise missing(words, "expected-word", "'{word}'", word=name)
                return read_from(step + 1)
            if kinds[name] is str:
                return words.try_names(
                    lambda text: {name: text} | read_from(step + 1), f"the {name}", _names(words)
                )
            words.mark(",;")
            return {name: _take(words, name, kinds[name])} | read_from(step + 1)
        except Unreadable as error:
            errors.setdefault(step, error)
            dead_ends.add(start)
            raise

    try:
        return read_from(0)
    except Unreadable:
        raise errors[max(errors)] from None


def _names(words: Words) -> list[tuple[str, int]]:
    """A field may hold blank text, which is written in quotes and has to read back."""
    if quoted := QUOTED.match(words.ahead):
        return [(unquote(quoted[0]), words.text.index(quoted[0], words.place) + quoted.end())]
    return words.names()


def _take(words: Words, name: str, kind: Any) -> Any:
    if kind is int:
        return words.number(f"the {name} as a whole number")
    takers = {Cell: words.cell, tuple[Cell, ...]: words.cells, Heading: words.heading}
    if kind in takers:
        return takers[kind]()
    keywords = keywords_of(kind) or {}
    return keywords[words.one_of(keywords, name)]
