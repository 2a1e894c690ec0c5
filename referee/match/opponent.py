"""The computer opponent: the game's own, or else the action that does best in sampled playouts."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle
from math import ceil, log2
from random import Random

from referee.budget import Budget, Undecided
from referee.dice import sample
from referee.errors import Illegal, PluginError
from referee.match.knowledge import Knowledge
from referee.match.sampling import consult
from referee.match.simulation import Playable, random_move
from referee.match.sources import Seeded
from referee.rules.actions import Action
from referee.turns import TABLE

# What one action of a playout takes of a budget, so that the default is spent within a second.
_STEPS_AN_ACTION = 4000
_HORIZON = 120
_CANDIDATES = 12
_TRIES = 48
_WORLDS = 32
_MOST_TRIALS = 100


def computer_action(
    match: Playable, known: Knowledge, rng: Random, budget: Budget
) -> Action | None:
    """`match` is asked only what the seat of `known` may ask."""
    seat, steps = known.seat, budget.left
    assert seat is not None
    if seat != TABLE and seat in match.waiting:
        with suppress(Undecided):
            if (action := _of_the_game(known, rng, budget)) is not None:
                return action
        with suppress(Undecided):
            return _Playouts(match, seat, rng, steps).best_of(_candidates(match, known, rng))
    return match.random_action(seat, rng)


def _of_the_game(known: Knowledge, rng: Random, budget: Budget) -> Action | None:
    book = known.book
    if book.game.opponent is None or known.has_forgotten:
        return None
    action = consult(book, "the opponent", book.game.opponent, known.world(rng, budget))
    with book.blaming("the opponent"):
        if action is not None and type(action) not in book.plans:
            raise TypeError(f"an opponent returns an action or None, not {action!r:.80}")
    return action if action and book.judge(book.view(known.state, known.seat), action) else None


def _candidates(match: Playable, known: Knowledge, rng: Random) -> list[Action]:
    """What random play suggests, which fills the forms too, and then listed actions."""
    seat, plans = known.seat, known.book.plans
    assert seat is not None
    found: dict[Action, None] = {}
    for _ in range(_TRIES):
        if len(found) == _CANDIDATES or (action := match.random_action(seat, rng)) is None:
            break
        found[action] = None
    if 0 < len(found) < _CANDIDATES:
        listed = [each for each in match.choices(seat).actions if plans[type(each)].verb.random]
        found |= dict.fromkeys(sample(rng, listed, _CANDIDATES))
    return list(found)[:_CANDIDATES]


class _Playouts:
    def __init__(self, match: Playable, seat: str, rng: Random, steps: int) -> None:
        self._match, self._seat, self._rng, self._steps = match, seat, rng, steps
        self._side = match.view(seat).setup.side_of(seat)
        self._played = 0

    def best_of(self, actions: list[Action]) -> Action | None:
        """Each round has an equal share of the steps, and drops the worse half of the actions."""
        worlds, totals = cycle(self._worlds()), dict.fromkeys(actions, 0.0)
        rounds = ceil(log2(len(actions) or 1))
        for number in range(1, rounds + 1):
            allowed = self._steps // _STEPS_AN_ACTION * number // rounds
            for _ in range(_MOST_TRIALS):
                if self._played >= allowed:
                    break
                # All meet the same world and the same luck, so that few playouts tell them apart.
                world, seed = next(worlds), str(self._rng.random())
                for action in actions:
                    totals[action] += self._worth(world.fork(Seeded(seed)), action, Random(seed))
            actions = sorted(actions, key=lambda each: -totals[each])[: ceil(len(actions) / 2)]
        return actions[0] if actions else None

    def _worlds(self) -> Iterator[Playable]:
        for _ in range(_WORLDS):
            yield self._match.sample(self._seat, self._rng, budget=self._steps // _WORLDS or 1)

    def _worth(self, world: Playable, action: Action, rng: Random) -> float:
        move: tuple[str, Action] | None = self._seat, action
        # A house rule that fails in an imagined game must not stop the real one.
        with suppress(Illegal, PluginError):
            for length in count(1):
                if move is None or length > _HORIZON:
                    break
                self._played += 1
                world.play(*move)
                move = random_move(world, rng)
        if world.outcome is not None and world.outcome.winners:
            # A quick win beats a slow one, and a slow loss a quick one.
            return (1 if self._side in world.outcome.winners else -1) * (1 - length / _HORIZON / 4)
        scores = world.scores
        lead = scores.pop(self._side) - max(scores.values(), default=0)
        return lead / (abs(lead) + 2) / 2
