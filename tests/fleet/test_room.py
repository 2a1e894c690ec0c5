"""The room for ships of any shape, against trying every set of cells."""

from random import Random

import pytest

from referee.fleet import STRAIGHT, Fleet
from referee.fleet.room import Room
from referee.grid import Grid
from tests.fleet import oracle

DRAWINGS = ["X", "XX", "XXX", "XX/X.", "X..X", "X./.X", "XXX/.X.", ".XX/XX."]


@pytest.mark.parametrize("seed", range(40))
def test_berths_and_packing_agree_with_trying_every_layout(seed):
    rng = Random(seed)
    grid, apart = Grid(rng.randint(2, 4), rng.randint(2, 4)), rng.random() < 0.4
    drawings, taken = rng.choices(DRAWINGS, k=2), [c for c in grid.cells if rng.random() < 0.1]
    fleet = Fleet.of(zip("ab", drawings, strict=True))
    room = Room(grid.set_of(taken), fleet, STRAIGHT, apart)

    def is_free(cells):
        return not oracle.clash(cells, taken, apart)

    for model, ship in enumerate(room.models):
        every = oracle.berths(grid.width, grid.height, drawings["ab".index(ship.name)])
        drawn = [frozenset(room.cells_of(site)) for site in room.some_sites(model, rng, 999)]
        assert sorted(drawn, key=sorted) == sorted(filter(is_free, every), key=sorted)
        assert set(room.cells_for(ship)) == set().union(*drawn)
    layouts = oracle.layouts(grid.width, grid.height, drawings, apart)
    fitting = {frozenset(layout) for layout in layouts if all(map(is_free, layout))}
    assert room.is_too_small(100_000) == (not fitting)
    if fitting:
        assert frozenset(frozenset(room.cells_of(site)) for site in room.plan(100_000)) in fitting
