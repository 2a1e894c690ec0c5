"""Named questions and operations: the points at which house rules bend a game."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from attrs import frozen

from referee.faults import signature_of

P = ParamSpec("P")
R = TypeVar("R")


class _Absent:
    """Stands for an argument that is not given. A class stays itself when it is pickled."""


@frozen(eq=False, repr=False)
class Published:
    """A question or an operation. The rulebook holds what it comes to under its `key`."""

    key: str
    name: str
    default: Callable[..., Any]
    signature: inspect.Signature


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
        @wraps(default)
        def ask(
            view: Any, one: Any = _Absent, two: Any = _Absent, /, *more: Any, **named: Any
        ) -> Any:
            answer = view.setup._answers[key]
            # A step asks a dozen, and a call with `*` costs three times as much.
            if one is _Absent or more or named:
                given = [each for each in (one, two) if each is not _Absent]
                return answer(view, *given, *more, **named)
            if two is _Absent:
                return answer(view, one)
            return answer(view, one, two)

        setattr(ask, kind, Published(key, name, default, signature_of(default)))
        return cast(Callable[P, R], ask)

    return publish
