"""What each of a game's questions and operations comes to under the house rules."""

from collections.abc import Callable, Sequence
from types import UnionType
from typing import Any, Union, get_args, get_origin

from referee.discovery.loading import crash
from referee.errors import PluginError, crashes
from referee.rulebook.active import ActiveRules
from referee.rulebook.moments import Owned, credit
from referee.rulebook.order import OPERATIONS, by_hand
from referee.rules.questions import Published
from referee.rules.step import interject
from referee.text import listing


def answers_under(active: ActiveRules) -> dict[str, Callable[..., Any]]:
    moments = active.moments
    answers: dict[str, Callable[..., Any]] = {each.operation.key: by_hand for each in OPERATIONS}  # type: ignore[attr-defined]
    for asked in moments.questions.values():
        adjustments = [each for each in moments.at["adjusts"] if each.target is asked]
        usual = active.as_the_games(asked.default)
        answers[asked.key] = _adjusted(asked, usual, adjustments) if adjustments else usual
    for asked in moments.operations.values():
        usual = active.as_the_games(asked.default)
        if stand_ins := [each for each in moments.at["instead"] if each.target is asked]:
            usual = Owned(usual, active.plugin, asked.name).call
        for each in reversed(stand_ins):
            usual = _instead(asked, each, usual)
        is_skipped = stand_ins and asked.name == "end-turn"
        answers[asked.key] = _unless_overruled(usual) if is_skipped else usual
    return answers


def _unless_overruled(end_turn: Callable[..., Any]) -> Callable[..., Any]:
    """The turn that the caller means to end is over, if a house rule has given another since."""
    return lambda step, *given, **named: None if step.overruled else end_turn(step, *given, **named)


def _instead(asked: Published, stand_in: Owned, usual: Callable[..., Any]) -> Callable[..., Any]:
    kinds = _kinds(asked)

    def instead(*details: Any, **named: Any) -> Any:
        bound = _bound(asked, details, named)
        result = interject(bound.args[0], stand_in.call, usual, *bound.args, **bound.kwargs)
        credit(bound.args[0], stand_in.id)
        if not isinstance(result, kinds):
            raise _wrong_kind(stand_in, "what the operation does", kinds, result)
        return result

    return instead


def _bound(asked: Published, details: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """A house rule gets every argument, and may call them by other names."""
    bound = asked.signature.bind(*details, **named)
    bound.apply_defaults()
    return bound


def _wrong_kind(function: Owned, what: str, kinds: tuple[type, ...], got: object) -> PluginError:
    wanted = listing((kind.__name__.replace("NoneType", "None") for kind in kinds), "or")
    problem = f"it must return {what}, of type {wanted}, not {got!r:.80}"
    return PluginError(function.plugin, problem, function.what)


def _adjusted(
    question: Published, usual: Callable[..., Any], adjustments: Sequence[Owned]
) -> Callable[..., Any]:
    """A crash in an adjustment, or a wrong kind of answer from it, is its house rule's fault."""
    kinds, arity = _kinds(question), len(question.signature.parameters)

    def adjusted(*details: Any, **named: Any) -> Any:
        if named or len(details) != arity:
            bound = _bound(question, details, named)
            details, named = bound.args, bound.kwargs
        answer = usual(*details, **named)
        for each in adjustments:
            try:
                answer = each.run(answer, *details, **named)
            except crashes() as error:
                raise crash(each.plugin, error, each.what) from error
            if not isinstance(answer, kinds):
                raise _wrong_kind(each, "the new answer", kinds, answer)
        return answer

    return adjusted


def _kinds(question: Published) -> tuple[type, ...]:
    """The classes that an answer may have, as far as the question's annotation says."""
    hint = question.signature.return_annotation
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = tuple(get_origin(option) or option for option in options)
    known = hint not in (question.signature.empty, Any) and all(isinstance(k, type) for k in kinds)
    return (*kinds, *([list] if tuple in kinds else [])) if known else (object,)
