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
        ask: Any = update_wrapper(_asker(asked), default, ("__name__", "__doc__"), ())
        ask.__signature__ = asked.signature
        setattr(ask, kind, asked)
        return cast(Callable[P, R], ask)

    return publish


def _asker(asked: Published) -> Callable[..., Any]:
    """A function that asks the rulebook of the view that it is given.

    A step asks many questions, and a call with `*` and `**` costs three times as much. So where it
    can be, the function is compiled with the question's own parameters.
    """
    parameters = asked.signature.parameters.values()
    own = ", ".join(p.name for p in parameters)
    if not own or any(
        p.kind != p.POSITIONAL_OR_KEYWORD or p.default is not p.empty for p in parameters
    ):
        own = "view, *details, **named"
    view = own.partition(",")[0]
    ask: Callable[..., Any] = eval(f"lambda {own}: {view}.setup._answers[{asked.key!r}]({own})")
    return ask
