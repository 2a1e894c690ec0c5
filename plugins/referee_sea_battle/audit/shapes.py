"""What the active rules let a fleet look like."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import comb
from typing import Literal

from attrs import evolve

from referee.fleet import EVERY_WAY, Ship
from referee.fleet.search import Candidates, Pose, pose_of
from referee.grid import Grid, Heading
from referee.rules import Case, Undecided, View
from referee_sea_battle.actions import Fire
from referee_sea_battle.declarations import keeps_apart
from referee_sea_battle.questions import directions

_MOST_SCATTERINGS = 5000
_LONGEST_BENT = 5
_RULES = "on-the-field", "ship-in-fleet", "ship-length", "ship-shape", "no-overlap"


class LegalShapes(Candidates):
    """Every berth that is worth trying. With `steady`, the directions never change.

    `loosened` are the rules of placing that are waived or replaced, and `unlisted` those of them
    that may allow berths besides these. `told` has each salvo with its answer, and `names`
    the ships in those.
    """

    def __init__(self, case: Case, by_kind: bool, steady: bool = False) -> None:
        self.told = [(fire.cells, reply) for fire, reply in case.told if isinstance(fire, Fire)]
        self.names = names = [said.ship for _, reply in self.told for said in reply if said.ship]
        view = case.view
        if any(not view.fleet.named(name) for name in names):
            raise Undecided("an answer names a ship of the reserve, which is not searched for")
        self.loosened = tuple(rule for rule in _RULES if not view.setup.enforces(rule))
        self.unlisted = tuple(r for r in self.loosened if r not in ("ship-length", "no-overlap"))
        # A foreign rule may change the directions from one ship to the next; its checks will tell.
        unsure = (case.foreign and not steady) or "ship-shape" in self.loosened
        poses = partial(self._poses, view.grid, EVERY_WAY if unsure else tuple(directions(view)))
        spacing: Literal["apart", "touching", "overlapping"]
        spacing = "overlapping" if "no-overlap" in self.loosened else "touching"
        if keeps_apart(view.setup):
            spacing = "apart"
        super().__init__(view.grid, view.fleet, names, poses, spacing, case.budget, by_kind)

    def _poses(self, grid: Grid, ways: tuple[Heading, ...], ship: Ship) -> Iterator[Pose]:
        yield from ship.poses(ways)
        if "ship-length" in self.loosened:
            for size in range(1, max(grid.width, grid.height) + 1):
                yield from evolve(ship, size=size, shape=None).poses(ways)
        if "ship-shape" in self.loosened:
            if comb(len(grid.cells), ship.size) <= _MOST_SCATTERINGS:
                yield from map(pose_of, combinations(sorted(grid.cells), ship.size))
            elif ship.size <= _LONGEST_BENT:
                yield from _bent(ship.size)


def has_steady_directions(case: Case) -> bool:
    """Whether they follow from the terms alone: asked of a view that holds nothing else."""
    bare = View.__new__(View)
    bare.setup, bare.settings = case.view.setup, case.view.settings
    try:
        directions(bare)
    except Exception:
        return False
    return True


def _bent(size: int) -> tuple[Pose, ...]:
    """The shapes whose cells hang together side by side."""
    if size == 1:
        return (((0, 0),),)
    grown = (
        {*shape, (column + way.across, row + way.down)}
        for shape in _bent(size - 1)
        for column, row in shape
        for way in Heading
        if not way.diagonal
    )
    return tuple(dict.fromkeys(pose_of(cells) for cells in grown if len(cells) == size))
