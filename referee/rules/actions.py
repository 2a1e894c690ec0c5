"""The base of typed actions, and how they are read and written."""

import re
from collections.abc import Callable
from enum import Enum
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from referee.errors import Unreadable
from referee.grid import Cell, Heading
from referee.rules.fields import Guard, Mismatch, annotations_of, guards_of
from referee.rules.words import Words
from referee.text import QUOTED, quote, unquote

_set = object.__setattr__


class Action:
    """The base of every action. A subclass is `@attrs.frozen`, and its docstring is its help.

    `words` is how players write it, such as `"sail {ship} {heading} {distance}"`. That is enough
    to read and write fields that are a `str`, `int`, `Cell`, `tuple[Cell, ...]`, enum or
    `Literal`. For anything else, override both `read` and `__str__`.

    Fields are held to their annotations when an action is made, and no number is negative.
    """

    __slots__ = ()

    words: ClassVar[str]
    _guards: ClassVar[tuple[tuple[str, Guard], ...] | None] = None

    def __init_subclass__(cls) -> None:
        cls._guards = None

    def __attrs_post_init__(self) -> None:
        guards = self._guards
        if guards is None:
            guards = type(self)._guards = guards_of(type(self))
        for name, guard in guards:
            value = getattr(self, name)
            try:
                if (held := guard(value)) is not value:
                    _set(self, name, held)
            except Mismatch as mismatch:
                raise Unreadable(
                    f"in {type(self).__name__}, {name} = {value!r:.80}: expected {mismatch.args[0]}"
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
        return cls(**_Reader(words, annotations_of(cls)).read(pattern))

    @classmethod
    def _flaw(cls) -> str | None:
        return flaw_of(cls)

    def __str__(self) -> str:
        names = [name for name in re.findall(r"{(\w+)}", self.words) if _is_name(self, name)]

        def written(found: re.Match[str]) -> str:
            value = getattr(self, found[1])
            if type(value) is str:
                return quote(value, always=len(names) > 1 and " " in value)
            if type(value) is tuple:
                return " ".join(map(str, value))
            return str(value.value if isinstance(value, Enum) else value)

        return re.sub(r"{(\w+)}", written, self.words)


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


def _is_name(action: Action, field: str) -> bool:
    return type(getattr(action, field)) is str


def keywords_of(kind: Any) -> dict[str, Any] | None:
    """The words for each value of an enum or a `Literal`."""
    if get_origin(kind) is Literal:
        return {str(value): value for value in get_args(kind)}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {str(member.value): member for member in kind}
    return None


class _Reader:
    """Matches words to a pattern. A name may be several words, so each length is tried."""

    def __init__(self, words: Words, kinds: dict[str, Any]) -> None:
        self.words, self.kinds = words, kinds
        self.best: tuple[int, Unreadable] | None = None

    def read(self, pattern: list[str]) -> dict[str, Any]:
        values = self._attempt(pattern)
        if values is None:
            assert self.best is not None
            raise self.best[1]
        return values

    def _attempt(self, pattern: list[str]) -> dict[str, Any] | None:
        words, values = self.words, {}
        for done, part in enumerate(pattern):
            name = part.strip("{}")
            try:
                if name == part:
                    if not words.accept(part):
                        words.expected(f"'{part}'")
                elif self.kinds[name] is not str:
                    words.mark(",;")
                    values[name] = self._taker(name)()
                else:
                    for text, words.place in self._names(name):
                        if (rest := self._attempt(pattern[done + 1 :])) is not None:
                            return {**values, name: text, **rest}
                    return None
            except Unreadable as error:
                self._failed(len(pattern) - done, error)
                return None
        try:
            words.end()
        except Unreadable as error:
            self._failed(0, error)
            return None
        return values

    def _names(self, field: str) -> list[tuple[str, int]]:
        words = self.words
        if quoted := QUOTED.match(words.text, words._start()):
            return [(unquote(quoted[0]), quoted.end())]
        return words.names() or words.expected(f"the {field}")

    def _failed(self, parts_left: int, error: Unreadable) -> None:
        if self.best is None or parts_left < self.best[0]:
            self.best = parts_left, error

    def _taker(self, name: str) -> Callable[[], Any]:
        words, kind = self.words, self.kinds[name]
        takers: dict[Any, Callable[[], Any]] = {
            int: lambda: words.number(f"the {name} as a whole number"),
            Cell: words.cell,
            tuple[Cell, ...]: words.cells,
            Heading: words.heading,
        }
        if kind in takers:
            return takers[kind]
        keywords = keywords_of(kind) or {}
        return lambda: keywords[words.one_of(keywords, name)]
