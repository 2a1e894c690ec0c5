"""The answer to each of a game's questions, with the house rules' adjustments laid over it."""

from collections.abc import Callable, Iterable
from types import UnionType
from typing import Any, Union, get_args, get_origin

from referee.discovery.loading import crash
from referee.errors import PluginError, crashes
from referee.rulebook.active import ActiveRules, Owned
from referee.rules.questions import Question
from referee.text import listing


def answers_under(active: ActiveRules) -> dict[str, Callable[..., Any]]:
    answers = {name: question.default for name, question in active.questions.items()}
    for name, question in active.questions.items():
        if adjustments := [each for asked, each in active.adjustments if asked == name]:
            answers[name] = _adjusted(question, adjustments)
    return answers


def _adjusted(question: Question, adjustments: Iterable[Owned]) -> Callable[..., Any]:
    """A crash in an adjustment, or a wrong kind of answer from it, is its house rule's fault."""
    kinds, arity = _kinds(question), len(question.signature.parameters)

    def adjusted(*details: Any, **named: Any) -> Any:
        if named or len(details) != arity:
            # An adjustment gets every argument, and may call them by other names.
            bound = question.signature.bind(*details, **named)
            bound.apply_defaults()
            details, named = bound.args, bound.kwargs
        answer = question.default(*details, **named)
        for each in adjustments:
            try:
                answer = each.run(answer, *details, **named)
            except crashes() as error:
                raise crash(each.plugin, error, each.what) from error
            if not isinstance(answer, kinds):
                wanted = listing((k.__name__.replace("NoneType", "None") for k in kinds), "or")
                problem = f"it must return the new answer, of type {wanted}, not {answer!r:.80}"
                raise PluginError(each.plugin, problem, each.what)
        return answer

    return adjusted


def _kinds(question: Question) -> tuple[type, ...]:
    """The classes that an answer may have, as far as the question's annotation says."""
    hint = question.signature.return_annotation
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = tuple(get_origin(option) or option for option in options)
    known = hint not in (question.signature.empty, Any) and all(isinstance(k, type) for k in kinds)
    return (*kinds, *([list] if tuple in kinds else [])) if known else (object,)
