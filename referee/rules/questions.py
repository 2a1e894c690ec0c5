"""Named questions and operations: the points at which house rules bend a game."""

import inspect
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, ParamSpec, TypeVar, cast

from attrs import frozen

from referee.faults import signature_of

P = ParamSpec("P")
R = TypeVar("R")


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
        asked = Published(key, name, default, signature_of(default))
        ask = update_wrapper(_wrapper(key, asked.signature), default)
        setattr(ask, kind, asked)
        return cast(Callable[P, R], ask)

    return publish


def _wrapper(key: str, signature: inspect.Signature) -> Callable[..., Any]:
    """A function that asks the rulebook of the view that it is given.

    A step makes a dozen such calls, and one with `*` costs three times as much as one without.
    """

    def about_a_seat(view: Any, seat: str) -> Any:
        return view.setup._answers[key](view, seat)

    def about_anything(view: Any, /, *details: Any, **named: Any) -> Any:
        answer = view.setup._answers[key]
        if len(details) == 1 and not named:
            return answer(view, details[0])
        if len(details) == 2 and not named:
            return answer(view, details[0], details[1])
        return answer(view, *details, **named)

    needed = [each.name for each in signature.parameters.values() if each.default is each.empty]
    return about_a_seat if needed == [*signature.parameters] == ["view", "seat"] else about_anything
