"""What follows each act of a house rule that the game knows nothing of."""

from collections.abc import Callable
from typing import Any

from referee.rulebook.active import ActiveRules
from referee.rulebook.moments import Owned
from referee.rules.step import Step, state_of


def watched(active: ActiveRules, function: Owned, acts: bool) -> Callable[..., Any]:
    """The function, and after it the game's `settle`."""
    settle = active.game.settle
    if settle is None or not acts or not active.is_foreign(function.plugin):
        return function.run

    def run(*given: Any, **named: Any) -> Any:
        step = next(each for each in given if isinstance(each, Step))
        before = state_of(step)
        result = function.run(*given, **named)
        Owned(settle, active.plugin, "settling").call(step, before)
        return result

    run.__dict__["alone"] = function.run
    return run


def alone(function: Owned) -> Callable[..., Any]:
    """The house rule's own function, without what follows it."""
    return getattr(function.run, "alone", function.run)
