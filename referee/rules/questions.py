"""Named questions: the points at which house rules bend a game without replacing its checks."""

import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from attrs import frozen

P = ParamSpec("P")
R = TypeVar("R")


@frozen
class Question:
    name: str
    default: Callable[..., Any]


def question(name: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Publish `function(view, ...)` as a question. Its docstring says what is asked.

    Calling the function then gives its answer as the house rules have adjusted it. List it in the
    game's `questions`.
    """

    def publish(default: Callable[P, R]) -> Callable[P, R]:
        asks: list[Any] = [
            lambda view, *details: view.setup._answers[name](view, *details),
            lambda view: view.setup._answers[name](view),
            lambda view, a: view.setup._answers[name](view, a),
            lambda view, a, b: view.setup._answers[name](view, a, b),
        ]
        ask = asks[_arity(default)]
        ask.__doc__, ask.__name__ = default.__doc__, default.__name__
        ask.question = Question(name, default)
        return cast(Callable[P, R], ask)

    return publish


def adjusted(
    question: Question, earlier: Callable[..., Any], adjust: Callable[..., Any]
) -> Callable[..., Any]:
    answers: list[Any] = [
        lambda *details: adjust(earlier(*details), *details),
        lambda view: adjust(earlier(view), view),
        lambda view, a: adjust(earlier(view, a), view, a),
        lambda view, a, b: adjust(earlier(view, a, b), view, a, b),
    ]
    return cast(Callable[..., Any], answers[_arity(question.default)])


def _arity(function: Callable[..., Any]) -> int:
    """1 to 3 for so many plain parameters, or else 0. A call with `*` costs three times as much."""
    parameters = inspect.signature(function).parameters.values()
    plain = all(p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters)
    return len(parameters) if plain and len(parameters) <= 3 else 0
