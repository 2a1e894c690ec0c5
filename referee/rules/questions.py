"""Named questions and operations: the points at which house rules bend a game."""

import inspect
from collections.abc import Callable, Mapping
from functools import update_wrapper
from threading import Lock
from types import CodeType, FunctionType
from typing import Any, ParamSpec, TypeVar, cast

from attrs import frozen

from referee.faults import signature_of

P = ParamSpec("P")
R = TypeVar("R")

_UNLIKE_AN_ASKER = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


@frozen(eq=False, repr=False)
class Published:
    """A question or an operation. The rulebook holds what it comes to under its `key`."""

    key: str
    name: str
    default: Callable[..., Any]
    signature: inspect.Signature

    @property
    def is_plain(self) -> bool:
        """Whether it has parameters, and each must be given and can be given by its place."""
        own = self.signature.parameters.values()
        return bool(own) and all(
            p.kind == p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in own
        )


class Switchboard:
    """Lets a question be a plain call, for as long as no rulebook has another answer to it.

    A step asks many, and going by way of the rulebook doubles the cost of each. So the function
    that a game calls starts as a copy of the default. The first rulebook that answers otherwise
    gives it, for good, the code that asks the rulebook. That is right under any rules.
    """

    def __init__(self) -> None:
        self._direct: dict[str, list[tuple[Published, FunctionType, CodeType]]] = {}
        self._answered: set[str] = set()
        self._lock = Lock()

    def connect(self, asked: Published) -> Callable[..., Any]:
        """The function for the game to call."""
        default = asked.default
        if not asked.is_plain or type(default) is not FunctionType:
            return _asker(asked)
        if default.__closure__ or default.__code__.co_flags & _UNLIKE_AN_ASKER:
            return _asker(asked)
        with self._lock:
            if asked.key in self._answered:
                return _asker(asked)
            direct = FunctionType(default.__code__, default.__globals__)
            self._direct.setdefault(asked.key, []).append((asked, direct, default.__code__))
            return direct

    def allow_for(self, answers: Mapping[str, Callable[..., Any]]) -> None:
        with self._lock:
            self._answered.update(answers)
            for key, answer in answers.items():
                for asked, direct, own in self._direct.get(key, ()):
                    if answer is not asked.default and direct.__code__ is own:
                        direct.__code__ = _asker(asked).__code__


SWITCHBOARD = Switchboard()


def question(name: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Publish `function(view, ...)` as a question. Its docstring says what is asked.

    Calling the function then gives its answer as the house rules have adjusted it. List it in the
    game's `questions`.
    """
    return _publisher("question", name, name)


def operation(name: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Publish `function(step, ...)` as an operation: a named change that keeps the state whole.

    The game's effects and house rules both call it, and a house rule may act `instead` of it. Its
    docstring says what it does. List it in the game's `operations`.
    """
    return _publisher("operation", f"operation {name}", name)


def _publisher(kind: str, key: str, name: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    def publish(default: Callable[P, R]) -> Callable[P, R]:
        asked = Published(key, name, default, signature_of(default))
        asker = SWITCHBOARD.connect(asked)
        ask: Any = update_wrapper(asker, default, ("__name__", "__doc__"), ())
        ask.__signature__ = asked.signature
        setattr(ask, kind, asked)
        return cast(Callable[P, R], ask)

    return publish


def _asker(asked: Published) -> Callable[..., Any]:
    """A function that asks the rulebook of the view that it is given.

    A call with `*` and `**` costs three times as much. So where it can be, the function is
    compiled with the question's own parameters.
    """
    own = ", ".join(asked.signature.parameters) if asked.is_plain else "view, *details, **named"
    view = own.partition(",")[0]
    ask: Callable[..., Any] = eval(f"lambda {own}: {view}.setup._answers[{asked.key!r}]({own})")
    return ask
