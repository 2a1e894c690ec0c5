"""How a game proposes hidden set-ups for a record that leaves them out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal, Protocol, Self

from attrs import frozen

from referee.budget import Budget
from referee.faults import Fault
from referee.rules.actions import Action
from referee.rules.view import AnyView

Proposal = tuple[Action, ...]
Refusal = Literal["here", "always"]


class Trials(Protocol):
    """Tries one seat's set-ups under a rulebook. `referee.audit` supplies it."""

    view: AnyView
    foreign: bool
    foreign_in_play: bool

    def refuses(self, earlier: Proposal, action: Action, budget: Budget) -> Refusal | None: ...


class _HasTrials(Protocol):
    def _trials(self, seat: str) -> Trials: ...


class Case:
    """One seat's missing set-up, with the means to try candidates under the active rules.

    `view` is the seat's before it sets up. `told` holds each action that its set-up answered,
    with the claim. `foreign` says whether code is in force that the solver does not allow for, and
    `foreign_in_play` whether any of that does more than judge set-ups.
    """

    def __init__(self, trials: Trials, told: Sequence[tuple[Action, Any]], budget: Budget) -> None:
        self.view, self.foreign = trials.view, trials.foreign
        self.foreign_in_play = trials.foreign_in_play
        self.told, self.budget = tuple(told), budget
        self._trials = trials

    @classmethod
    def of(
        cls, match: _HasTrials, seat: str, told: Sequence[tuple[Action, Any]], budget: Budget
    ) -> Self:
        """A case under a match's rules. It holds nothing of the match's play, so no secret."""
        return cls(match._trials(seat), told, budget)

    def enforces(self, rule: str) -> bool:
        """Whether a rule, by its full id, is in force as it was written."""
        return self.view.setup.enforces(rule)

    def refuses(self, earlier: Proposal, action: Action) -> Refusal | None:
        """Whether the rules refuse an action after some earlier ones, which must be legal.

        It is `always` if a rule did so without looking at the earlier ones, and else `here`.
        """
        return self._trials.refuses(earlier, action, self.budget)


class Search(Protocol):
    """The search for one seat's set-up. Any of its methods may raise `Undecided`."""

    def fit(self, answers: int) -> Proposal | None:
        """A legal set-up that gives the first so many answers; None only if there is none."""

    def others(self, answers: int, horizon: int, every: bool) -> Iterator[Proposal]:
        """Such set-ups, one for each way in which the rules could tell them apart.

        Only what happens in the first `horizon` answers counts. With `every`, a foreign rule
        looks at the set-up itself, so all are wanted. It may end only when there is no other.
        """

    def explain(self, answers: int) -> tuple[Sequence[int], str | Fault]:
        """Why nothing gives so many answers: the places of a few in `told`, and what is wrong."""


@frozen(kw_only=True, eq=False, repr=False)
class Solver:
    """Lets a record say `stand_in` where a seat's secret set-up was never written down.

    Each proposal is verified by an ordinary replay, so a solver cannot make a record pass.

    stand_in: an action whose verb is always refused, through `not_now`, so that no match takes it.
    what: the word for a set-up in messages, such as `fleet`.
    misplaced: `function(view)` that returns why the stand-in may not stand here, or None.
    answerer: `function(setup, seat, action)` that returns the seat whose set-up decides the answer
        to an action, or None.
    search: `function(case)` that returns a `Search`.
    declared: `function(setup)` that names the house rules which the search, the sampler and the
        hints allow for. The core watches all others. Without it, those are the game's plugin's own.
    """

    stand_in: type[Action]
    what: str
    misplaced: Callable[[Any], str | Fault | None]
    answerer: Callable[[Any, str, Any], str | None]
    search: Callable[[Case], Search]
    declared: Callable[[Any], Collection[str]] | None = None
