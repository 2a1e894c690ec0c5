"""`judge` and `choices` against a plain search that walks every path."""

from itertools import product
from random import Random

import pytest

from referee.grid import Cell
from referee_naval_panic import Move
from referee_naval_panic.ships import Ship
from tests.benchmarks.bending import crowded_bending_moves
from tests.naval_panic.charts import at_sea, offered, rolled

SQUARES = [Cell(column, row) for column, row in product(range(1, 16), range(1, 21))]
SIDES = ("entente", "central")


def walked(ships, start, count, path, mode):
    ship = ships[start]
    ahead, port = (1, 21) if ship.side == "entente" else (-1, 0)
    steps, ends = [(-1, 0), (1, 0), (-1, ahead), (0, ahead), (1, ahead)], set()

    def walk(trail, ways):
        for across, down in ways:
            cell = Cell(trail[-1].column + across, trail[-1].row + down)
            other, last = ships.get(cell), len(trail) == count
            if cell in trail or not 1 <= cell.column <= 15:
                continue
            if cell.row == port:
                ends.update(["off"] * last)
            elif last:
                fights = mode == "battle" and ship.kind != "merchant"
                if other is None or (fights and other.side != ship.side):
                    ends.add(cell)
            elif other is None or ship.kind == "u-boat":
                walk([*trail, cell], steps if path == "bending" else [(across, down)])

    walk([start], steps)
    return ends


def assert_agrees(ships, start, count, path, mode):
    ship, ends = ships[start], walked(ships, start, count, path, mode)
    match = rolled(at_sea(ships, turn=ship.side, path=path, mode=mode), ship.kind, count)
    if not ends:
        assert match.events(None)[-1].reason == "no-move"
        return ends
    assert offered(match, ship.side) == {f"move {start} {end}" for end in ends}
    near = [cell for cell in SQUARES if start.distance(cell) <= count + 1]
    assert {end for end in [*near, "off"] if match.judge(ship.side, Move(start, end))} == ends
    return ends


def scattered(rng, start, ship, density, within):
    near = [cell for cell in SQUARES if start.distance(cell) <= within]
    ships = {cell: Ship(rng.choice(SIDES), "mine-layer") for cell in near if rng.random() < density}
    # A ship of each side at its own edge keeps the game going.
    spare = {Cell(8, 1): Ship("entente", "mine-layer"), Cell(8, 20): Ship("central", "mine-layer")}
    return ships | spare | {start: ship}


@pytest.mark.parametrize("mode", ["race", "battle"])
@pytest.mark.parametrize("path", ["straight", "bending"])
def test_the_legal_moves_are_those_that_walking_every_path_finds(path, mode):
    rng, found = Random(f"{path} {mode}"), []
    for _ in range(120):
        ship = Ship(rng.choice(SIDES), rng.choice(["merchant", "u-boat", "destroyer"]))
        start = Cell(rng.choice([1, 2, 3, 7, 14, 15]), rng.choice([1, 2, 3, 5, 16, 18, 19, 20]))
        ships = scattered(rng, start, ship, rng.choice([0, 0.2, 0.5]), 4)
        found.append(assert_agrees(ships, start, rng.randint(1, 5), path, mode))
    assert set() in found
    assert any("off" in ends for ends in found)


def test_long_bending_moves_through_a_maze_are_those_that_walking_finds():
    rng, found = Random(20), []
    for _ in range(40):
        side = rng.choice(SIDES)
        start = Cell(rng.randint(1, 15), rng.randint(12, 17) if side == "entente" else 6)
        ships = scattered(rng, start, Ship(side, "light-cruiser"), 0.55, 20)
        found.append(assert_agrees(ships, start, rng.randint(9, 20), "bending", "race"))
    assert sum(map(bool, found)) > 5


def test_more_moves_than_a_list_should_hold_come_as_exact_forms():
    match = rolled(at_sea("1 L . . . . . . L", path="bending"), "light-cruiser", 20)
    assert len(match.choices("entente").forms) == 2
    moves = [Move(start, end) for start in ("A1", "H1") for end in [*SQUARES, "off"]]
    legal = {str(move) for move in moves if match.judge("entente", move)}
    assert offered(match, "entente") == legal


def test_the_benchmarks_cases_are_d20_moves_on_a_full_board_both_legal_and_not():
    verdicts = set()
    for match, seat, action in crowded_bending_moves():
        public = match.view(None).public
        assert (len(public.sea.ships), public.throw.count) == (55, 20)
        verdicts.add(tuple(fault.rule for fault in match.judge(seat, action).violations))
    assert verdicts == {(), ("naval-panic/clear-course",), ("naval-panic/exact-count",)}
