"""Pieces whose place is known to all, and whose rank is known only to their owner."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import frozen

from referee.dice import pick
from referee.frozen import FrozenMap
from referee.rules.house import Note
from referee.rules.solvers import Undecided
from referee.rules.step import AnyStep, Step
from referee.rules.view import AnyView
from referee.rules.world import World
from referee.turns import TABLE


@frozen
class _Seen:
    """Whose a piece is, and the ranks that it can have as far as everyone knows."""

    seat: str
    ranks: tuple[str, ...]


class Ranks:
    """The hidden ranks of pieces. Each seat has one piece for each entry of `army`.

    A piece is any lasting name that the game gives it, such as the cell where it began. The game
    keeps its place in the public part. Give `sample` as the game's `sampler`.
    """

    def __init__(self, army: Iterable[str], name: str = "ranks") -> None:
        self._army = tuple(army)
        self._seen = Note(f"{name}/seen", FrozenMap[Hashable, _Seen](), "public")
        self._own = Note(f"{name}/own", FrozenMap[Hashable, str](), "private")

    def left(self, view: AnyView) -> tuple[str, ...]:
        """The ranks that the view's seat has yet to give."""
        return tuple((Counter(self._army) - Counter(self._own.get(view).values())).elements())

    def give(self, step: AnyStep, piece: Hashable, rank: str) -> None:
        """Give a new piece of the acting seat one of the ranks that are `left`."""
        if rank not in self.left(step) or piece in self._seen.get(step):
            raise ValueError(f"{piece} must be a new piece, and its rank one of those left")
        self._own.set(step, self._own.get(step).set(piece, rank))
        self._tell(step, piece, _Seen(step.seat, tuple(dict.fromkeys(self._army))))

    def of(self, view: AnyView, piece: Hashable) -> str | None:
        """A piece's rank, or None if the view may not know it. A step knows them all."""
        seen = self._seen.get(view)[piece]
        if view.seat in (seen.seat, TABLE) or isinstance(view, Step):
            return self._own.get(view, seen.seat).get(piece)
        return seen.ranks[0] if len(seen.ranks) == 1 else None

    def show(self, step: AnyStep, piece: Hashable) -> str:
        """Make a piece's rank known to all, and return it. The game tells of it, as a reveal."""
        seat = self._seen.get(step)[piece].seat
        rank = self._own.get(step, seat)[piece]
        self._tell(step, piece, _Seen(seat, (rank,)))
        return rank

    def rule_out(self, step: AnyStep, piece: Hashable, ranks: Iterable[str]) -> None:
        """Note that all can see that a piece has none of these ranks, as when it has moved."""
        seen, never = self._seen.get(step)[piece], set(ranks)
        if self._own.get(step, seen.seat)[piece] in never:
            raise ValueError(f"{piece} has one of the ranks that are ruled out")
        self._tell(step, piece, _Seen(seen.seat, tuple(r for r in seen.ranks if r not in never)))

    def _tell(self, step: AnyStep, piece: Hashable, seen: _Seen) -> None:
        self._seen.set(step, self._seen.get(step).set(piece, seen))

    def sample(self, world: World[Any, Any, Any]) -> None:
        """Give the other seats' pieces ranks at random. Every way that fits is equally likely."""
        for seat in world.seats:
            pieces = {p: s.ranks for p, s in self._seen.get(world).items() if s.seat == seat}
            if pieces and seat != world.seat:
                self._own.set(world, FrozenMap(_dealt(self._army, pieces, world)), seat)


def _dealt(
    army: Sequence[str], pieces: Mapping[Hashable, tuple[str, ...]], world: World[Any, Any, Any]
) -> dict[Hashable, str]:
    dealt = {piece: ranks[0] for piece, ranks in pieces.items() if len(ranks) == 1}
    hidden = [piece for piece in pieces if piece not in dealt]
    # Ranks that fit the same pieces are counted as one heap, which keeps a large army quick.
    heaps: dict[tuple[bool, ...], list[str]] = defaultdict(list)
    for rank in (Counter(army) - Counter(dealt.values())).elements():
        heaps[tuple(rank in pieces[piece] for piece in hidden)].append(rank)

    @cache
    def ways(place: int, sizes: tuple[int, ...]) -> list[int]:
        """For each heap, in how many ways the rest can be dealt if this piece is from that heap."""
        world.budget.spend(1)
        found = []
        for n, (fits, size) in enumerate(zip(heaps, sizes, strict=True)):
            fewer = (*sizes[:n], size - 1, *sizes[n + 1 :])
            is_last = place + 1 == len(hidden)
            found.append(fits[place] and size and size * (is_last or sum(ways(place + 1, fewer))))
        return found

    for place, piece in enumerate(hidden):
        weights = ways(place, tuple(map(len, heaps.values())))
        if not any(weights):
            raise Undecided("no ranks fit what has been seen")
        (heap,) = world.rng.choices(list(heaps.values()), weights)
        heap.remove(rank := pick(world.rng, heap))
        dealt[piece] = rank
    return {piece: dealt[piece] for piece in pieces}
