"""Tries a solver's candidates for one seat's set-up, under all the rules in force."""

from referee.audit.foreign import foreign_code, secret_actions_judged
from referee.audit.peeking import reads_private
from referee.budget import Budget, Undecided
from referee.hidden import State
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Played, run_step
from referee.rules.actions import Action
from referee.rules.chance import NO_CHANCE
from referee.rules.solvers import Proposal, Refusal

_TRIAL_STEPS = 200
# A state grows with the actions that led to it, so those are counted.
_MOST_ACTIONS_KEPT = 150_000
_ACTIONS_A_STATE = 10


class SetUpTrials:
    def __init__(self, book: Rulebook, state: State, seat: str) -> None:
        code = foreign_code(book)
        self.view, self.foreign = book.view(state, seat), bool(code)
        judged = (secret_actions_judged(book, function) for function, _ in code)
        self.foreign_in_play = not all(secret and all(secret) for secret in judged)
        self._book, self._seat = book, seat
        self._states: dict[Proposal, State] = {(): state}
        self._actions_kept = 0
        # A reaction may pass on what it saw, so that a check knows it without looking.
        self._relayed = any(
            acts and function.what not in book.active.verbs for function, acts in code
        )

    def refuses(self, earlier: Proposal, action: Action, budget: Budget) -> Refusal | None:
        budget.spend(_TRIAL_STEPS + len(earlier))
        book, state = self._book, self._state_after(earlier, budget)
        broken = book.judge(book.view(state, self._seat), action).violations
        if not broken:
            return None
        blind = (not reads_private(book, state, self._seat, v.rule, action) for v in broken)
        return "always" if not self._relayed and any(blind) else "here"

    def _state_after(self, actions: Proposal, budget: Budget) -> State:
        states, known = self._states, len(actions)
        if self._actions_kept > _MOST_ACTIONS_KEPT:
            self._actions_kept = 0
            states = self._states = {(): states[()]}
        while (state := states.get(actions[:known])) is None:
            known -= 1
        for place in range(known, len(actions)):
            budget.spend(_TRIAL_STEPS)
            state = _after(self._book, state, self._seat, actions[place])
            states[actions[: place + 1]] = state
            self._actions_kept += place + 1 + _ACTIONS_A_STATE
        return state


def _after(book: Rulebook, state: State, seat: str, action: Action | None) -> State:
    result = run_step(book, state, seat, action, NO_CHANCE, judged=True)
    if isinstance(result, Crashed):
        raise result.error
    if not isinstance(result, Played):
        raise Undecided("setting up takes chance, which cannot be searched")
    return result.state
