"""Named questions: the points at which house rules bend a game without replacing its checks."""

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
        def ask(view: Any, *details: Any) -> Any:
            return view.setup._answers[name](view, *details)

        ask.__doc__, ask.__name__ = default.__doc__, default.__name__
        ask.question = Question(name, default)  # type: ignore[attr-defined]
        return cast(Callable[P, R], ask)

    return publish


def adjusted(earlier: Callable[..., Any], adjust: Callable[..., Any]) -> Callable[..., Any]:
    def answer(*arguments: Any) -> Any:
        return adjust(earlier(*arguments), *arguments)

    return answer
