"""What follows each act of a house rule that the game knows nothing of."""

from collections.abc import Callable
from typing import Any

from referee.hidden import NOBODY, NOTHING, State
from referee.rulebook.active import ActiveRules
from referee.rulebook.moments import Owned
from referee.rules.step import Step, set_note, state_of


def watched(active: ActiveRules, function: Owned, acts: bool) -> Callable[..., Any]:
    """The function, and after it the game's `settle` and a note if it has changed a secret."""
    settle = active.game.settle

    def run(*given: Any, **named: Any) -> Any:
        step = next(each for each in given if isinstance(each, Step))
        before = state_of(step)
        result = function.run(*given, **named)
        if settle is not None:
            Owned(settle, active.plugin, "settling").call(step, before)
        after = state_of(step)
        if active.game.sampler and (after.private, after.secret) != (before.private, before.secret):
            set_note(step, NOBODY, _key(function.owner), True)
        return result

    return run if acts and active.is_foreign(function.plugin) else function.run


def has_changed_a_secret(rule: str, state: State) -> bool:
    """Whether a stranger's house rule has, which the game's sampler cannot allow for."""
    return _key(rule) in state.notes.get(NOBODY, NOTHING)


def _key(rule: str) -> str:
    return f"core/secrets changed by {rule}"
