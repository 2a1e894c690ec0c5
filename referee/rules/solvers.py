"""How a game proposes hidden set-ups for a record that leaves them out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self

from attrs import frozen

from referee.audit.peeking import foreign_reactions, has_foreign_code, reads_private
from referee.errors import RefereeError, Unreadable
from referee.hidden import State
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, Interruption
from referee.rules.view import AnyView
from referee.turns import TABLE

if TYPE_CHECKING:
    from referee.rulebook.rulebook import Rulebook

BUDGET = 10_000_000
"""The steps that a search may take by default, which is at most a few seconds' work."""

_TRIAL_STEPS = 200
_MOST_STATES = 10_000

Proposal = tuple[Action, ...]


class Undecided(RefereeError):
    """A search that can neither find what it looks for nor rule it out. It says why."""


class _Spent(Undecided):
    pass


class Budget:
    """The steps `left` to a search. A step is about one operation on a set of candidates."""

    def __init__(self, steps: int | None = None) -> None:
        if steps is not None and (type(steps) is not int or steps < 1):
            raise Unreadable(f"a budget is a whole number of steps, 1 or more, not {steps!r}")
        self.left = self._steps = BUDGET if steps is None else steps
        self._floor = 0

    def spend(self, steps: int) -> None:
        """Count some steps, and raise `Undecided` if there were not so many left."""
        self.left -= steps
        if self.left < self._floor:
            raise _Spent(f"the search ran out of its budget of {self._steps:,} steps")

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        """Leave the block quietly once it has spent so many steps."""
        floor, self._floor = self._floor, max(self._floor, self.left - steps)
        try:
            yield
        except _Spent:
            if self.left < floor:
                raise
        finally:
            self._floor = floor


class _NoChance:
    def _decide(self, request: ChanceRequest, nth: int, own: int) -> None:
        return None


class _Played(Protocol):
    _book: "Rulebook"


class Case:
    """One seat's missing set-up, with the means to try candidates under the active rules.

    `view` is the seat's before it sets up. `told` holds each action that its set-up answered,
    with the claim. `foreign` says whether code from outside the game's plugin is in force.
    """

    def __init__(
        self,
        book: "Rulebook",
        state: State,
        seat: str,
        told: Sequence[tuple[Action, Any]],
        budget: Budget,
    ) -> None:
        self.view: AnyView = book.view(state, seat)
        self.told, self.budget, self.foreign = tuple(told), budget, has_foreign_code(book)
        self._book = book
        self._states: dict[Proposal, State] = {(): state}
        # A reaction may pass on what it saw, so that a check knows it without looking.
        self._relayed = bool(foreign_reactions(book))

    @classmethod
    def of(
        cls, match: _Played, seat: str, told: Sequence[tuple[Action, Any]], budget: Budget
    ) -> Self:
        """A case under a match's rules. It holds nothing of the match's play, so no secret."""
        book = match._book
        return cls(book, _run(book, book.first, TABLE, None), seat, told, budget)

    def enforces(self, rule: str) -> bool:
        """Whether a rule of the game's plugin, by its full id, is in force as it was written."""
        parts = self._book.active
        return rule in parts.rules and parts.plugins[rule] == parts.plugin

    def refuses(self, earlier: Proposal, action: Action) -> Literal["here", "always"] | None:
        """Whether the rules refuse an action after some earlier ones, which must be legal.

        It is `always` if a rule did so without looking at the earlier ones.
        """
        self.budget.spend(_TRIAL_STEPS + len(earlier))
        book, state = self._book, self._after(earlier)
        broken = book.judge(book.view(state, self.view.seat), action).violations
        if not broken:
            return None
        blind = (not reads_private(book, state, self.view.seat, v.rule, action) for v in broken)
        return "always" if not self._relayed and any(blind) else "here"

    def _after(self, actions: Proposal) -> State:
        states, known = self._states, len(actions)
        if len(states) > _MOST_STATES:
            states = self._states = {(): states[()]}
        while (state := states.get(actions[:known])) is None:
            known -= 1
        for place in range(known, len(actions)):
            self.budget.spend(_TRIAL_STEPS)
            state = _run(self._book, state, self.view.seat, actions[place])
            states[actions[: place + 1]] = state
        return state


def _run(book: "Rulebook", state: State, seat: str, action: Action | None) -> State:
    try:
        return book.run(state, seat, action, ChanceFeed(_NoChance()))[0]
    except Interruption:
        raise Undecided("setting up takes chance, which cannot be searched") from None


class Search(Protocol):
    """The search for one seat's set-up. Any of its methods may raise `Undecided`."""

    def fit(self, answers: int) -> Proposal | None:
        """A legal set-up that gives the first so many answers; None only if there is none."""

    def others(self, answers: int, horizon: int, every: bool) -> Iterator[Proposal]:
        """Such set-ups, one for each way in which the rules could tell them apart.

        Only what happens in the first `horizon` answers counts. With `every`, a foreign rule
        looks at the set-up itself, so all are wanted. It may end only when there is no other.
        """

    def explain(self, answers: int) -> tuple[Sequence[int], str]:
        """Why nothing gives so many answers: the places of a few in `told`, and a sentence."""


@frozen(kw_only=True)
class Solver:
    """Lets a record say `stand_in` where a seat's secret set-up was never written down.

    Each proposal is verified by an ordinary replay, so a solver cannot make a record pass.

    stand_in: an action whose verb is always refused, through `not_now`, so that no match takes it.
    what: the word for a set-up in messages, such as `fleet`.
    misplaced: `function(view)` that returns why the stand-in may not stand here, or None.
    answerer: `function(setup, seat, action)` that returns the seat whose set-up decides the answer
        to an action, or None.
    search: `function(case)` that returns a `Search`.
    """

    stand_in: type[Action]
    what: str
    misplaced: Callable[[Any], str | None]
    answerer: Callable[[Any, str, Any], str | None]
    search: Callable[[Case], Search]
