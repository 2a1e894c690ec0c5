"""What the active rules let a fleet look like."""

from collections.abc import Iterable
from itertools import combinations
from math import comb

from attrs import frozen

from referee.fleet import Ship
from referee.grid import Heading
from referee.rules import Case, View
from referee_sea_battle.audit.berths import Berths, Shape, Spacing, berths_for
from referee_sea_battle.declarations import keeps_apart
from referee_sea_battle.questions import directions

_EVERY_WAY = Heading.E, Heading.S, Heading.SE, Heading.NE
_MOST_SCATTERINGS = 5000
_LONGEST_BENT = 5
_RULES = "on-the-field", "ship-in-fleet", "ship-length", "ship-shape", "no-overlap"


@frozen
class Shapes:
    """Ships that nothing tells apart, in `groups`, and every berth that is worth trying.

    `loosened` are the rules of placing that are waived or replaced, and `unlisted` those of them
    that may allow berths besides these.
    """

    groups: tuple[tuple[Ship, ...], ...]
    berths: Berths
    loosened: tuple[str, ...]
    unlisted: tuple[str, ...]


def shapes_of(case: Case, names: Iterable[str], by_kind: bool, steady: bool = False) -> Shapes:
    """`names` are those that the answers use. With `steady`, the directions never change."""
    view = case.view
    grid, fleet = view.settings.grid, view.settings.fleet
    called: dict[Ship, list[str]] = {ship: [] for ship in fleet}
    for name in names:
        for ship in fleet.named(name):
            called[ship].append(name)
    alike: dict[object, list[Ship]] = {}
    for ship in sorted(fleet, key=lambda ship: -ship.size):
        sort = ship.kind if by_kind else (ship.size, ship.shape)
        alike.setdefault((sort, *called[ship]), []).append(ship)
    groups = tuple(map(tuple, alike.values()))
    loosened = tuple(rule for rule in _RULES if not view.setup.enforces(rule))
    unlisted = tuple(rule for rule in loosened if rule not in ("ship-length", "no-overlap"))
    # A foreign rule may change the directions from one ship to the next; its checks will tell.
    unsure = (case.foreign and not steady) or "ship-shape" in loosened
    ways = _EVERY_WAY if unsure else tuple(directions(view))
    shapes = []
    for first, *_ in groups:
        found = list(first.poses(ways))
        if "ship-length" in loosened:
            sizes = range(1, max(grid.width, grid.height) + 1)
            found += [line for size in sizes for line in _lines(size, ways)]
        if "ship-shape" in loosened:
            few = comb(len(grid.cells), first.size) <= _MOST_SCATTERINGS
            found += _scattered(first.size, grid.width, grid.height) if few else _bent(first.size)
        shapes.append(tuple(dict.fromkeys(found)))
    spacing: Spacing = "overlapping" if "no-overlap" in loosened else "touching"
    if keeps_apart(view.setup):
        spacing = "apart"
    blocks = sum(map(len, shapes))
    case.budget.spend(blocks * (1 + blocks * len(grid.cells) // 20_000))
    berths = berths_for(grid.width, grid.height, tuple(shapes), spacing)
    return Shapes(groups, berths, loosened, unlisted)


def has_steady_directions(case: Case) -> bool:
    """Whether they follow from the terms alone: asked of a view that holds nothing else."""
    bare = View.__new__(View)
    bare.setup, bare.settings = case.view.setup, case.view.settings
    try:
        directions(bare)
    except Exception:
        return False
    return True


def _boxed(cells: Iterable[tuple[int, int]]) -> Shape:
    listed = sorted(cells)
    left, top = listed[0][0], min(row for _, row in listed)
    return tuple((column - left, row - top) for column, row in listed)


def _lines(size: int, ways: tuple[Heading, ...]) -> tuple[Shape, ...]:
    if size == 1:
        return (((0, 0),),)
    return tuple(_boxed((way.across * n, way.down * n) for n in range(size)) for way in ways)


def _scattered(size: int, width: int, height: int) -> tuple[Shape, ...]:
    field = [(column, row) for column in range(width) for row in range(height)]
    return tuple(dict.fromkeys(map(_boxed, combinations(field, size))))


def _bent(size: int) -> tuple[Shape, ...]:
    """The shapes whose cells hang together side by side, unless they are too many."""
    if size == 1 or size > _LONGEST_BENT:
        return _lines(size, _EVERY_WAY)
    grown = (
        {*shape, (column + way.across, row + way.down)}
        for shape in _bent(size - 1)
        for column, row in shape
        for way in Heading
        if not way.diagonal
    )
    return tuple(dict.fromkeys(_boxed(cells) for cells in grown if len(cells) == size))
