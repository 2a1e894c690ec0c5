"""Named questions: the points at which house rules bend a game without replacing its checks."""

import inspect
from collections.abc import Callable
from types import UnionType
from typing import Any, NoReturn, ParamSpec, TypeVar, Union, cast, get_args, get_origin

from attrs import frozen

from referee.errors import PluginError
from referee.text import listing

P = ParamSpec("P")
R = TypeVar("R")

Author = tuple[str, str]
"""A plugin, and the part of it that is meant."""


@frozen(eq=False, repr=False)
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
    question: Question, earlier: Callable[..., Any], adjust: Callable[..., Any], author: Author
) -> Callable[..., Any]:
    """The earlier answer, as a house rule adjusts it. A wrong kind of answer is its fault."""
    kinds = _kinds(question)

    def refuse(answer: object) -> NoReturn:
        wanted = listing((kind.__name__.replace("NoneType", "None") for kind in kinds), "or")
        problem = f"it must return the new answer, of type {wanted}, not {answer!r:.80}"
        raise PluginError(author[0], problem, author[1])

    def any_number(*details: Any) -> Any:
        answer = adjust(earlier(*details), *details)
        return answer if isinstance(answer, kinds) else refuse(answer)

    def one(view: Any, a: Any) -> Any:
        answer = adjust(earlier(view, a), view, a)
        return answer if isinstance(answer, kinds) else refuse(answer)

    def two(view: Any, a: Any, b: Any) -> Any:
        answer = adjust(earlier(view, a, b), view, a, b)
        return answer if isinstance(answer, kinds) else refuse(answer)

    return cast(Callable[..., Any], {2: one, 3: two}.get(_arity(question.default), any_number))


def _kinds(question: Question) -> tuple[type, ...]:
    """The classes that an answer may have, as far as the question's annotation says."""
    hint = inspect.signature(question.default).return_annotation
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = tuple(get_origin(option) or option for option in options)
    known = hint not in (inspect.Signature.empty, Any) and all(isinstance(k, type) for k in kinds)
    return (*kinds, *([list] if tuple in kinds else [])) if known else (object,)


def _arity(function: Callable[..., Any]) -> int:
    """1 to 3 for so many plain parameters, or else 0. A call with `*` costs three times as much."""
    parameters = inspect.signature(function).parameters.values()
    plain = all(p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters)
    return len(parameters) if plain and len(parameters) <= 3 else 0
