"""What a sampler, a hint or a computer opponent is given: all that one seat knows, and no more."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from referee.budget import Budget
from referee.hidden import State
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, RandomDice
from referee.rules.events import Event
from referee.rules.solvers import Case, Trials
from referee.rules.step import Step, StepRules
from referee.rules.view import Private, Public, Settings


class World(Step[Settings, Public, Private]):
    """A step in which all that `seat` cannot know is blank, as it was before the set-up.

    A sampler fills the blanks with `set_private`, `secret` and a note's `set`, choosing by `rng`
    and spending `budget`. Only those are kept. So it may freely set `turn` and `public` back to an
    earlier moment, and ask `allows` what was legal then. A spectator's `seat` is None.
    """

    def __init__(
        self,
        rules: StepRules,
        state: State,
        seat: str,
        events: tuple[Event, ...],
        rng: Random,
        budget: Budget,
        trials: Callable[[str], Trials],
    ) -> None:
        super().__init__(rules, state, seat, ChanceFeed(RandomDice(rng)))
        self.rng, self.budget = rng, budget
        self._seen, self._trials_for = events, trials
        self._tried: set[type[Action] | None] = set()

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event that the seat has seen, from the start of the match."""
        return self._seen

    def case(self, seat: str, told: Sequence[tuple[Action, Any]] = ()) -> Case:
        """The means to try set-ups for another seat under all the rules, as a solver has them."""
        self._tried.add(None)
        return Case(self._trials_for(seat), told, self.budget)

    def allows(self, seat: str, action: Action) -> bool:
        """Whether the seat could play the action in the world as it stands, by every check."""
        self._tried.add(type(action))
        return super().allows(seat, action)


def actions_tried(world: World[Any, Any, Any]) -> set[type[Action] | None]:
    """The kinds of action that the rules were asked about. None stands for whole set-ups."""
    return world._tried
