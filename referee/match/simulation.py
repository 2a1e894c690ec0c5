"""Random play."""

from random import Random
from typing import Protocol, Self, TypeVar

from referee.dice import sample
from referee.match.choosing import Choices
from referee.match.sources import Source
from referee.rules.actions import Action
from referee.rules.view import AnyView
from referee.turns import Outcome


class Playable(Protocol):
    """As much of a `Match`'s public interface as random play and the computer opponent use."""

    @property
    def waiting(self) -> tuple[str, ...]: ...

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def scores(self) -> dict[str, int]: ...

    def view(self, seat: str) -> AnyView: ...

    def choices(self, seat: str) -> Choices: ...

    def random_action(self, seat: str, rng: Random) -> Action | None: ...

    def play(self, seat: str, action: Action) -> object: ...

    def fork(self, chance: Source) -> Self: ...

    def sample(self, seat: str, rng: Random, *, budget: int) -> Self: ...


M = TypeVar("M", bound=Playable)


def random_move(match: Playable, rng: Random) -> tuple[str, Action] | None:
    """A legal action of one of the waiting seats, or None if none of them finds one."""
    waiting = match.waiting
    for seat in waiting if len(waiting) == 1 else sample(rng, waiting, len(waiting)):
        if (action := match.random_action(seat, rng)) is not None:
            return seat, action
    return None


def play_out(match: M, rng: Random, steps: int = 100_000) -> M:
    """Play at random until the game ends, nobody finds an action, or `steps` have been played."""
    for _ in range(steps):
        if (move := random_move(match, rng)) is None:
            break
        match.play(move[0], move[1])
    return match
