"""What is wrong, as a code and facts. The sentence is made from them, last."""

import inspect
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import partial
from string import Formatter
from typing import Any, TypeAlias, TypeVar

from attrs import frozen

from referee import text

F = TypeVar("F", bound=Callable[..., Any])

Sentence: TypeAlias = str | Callable[..., str]
"""A template with a blank for each fact, or a function that takes the facts by name."""


class Fault:
    """What is wrong: a `code` that never changes, and the `facts` that its sentence mentions.

    A rule declares the sentence for each of its codes with `says`. The fact `cells` holds the cells
    at fault. Facts are handed on as JSON-ready data: a cell, a ship or a card by its name.
    """

    __slots__ = ("_given", "code", "sentence")

    def __init__(self, code: str, sentence: Sentence | None = None, /, **facts: object) -> None:
        self.code, self.sentence, self._given = code, sentence, facts

    @classmethod
    def unknown(cls, what: str, word: str, known: Iterable[object]) -> "Fault":
        """The fault `unknown-WHAT`, with the facts `what`, `word`, `known` and the best `guess`."""
        names = list(map(str, known))
        facts = {"what": what, "word": word, "known": names, "guess": text.nearest(word, names)}
        return cls(f"unknown-{what.replace(' ', '-')}", unknown_sentence, **facts)

    @property
    def facts(self) -> dict[str, Any]:
        """The facts as JSON-ready data. `cells` is always a list."""
        facts = self._given = {name: _plain(value) for name, value in self._given.items()}
        if not isinstance(cells := facts.get("cells", []), list):
            facts["cells"] = [] if cells is None else [cells]
        return dict(facts)

    def within(self, sentence: str, /, **facts: object) -> "Fault":
        """The same fault with more facts, in a longer sentence whose `{}` stands for its own."""
        inner, more = str(self), Fault(self.code, **facts).facts
        whole = _TEMPLATES.format(sentence, inner, **more)
        return Fault(self.code, lambda **_: whole, **(more | self.facts))

    def __str__(self) -> str:
        return self.code if self.sentence is None else worded(self.sentence, self.facts)

    def __repr__(self) -> str:
        return f"Fault({self.code!r}, **{self.facts!r})"


def unknown_sentence(what: str, word: str, known: list[str], guess: str | None) -> str:
    return text.unknown_with(guess, what, word, known)


def _plain(value: object) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"a fact is {value}, which JSON cannot hold; use None or a number")
        return float(value)
    if isinstance(value, Enum):
        return _plain(value.value)
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(item) for key, item in value.items()}
    # A cell is a tuple too, but one with a name.
    if isinstance(value, str | tuple) and type(value) is not tuple:
        return str(value)
    if isinstance(value, set | frozenset):
        value = _in_order(value)
    return list(map(_plain, value)) if isinstance(value, Iterable) else str(value)


def _in_order(items: Iterable[Any]) -> list[Any]:
    """The same in every process, and with 2 before 10 and A2 before A10."""
    by_name = sorted(items, key=lambda item: str(_plain(item)))
    try:
        return sorted(by_name)
    except TypeError:
        return by_name


_SPECS: dict[str, Callable[[str], str]] = {
    "or": str,
    "quoted": text.shown,
    "'s": text.possessive,
    "a": text.one,
    "the": text.called,
}


class _Templates(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if spec.startswith("count "):
            return text.count(_size(value), *spec.removeprefix("count ").split("/"))
        if spec == "counts":
            return (
                text.listing(text.count(number, name) for name, number in value.items()) or "none"
            )
        if spec.startswith("else "):
            return self.format_field(value or spec.removeprefix("else "), "")
        if "/" in spec:
            return spec.split("/")[bool(_size(value) != 1)]
        if isinstance(value, list):
            each = "" if spec == "or" else spec
            items = (self.format_field(item, each) for item in value)
            return text.listing(items, "or" if spec == "or" else "and")
        return _SPECS[spec](str(value)) if spec in _SPECS else format(value, spec)


def _size(value: Any) -> Any:
    """A number is itself, and a name is one thing."""
    if isinstance(value, int | float):
        return value
    return 1 if isinstance(value, str) else len(value)


_TEMPLATES = _Templates()


def worded(sentence: Sentence, facts: Mapping[str, Any]) -> str:
    return (
        _TEMPLATES.vformat(sentence, (), facts) if isinstance(sentence, str) else sentence(**facts)
    )


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Python 3.14 would evaluate the annotations, and fail on a name that only a checker knows."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


@frozen(eq=False, repr=False)
class Wording:
    """The sentence for one code, and any `more` facts than those that it names."""

    sentence: Sentence
    more: tuple[str, ...]

    @classmethod
    def of(cls, sentence: Sentence, *more: str) -> "Wording":
        if more and not isinstance(sentence, str):
            taken = _named_in(sentence)
            if len(taken) == len(signature_of(sentence).parameters):
                return cls(partial(_with_only, sentence, taken), (*taken, *more))
        return cls(sentence, more)

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*_named_in(self.sentence), *self.more]))


def _named_in(sentence: Sentence) -> list[str]:
    if isinstance(sentence, str):
        return list(_blanks(sentence))
    parameters = signature_of(sentence).parameters.values()
    return [each.name for each in parameters if each.kind is not each.VAR_KEYWORD]


def _blanks(template: str) -> Iterator[str]:
    for _, name, spec, _ in _TEMPLATES.parse(template):
        if name:
            yield name.partition("[")[0]
            yield from _blanks(spec or "")


def _with_only(sentence: Callable[..., str], taken: list[str], /, **facts: object) -> str:
    return sentence(**{name: facts[name] for name in taken if name in facts})


def says(code: str, sentence: Sentence | None = None, *facts: str) -> Callable[[F], F]:
    """Put above a rule's function, it declares a `Fault` that this returns, and words it.

    `sentence` has a blank for each fact: `{cells}` lists them and `{cells:or}` with "or",
    `{cells:is/are}` goes by their number, `{due:count shot}` is `1 shot` or `2 shots`, `{seat:'s}`
    is possessive, and `{word:quoted}` is for what a user typed. `{ship:a}` and `{ship:the}` have an
    article, `{hand:counts}` words a mapping as `2 aces and 1 king`, and `{cells:else port}` says
    "port" if there are none. It may instead be a function that takes the facts. A code from
    `Fault.unknown` needs none. `facts` names any that it leaves out.
    """
    if sentence is None and not code.startswith("unknown-"):
        raise TypeError(f"says() needs a sentence for {code}")

    def declare(function: F) -> F:
        # Decorators apply from the bottom up.
        declared = {code: Wording.of(sentence or unknown_sentence, *facts), **wordings_of(function)}
        function.wordings = declared  # type: ignore[attr-defined]
        return function

    return declare


def wordings_of(function: object) -> Mapping[str, Wording]:
    """What a function declares with `says`, by code. A `partial` has those of its function."""
    return getattr(function, "wordings", None) or getattr(
        getattr(function, "func", None), "wordings", {}
    )
