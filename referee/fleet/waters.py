"""Shots at a hidden layout: what they are answered, and what everyone knows afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, Literal, Protocol, Self, TypeAlias, TypeVar

from attrs import evolve, frozen

from referee.fleet.layout import Layout
from referee.fleet.ships import Ship
from referee.frozen import Log
from referee.grid import Cell, CellSet, Grid
from referee.text import quote

Announce: TypeAlias = Literal["counts", "ships", "sinkings", "plain", "hits"]


@frozen
class Hits:
    """The answer for one ship: how many shots of a salvo hit it, but never which."""

    ship: str
    hits: int
    sunk: bool = False

    def __str__(self) -> str:
        return f"{quote(self.ship)} {self.hits}{' sunk' if self.sunk else ''}"


@frozen
class Call:
    """The answer to one shot, with the ship's name where that is told."""

    result: Literal["miss", "hit", "sunk"]
    ship: str | None = None

    def __str__(self) -> str:
        return self.result if self.ship is None else f"{self.result} {quote(self.ship)}"


Reply: TypeAlias = tuple[Hits, ...] | tuple[Call, ...]

MISS = Call("miss")
"""The answer to a shot that hits nothing."""


class Answered(Protocol):
    """Shots with their answer, such as a game's event for them."""

    @property
    def cells(self) -> tuple[Cell, ...]: ...

    @property
    def answer(self) -> Reply: ...


S = TypeVar("S", bound=Answered)


@frozen
class Waters(Generic[S]):
    """What everyone knows of one side's field.

    `salvos` are those that it has taken, each with its `cells` and `answer`, and `shots` is their
    sum. `fresh` are the cells that bear no shot. `sunk` has an entry for each sinking that was
    announced: the ship's name, if that was told too. `afloat` is whether there is any ship left to
    fire at. `repairs` has each cell that was repaired, after the number of salvos until then, and
    `joined` the ships that were brought on later.
    """

    fresh: CellSet
    salvos: Log[S]
    shots: int = 0
    sunk: tuple[str | None, ...] = ()
    afloat: bool = True
    repairs: tuple[tuple[int, Cell], ...] = ()
    joined: tuple[Ship, ...] = ()

    @classmethod
    def empty(cls, grid: Grid) -> Self:
        """Waters that nobody has fired at."""
        return cls(grid.everywhere, Log())

    def answer(self, layout: Layout, cells: Iterable[Cell], announce: Announce = "plain") -> Reply:
        """The true answer to shots at the ships of a layout.

        With `counts` it has the `Hits` on each ship. Otherwise it has a `Call` for each shot:
        `hits` tells no sinking, `plain` no name, `sinkings` names a ship that sinks, and `ships`
        any that is hit.
        """
        if announce == "counts":
            return self._hits_on_each_ship(layout, tuple(cells))
        calls, fresh = [], self.fresh
        for cell in cells:
            if cell not in layout.cells:
                calls.append(MISS)
                continue
            berth = layout.at(cell)[0]
            name, fresh = berth.ship.name, fresh - (cell,)
            if announce == "hits" or not berth.cells.isdisjoint(fresh):
                calls.append(Call("hit", name if announce == "ships" else None))
            else:
                calls.append(Call("sunk", None if announce == "plain" else name))
        return tuple(calls)

    def _hits_on_each_ship(self, layout: Layout, cells: tuple[Cell, ...]) -> Reply:
        struck, left = (
            Counter(b.ship for cell in cells for b in layout.at(cell)),
            self.fresh - cells,
        )
        # By size and name: the order of the shots, or of placing, would give something away.
        return tuple(
            Hits(ship.name, struck[ship], layout.berths[ship.name].cells.isdisjoint(left))
            for ship in sorted(struck, key=lambda ship: (-ship.size, ship.name))
        )

    def after(self, layout: Layout, salvo: S) -> tuple[Self, bool]:
        """These waters once a salvo has landed, and whether its answer tells of new damage.

        That and `sunk` follow the answer, even a false one. A repeated shot does no damage.
        """
        fresh, sunk, afloat = self.fresh.without(salvo.cells), self.sunk, self.afloat
        is_a_miss = salvo.answer.count(MISS) == len(salvo.answer)
        damage = () if is_a_miss else self._new_damage(layout, salvo)
        for said in damage:
            if said.sunk if isinstance(said, Hits) else said.result == "sunk":
                sunk += (said.ship,)
        if not layout.cells.bits & fresh.bits and layout.cells.bits & self.fresh.bits:
            # Sinkings that were not announced are known now.
            sunk, afloat = sunk + (None,) * (len(layout.berths) - len(sunk)), False
        salvos, shots = self.salvos.add(salvo), self.shots + len(salvo.cells)
        waters = type(self)(fresh, salvos, shots, sunk, afloat, self.repairs, self.joined)
        return waters, bool(damage)

    def _new_damage(self, layout: Layout, salvo: Answered) -> Sequence[Hits | Call]:
        told: list[Hits | Call] = []
        fresh = self.fresh
        for place, said in enumerate(salvo.answer):
            if isinstance(said, Call):
                if said.result != "miss" and salvo.cells[place] in fresh:
                    fresh -= (salvo.cells[place],)
                    told.append(said)
            elif isinstance(said, Hits) and layout.berths[said.ship].cells & fresh & salvo.cells:
                told.append(said)
        return told

    def repairable(self, layout: Layout) -> CellSet:
        """The hits on ships that are still afloat."""
        cells = layout.cells - self.fresh
        for berth in layout.berths.values():
            if berth.cells.isdisjoint(self.fresh):
                cells -= berth.cells
        return cells

    def repaired(self, layout: Layout, cell: Cell) -> Self:
        """These waters with a `repairable` hit undone, so that its cell must be hit again."""
        if cell not in self.repairable(layout):
            raise ValueError(f"{cell} is no hit on a ship afloat, so it cannot be repaired")
        repairs = (*self.repairs, (len(self.salvos), cell))
        return evolve(self, fresh=self.fresh | (cell,), repairs=repairs)

    def joined_by(self, ship: Ship, cells: Iterable[Cell]) -> Self:
        """These waters once a ship is brought on to fresh cells. They do not tell where."""
        # Damage is kept by cell, so on any other the ship would arrive hit.
        if not (cells := tuple(cells)) or not self.fresh.holds_each_once(cells):
            raise ValueError(f"the {ship} can be brought on only to cells that bear no shot")
        return evolve(self, afloat=True, joined=(*self.joined, ship))
