"""Whose turn it is, and how a game ends."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import attrs
from attrs import frozen

from referee.frozen import FrozenMap
from referee.text import listing

__all__ = ["TABLE", "Turn", "Turns", "alternating_sides", "clockwise_from", "next_seat"]

TABLE = "table"
"""The actor for whatever the people round the table decide, and the view that sees everything."""


@frozen
class Turn:
    """The phase of the game and the seats that may act in it. Everyone may know both.

    Several seats wait at once where they act in any order, and `table` waits when the game needs
    a look-up. `prompt` tells players what is wanted of them.
    """

    phase: str
    waiting: tuple[str, ...]
    prompt: str = ""

    def without(self, seat: str) -> "Turn":
        """The same phase, once `seat` has finished its part."""
        return Turn(
            self.phase, tuple(other for other in self.waiting if other != seat), self.prompt
        )


Then = Callable[[Any], None] | None


def _phases(given: str | Iterable[str] | Mapping[str, Then]) -> FrozenMap[str, Then]:
    if isinstance(given, Mapping):
        return FrozenMap(given)
    return FrozenMap(dict.fromkeys([given] if isinstance(given, str) else given))


@frozen(eq=False)
class Turns:
    """A game's order of play, which the core then keeps. Turns go clockwise.

    phase, prompt: the `Turn` that is given. Without a phase, the seats only ever act at once.
    by: with `side`, partners share a turn, and any of them may act in it.
    together: the phases in which the seats act at once, in any order. Each may have a
        `function(step)` to run after the last; otherwise the first seat gets the turn.
    follows: `function(view, seat)` that gives the seat whose turn follows.
    can_play: `function(view, seat)`. A seat for which it is false is passed over.
    begins, ends: `function(step, seat)` that runs as a turn begins, and as it is ended.
    """

    phase: str | None = None
    prompt: str = ""
    by: Literal["seat", "side"] = attrs.field(
        default="seat", kw_only=True, validator=attrs.validators.in_(("seat", "side"))
    )
    together: FrozenMap[str, Then] = attrs.field(default=(), converter=_phases, kw_only=True)
    follows: Callable[[Any, str], str] | None = attrs.field(default=None, kw_only=True)
    can_play: Callable[[Any, str], bool] | None = attrs.field(default=None, kw_only=True)
    begins: Callable[[Any, str], None] | None = attrs.field(default=None, kw_only=True)
    ends: Callable[[Any, str], None] | None = attrs.field(default=None, kw_only=True)


@frozen
class Outcome:
    """How a game ended. `winners` are sides, and `complete` is an end that nobody wins.

    The core fills in the rest. `seats` are those of the winners. `ranking` has every side, best
    first, in tuples of those that tie; an end condition may give its top part. `rule` is the id of
    the end condition, or `core/resign`, `core/forfeit`, `core/draw`, `core/abandon` or
    `core/last-side`.
    """

    kind: Literal["win", "draw", "complete"]
    winners: tuple[str, ...]
    reason: str
    rule: str | None = attrs.field(default=None, eq=False, kw_only=True)
    seats: tuple[str, ...] = attrs.field(default=(), eq=False, kw_only=True)
    ranking: tuple[tuple[str, ...], ...] = attrs.field(default=(), eq=False, kw_only=True)

    @classmethod
    def win(cls, side: str, reason: str) -> "Outcome":
        """A win for one side."""
        return cls("win", (side,), reason)

    @classmethod
    def draw(cls, reason: str) -> "Outcome":
        """A draw."""
        return cls("draw", (), reason)

    @classmethod
    def complete(cls, reason: str) -> "Outcome":
        """The end of a game that has no winner."""
        return cls("complete", (), reason)

    @classmethod
    def highest(cls, counts: Mapping[str, int], reason: str) -> "Outcome":
        """A win for the side with the highest count, or a draw if that is shared.

        The counts rank the sides. One that is out comes last, whatever its count.
        """
        levels = sorted(set(counts.values()), reverse=True)
        return _led_by([tuple(s for s in counts if counts[s] == n) for n in levels], reason)

    def __str__(self) -> str:
        verb = "wins" if len(self.winners) == 1 else "win"
        result = f"{listing(self.winners)} {verb}" if self.winners else self.kind
        return f"{result}: {self.reason}"


def _led_by(ranking: Sequence[tuple[str, ...]], reason: str) -> Outcome:
    if ranking and len(ranking[0]) == 1:
        return Outcome("win", ranking[0], reason, ranking=tuple(ranking))
    return Outcome("draw", (), reason, ranking=tuple(ranking))


def ranked(outcome: Outcome, sides: Mapping[str, Sequence[str]], out: Sequence[str]) -> Outcome:
    """The outcome with its seats and its whole ranking. Of the sides `out`, the last is best."""
    given = outcome.ranking or (outcome.winners,)
    named = [side for tier in given for side in tier]
    if set(named) - set(sides) or len(set(named)) < len(named):
        raise ValueError(f"an outcome names each of {listing(sides)} at most once, not {named}")
    if outcome.winners and set(outcome.winners) != set(given[0]):
        raise ValueError(f"the winners come first in a ranking, unlike in {outcome.ranking}")
    others = tuple(side for side in sides if side not in named)
    tiers = [kept for tier in (*given, others) if (kept := tuple(s for s in tier if s not in out))]
    if outcome.kind != "complete" and not set(given[0]).isdisjoint(out):
        if not outcome.ranking:
            raise ValueError(f"a side that is out cannot win, as in: {outcome}")
        outcome = attrs.evolve(_led_by(tiers, outcome.reason), rule=outcome.rule)
    seats = tuple(seat for side in outcome.winners for seat in sides[side])
    return attrs.evolve(outcome, seats=seats, ranking=(*tiers, *((s,) for s in reversed(out))))


def next_seat(seats: Sequence[str], seat: str) -> str:
    """The seat to the left of `seat`, which is next clockwise."""
    return seats[(seats.index(seat) + 1) % len(seats)]


def clockwise_from(seats: Sequence[str], first: str) -> tuple[str, ...]:
    """All the seats in playing order, starting with `first`."""
    place = seats.index(first)
    return (*seats[place:], *seats[:place])


@frozen(eq=False, repr=False)
class Player:
    """Whoever takes a `turn`: a seat, or a side with all its seats."""

    name: str
    side: str
    turn: Turn


@frozen(eq=False, repr=False)
class Order:
    """A game's `turns` at one table. `rounds` has for each seat all the players, from its own."""

    turns: Turns
    rounds: Mapping[str, tuple[Player, ...]]

    @classmethod
    def at(
        cls, turns: Turns, seats: Sequence[str], sides: Mapping[str, tuple[str, ...]]
    ) -> "Order":
        def player(name: str, side: str, own: tuple[str, ...]) -> Player:
            return Player(name, side, Turn(turns.phase or "", own, turns.prompt))

        if turns.by == "side":
            players = [player(side, side, own) for side, own in sides.items()]
        else:
            players = [player(s, side, (s,)) for s in seats for side in sides if s in sides[side]]
        rounds = {
            seat: (*players[place:], *players[:place])
            for place, each in enumerate(players)
            for seat in each.turn.waiting
        }
        return cls(turns, rounds)


def alternating_sides(seats: Sequence[str], sides: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Teams whose members sit alternately, the first seat being on the first side."""
    return {side: tuple(seats[place :: len(sides)]) for place, side in enumerate(sides)}
