"""The base of typed actions, and how they are read and written."""

import re
from collections.abc import Callable, Container, Iterable
from enum import Enum
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, cast, get_args, get_origin

import attrs

from referee.errors import Unreadable
from referee.grid import Cell, Heading
from referee.grid.cell import CELL
from referee.rules.fields import Mismatch, annotations_of, guards_of, resolved_types
from referee.rules.view import Setup
from referee.rules.words import Words, missing
from referee.text import QUOTED, fold, quote, unquote


class Action:
    """The base of every action. A subclass is `@attrs.frozen`, and its docstring is its help.

    `words` is how players write it, such as `"sail {ship} {heading} {distance}"`. That is enough
    to read and write fields that are a `str`, `SeatName`, `ShipName`, `int`, `Cell`,
    `tuple[Cell, ...]`, enum or `Literal`. For anything else, override both `read` and `__str__`.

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
        return cls(**_read_fields(words, pattern, cls))

    def __str__(self) -> str:
        return in_words(self)


def in_words(action: Action, hidden: Container[str] = ()) -> str:
    """The action's `words`, with each field filled in, or `?` if it is `hidden`."""
    blanks = re.findall(r"{(\w+)}", action.words)
    kinds = [type(getattr(action, name)) for name in blanks if name not in hidden]

    def written(found: re.Match[str]) -> str:
        if found[1] in hidden:
            return "?"
        value = getattr(action, found[1])
        if type(value) is str:
            runs_on = kinds.count(str) > 1 or (tuple in kinds and _ends_in_a_cell(value))
            return quote(value, always=runs_on and " " in value)
        if type(value) is tuple:
            return " ".join(map(str, value))
        return str(value.value if isinstance(value, Enum) else value)

    return re.sub(r"{(\w+)}", written, action.words)


@attrs.frozen(eq=False, repr=False)
class Naming:
    """Marks a `str` field, through `Annotated`, as one of the names that `listed(setup)` gives.

    `spelt(setup, typed)` gives the match's own spelling of a name, or None if it has no such name.
    """

    listed: Callable[[Setup[Any]], Iterable[str]]
    spelt: Callable[[Setup[Any], str], str | None]

    def ahead(self, words: Words) -> list[tuple[str, int]]:
        """The known names that could come next, or else any, which a rule will refuse."""
        typed = words.names()
        known = [(own, name, end) for name, end in typed if (own := self.spelt(words.setup, name))]
        # In "type 2 A1" the 2 belongs to a name that is listed just so, if there is one.
        known.sort(key=lambda found: found[0].lower() != found[1].lower())
        return [(own, end) for own, _, end in known] or typed


def namings_of(cls: type) -> dict[str, Naming]:
    """Those of an action's fields that are marked, by name."""
    return {
        name: mark
        for name, kind in resolved_types(cls, True).items()
        for mark in getattr(kind, "__metadata__", ())
        if isinstance(mark, Naming)
    }


def _ships(setup: Setup[Any]) -> list[str]:
    return [ship.name for ship in setup.fleet or ()]


def _ship(setup: Setup[Any], typed: str) -> str | None:
    return setup.fleet.spelt(typed) if setup.fleet and setup.fleet.named(typed) else None


SHIPS = Naming(_ships, _ship)

ShipName: TypeAlias = Annotated[str, SHIPS]
"""A field that names a ship or a kind of the game's `fleet`, and is read in any case and spacing.

`Frigate 1` is read as `frigate-1`. An unknown name is left as it was typed, for a check to refuse.
"""


def _seat(setup: Setup[Any], typed: str) -> str | None:
    return next((seat for seat in setup.seats if fold(seat) == fold(typed)), None)


SeatName: TypeAlias = Annotated[str, Naming(lambda setup: setup.seats, _seat)]
"""A field that names a seat of the match, and is read in any case and spacing.

An unknown name is left as it was typed, for a check to refuse.
"""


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


def _read_fields(words: Words, pattern: list[str], cls: type) -> dict[str, Any]:
    """Match the words to a pattern, or raise the error of the attempt that got furthest."""
    kinds, namings = annotations_of(cls), namings_of(cls)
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
                names = (namings[name].ahead(words) if name in namings else []) + _names(words)
                return words.try_names(
                    lambda text: {name: text} | read_from(step + 1), f"the {name}", names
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
    takers = {Cell: words.cell, tuple[Cell, ...]: words.spans, Heading: words.heading}
    if kind in takers:
        return takers[kind]()
    keywords = keywords_of(kind) or {}
    return keywords[words.one_of(keywords, name)]
