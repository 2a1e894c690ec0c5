"""Pieces whose place is known to all, and whose rank is known only to their owner."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import evolve, frozen

from referee.budget import Undecided
from referee.dice import pick
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules.house import Note
from referee.rules.step import AnyStep, Step
from referee.rules.view import AnyView
from referee.rules.world import World
from referee.scene import Board, Caption, Mark, Scene, side_colours
from referee.turns import TABLE


@frozen
class _Ranked:
    """Whose it is, which of that seat's, and the ranks that it can have as far as all know."""

    seat: str
    number: int
    ranks: tuple[str, ...]


class Ranks:
    """Pieces with hidden ranks. Each seat has one piece for each entry of `army`.

    A piece is named by its place, such as a cell, which holds no other. Give `sample` as the
    game's `sampler`.
    """

    def __init__(self, army: Iterable[str], name: str = "ranks") -> None:
        self._army = tuple(army)
        self._board = Note(f"{name}/pieces", FrozenMap[Hashable, _Ranked](), "public")
        self._lost: Note[tuple[_Ranked, ...]] = Note(f"{name}/lost", (), "public")
        self._own: Note[tuple[str, ...]] = Note(f"{name}/own", (), "private")

    def left(self, view: AnyView) -> tuple[str, ...]:
        """The ranks that the view's seat has yet to give."""
        return tuple((Counter(self._army) - Counter(self._own.get(view))).elements())

    def places(self, view: AnyView, seat: str) -> list[Any]:
        """Where a seat's pieces stand."""
        return [place for place, piece in self._board.get(view).items() if piece.seat == seat]

    def owner(self, view: AnyView, place: Hashable) -> str | None:
        """The seat whose piece stands on a place, or None if it is empty."""
        piece = self._board.get(view).get(place)
        return None if piece is None else piece.seat

    def of(self, view: AnyView, place: Hashable) -> str | None:
        """A piece's rank, or None if the view may not know it. A step knows them all."""
        return self._rank(view, self._board.get(view)[place])

    def lost(self, view: AnyView, seat: str) -> list[str | None]:
        """The rank of each of a seat's pieces that was removed, as far as the view knows it."""
        return [self._rank(view, piece) for piece in self._lost.get(view) if piece.seat == seat]

    def give(self, step: AnyStep, place: Hashable, rank: str) -> None:
        """Stand a new piece of the acting seat on a place, with one of the ranks `left`."""
        if rank not in self.left(step) or self.owner(step, place):
            raise ValueError(f"{place} must be empty, and the rank one of those left")
        own = self._own.get(step)
        self._own.set(step, (*own, rank))
        self._put(step, place, _Ranked(step.seat, len(own), tuple(dict.fromkeys(self._army))))

    def move(self, step: AnyStep, start: Hashable, end: Hashable) -> None:
        """Move a piece to an empty place."""
        if end in (board := self._board.get(step)):
            raise ValueError(f"there is a piece on {end}; remove it first")
        self._board.set(step, board.without(start).set(end, board[start]))

    def remove(self, step: AnyStep, place: Hashable) -> None:
        """Take a piece off, which is then `lost`."""
        board = self._board.get(step)
        self._lost.set(step, (*self._lost.get(step), board[place]))
        self._board.set(step, board.without(place))

    def show(self, step: AnyStep, place: Hashable) -> str:
        """Make a piece's rank known to all, and return it. The game tells of it, as a reveal."""
        piece = self._board.get(step)[place]
        rank = self._own.get(step, piece.seat)[piece.number]
        self._put(step, place, evolve(piece, ranks=(rank,)))
        return rank

    def rule_out(self, step: AnyStep, place: Hashable, ranks: Iterable[str]) -> None:
        """Note that all can see that a piece has none of these ranks, as when it has moved."""
        piece, never = self._board.get(step)[place], set(ranks)
        if self._rank(step, piece) in never:
            raise ValueError(f"the piece on {place} has one of the ranks that are ruled out")
        self._put(step, place, evolve(piece, ranks=tuple(r for r in piece.ranks if r not in never)))

    def sample(self, world: World[Any, Any, Any]) -> None:
        """Give the other seats' pieces ranks at random. Every way that fits is equally likely."""
        pieces = *self._board.get(world).values(), *self._lost.get(world)
        for seat in world.seats:
            possible = dict(sorted((p.number, p.ranks) for p in pieces if p.seat == seat))
            if possible and seat != world.seat:
                self._own.set(world, tuple(_dealt(self._army, possible, world).values()), seat)

    def scene(self, view: AnyView) -> Scene:
        """A game's `scene`, if places are cells: the board and the lost, as the view knows them."""
        colours, marks = side_colours(view.setup.sides), []
        for cell, piece in self._board.get(view).items():
            if not isinstance(cell, Cell):
                raise TypeError(f"only a piece on a cell can be drawn, not one on {cell!r}")
            rank, colour = self._rank(view, piece), colours[view.setup.side_of(piece.seat)]
            hint = f"{piece.seat}'s {rank or 'piece'}"
            marks.append(Mark(cell, "counter", colour, (rank or "?")[:2].title(), hint=hint))
        board = Board("the board", view.grid, tuple(marks), active=view.seat in view.turn.waiting)
        lost = [f"{p.seat}'s {self._rank(view, p) or 'piece'}" for p in self._lost.get(view)]
        return Scene(((board,), (Caption("lost", lost or "nothing"),)))

    def _rank(self, view: AnyView, piece: _Ranked) -> str | None:
        may_look = view.seat in (piece.seat, TABLE) or isinstance(view, Step)
        # In a world, another seat's ranks are blank until they are sampled.
        if may_look and (own := self._own.get(view, piece.seat)):
            return own[piece.number]
        return piece.ranks[0] if len(piece.ranks) == 1 else None

    def _put(self, step: AnyStep, place: Hashable, piece: _Ranked) -> None:
        self._board.set(step, self._board.get(step).set(place, piece))


def _dealt(
    army: Sequence[str], pieces: Mapping[int, tuple[str, ...]], world: World[Any, Any, Any]
) -> dict[int, str]:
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
        found: list[int] = []
        for n, (fits, size) in enumerate(zip(heaps, sizes, strict=True)):
            fewer = (*sizes[:n], size - 1, *sizes[n + 1 :])
            if not (fits[place] and size):
                found.append(0)
            elif place + 1 == len(hidden):
                found.append(size)
            else:
                found.append(size * sum(ways(place + 1, fewer)))
        return found

    for place, piece in enumerate(hidden):
        weights = ways(place, tuple(map(len, heaps.values())))
        if not any(weights):
            raise Undecided("no ranks fit what has been seen")
        (heap,) = world.rng.choices(list(heaps.values()), weights)
        heap.remove(rank := pick(world.rng, heap))
        dealt[piece] = rank
    return {piece: dealt[piece] for piece in pieces}
