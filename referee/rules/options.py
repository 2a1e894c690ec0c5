"""The options of a game or a house rule."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from attrs import field, frozen

from referee.errors import Unreadable
from referee.faults import Fault
from referee.grid import Cell
from referee.text import fold, quote, tidy

_YES_NO = dict.fromkeys(("yes", "true", "on"), True) | dict.fromkeys(("no", "false", "off"), False)


class FileText(str):
    """An option's text from a file. `under(added)` gives it with what house rules add."""

    under: Callable[[tuple[object, ...]], str]


def as_text(value: object) -> str:
    """A Python value as it would be typed: `True` is `yes`, and `{"cruiser": 3}` `cruiser 3`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, FileText):
        return value
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, Mapping):
        is_ship = value.keys() - {"shape"} == {"name", "kind", "size"}
        form = is_ship and (value.get("shape") or value["size"])
        value = [(value["kind"], form)] if is_ship else list(value.items())
    if isinstance(value, list | tuple):
        return ", ".join(
            " ".join(quote(str(part)) for part in item)
            if isinstance(item, list | tuple) and not isinstance(item, Cell)
            else as_text(item)
            for item in value
        )
    return str(value)


class DataText(str):
    """A list or a mapping as it would be typed, which keeps its `data` for `Option.from_data`."""

    data: object

    @classmethod
    def of(cls, data: object) -> "DataText":
        text = cls(as_text(data))
        text.data = data
        return text


@frozen(eq=False)
class Option:
    """A setting that players choose before the game, as text or as a Python value.

    `read` turns text into an immutable value or raises `Unreadable`, and `write` turns the value
    back. `default` is text too; with None the value is None unless one is given. `values` says in
    a few words what it takes. With `seats`, the name of a seat is also a value.

    `from_file` lets the command line take a file, which it turns into the option's text. Records
    hold the option when it was `given`, `always` or `never`. `from_data` turns what `to_data` makes
    of the value into the option's text, where that data is not simply a list of what is typed.
    `earlier_defaults` such as `{2: "no"}` give the default up to that revision of its owner.

    With `content`, a class that house rules add, `read` is also given what they have added of it.
    Its `from_file` should then use `referee.tables.option_text`.

    `skips` names an opening phase that this option takes the place of, with any others that name
    it. `referee play` then offers to take those options, or to play the phase for a person.
    """

    name: str
    text: str
    default: str | None
    read: Callable[..., Any]
    write: Callable[[Any], str] = field(default=as_text, kw_only=True)
    values: str = field(default="text", kw_only=True)
    seats: bool = field(default=False, kw_only=True)
    from_file: Callable[[Path], str] | None = field(default=None, kw_only=True)
    from_data: Callable[[Any], str] | None = field(default=None, kw_only=True)
    recorded: Literal["given", "always", "never"] = field(default="given", kw_only=True)
    earlier_defaults: Mapping[int, str] = field(factory=dict, kw_only=True, eq=False)
    skips: str | None = field(default=None, kw_only=True)
    content: type | None = field(default=None, kw_only=True)

    @classmethod
    def number(cls, name: str, text: str, default: int, least: int, most: int) -> "Option":
        """An option that is a whole number from `least` to `most`."""

        def read(typed: str) -> int:
            typed = tidy(typed)
            if not (typed.isascii() and typed.removeprefix("-").isdigit()):
                raise Unreadable(
                    "expected a whole number, not {got:quoted}", code="expected-number", got=typed
                )
            if len(typed) > 18 or not least <= int(typed) <= most:
                raise Unreadable(
                    "{got:quoted} is past the limit: it takes {least} to {most}",
                    code="out-of-range",
                    got=typed,
                    least=least,
                    most=most,
                )
            return int(typed)

        return cls(name, text, str(default), read, values=f"{least} to {most}")

    @classmethod
    def yes_no(cls, name: str, text: str, default: bool) -> "Option":
        """An option that is on or off."""

        def read(typed: str) -> bool:
            if fold(typed) not in _YES_NO:
                raise Unreadable(
                    "expected yes or no, not {got:quoted}", code="expected-yes-or-no", got=typed
                )
            return _YES_NO[fold(typed)]

        return cls(name, text, as_text(default), read, values="yes, no")

    @classmethod
    def one_of(
        cls, name: str, text: str, default: str | None, words: Iterable[str], seats: bool = False
    ) -> "Option":
        """An option that is one of some words or, with `seats`, a seat."""
        known = {fold(word): word for word in words}

        def read(typed: str) -> str:
            if fold(typed) not in known:
                raise Unreadable(Fault.unknown("value", typed, known.values()))
            return known[fold(typed)]

        values = ", ".join([*known.values(), *(["a seat"] if seats else [])])
        return cls(name, text, default, read, values=values, seats=seats)
