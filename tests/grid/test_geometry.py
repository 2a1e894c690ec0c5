"""Both kinds of grid against plain geometry: the centres of their cells as complex numbers."""

import cmath
import math
import os
import pickle
from collections import Counter
from itertools import product
from random import Random

import pytest

from referee import BadSetup
from referee.grid import Cell, Grid, Heading, HexGrid

SQUARES, HEXES = Grid(7, 6), HexGrid(7, 6)
TINY = 1e-9
both = pytest.mark.parametrize("grid", [SQUARES, HEXES], ids=repr)


def centre(grid, cell):
    """Neighbours that share a side are 1 apart. South is the imaginary axis."""
    if isinstance(grid, HexGrid):
        return complex(cell.column * math.sqrt(3) / 2, cell.row + (cell.column % 2 == 0) / 2)
    return complex(*cell)


def bearing(grid, start, end):
    """Clockwise from north, in the grid's own headings."""
    angle = cmath.phase((centre(grid, end) - centre(grid, start)) * 1j)
    return angle / math.tau * len(grid.headings)


def cells(names):
    return tuple(map(Cell.parse, names.split()))


@both
def test_neighbours_are_the_nearest_centres_clockwise_from_north(grid):
    for cell in grid.cells:
        apart = {other: abs(centre(grid, other) - centre(grid, cell)) for other in grid.cells}
        assert set(grid.beside(cell)) == {c for c in apart if 0 < apart[c] < 1.1}
        near = [other for other in apart if 0 < apart[other] < 1.5]
        near.sort(key=lambda other: round(bearing(grid, cell, other)) % len(grid.headings))
        assert grid.around(cell) == tuple(near)
        assert set(grid.set_of([cell]).spread()) == {cell, *near}


@both
def test_distance_is_the_fewest_steps(grid):
    for start in grid.cells:
        assert grid.reach(start) == {end: grid.distance(start, end) for end in grid.cells}


@both
def test_a_ray_holds_the_cells_on_a_bearing_nearest_first(grid):
    whole = len(grid.headings)
    for start, (points, heading) in product(grid.cells, enumerate(grid.headings)):
        others = [cell for cell in grid.cells if cell != start]
        ray = [c for c in others if (bearing(grid, start, c) - points + TINY) % whole < 2 * TINY]
        ray.sort(key=lambda cell: abs(centre(grid, cell) - centre(grid, start)))
        assert grid.ray(start, heading) == tuple(ray)
        assert [grid.step(start, heading, n + 1) for n in range(len(ray))] == ray
        assert {c for c in grid.cells if grid.heading_to(start, c) is heading} == set(ray)
        assert list(grid.set_of([start]).moved(heading)) == ray[:1]


@both
def test_an_arc_holds_the_cells_between_two_bearings(grid):
    rng, whole = Random(1), len(grid.headings)
    for _ in range(400):
        start, points, most = rng.choice(grid.cells), rng.randrange(whole), rng.randint(0, 9)
        first, width = rng.randint(-5, 4), rng.randint(0, whole + 1)
        expected = {
            cell
            for cell in grid.cells
            if 0 < grid.distance(start, cell) <= most
            and (bearing(grid, start, cell) - points - first + TINY) % whole < width + 2 * TINY
        }
        assert set(grid.arc(start, grid.headings[points], first, first + width, most)) == expected


@both
def test_sight_passes_the_centres_nearest_to_the_line_and_is_the_same_from_both_ends(grid):
    wider = [(centre(grid, c), c) for c in map(Cell._make, product(range(9), range(8)))]
    for start, end in product(grid.cells[::2], grid.cells):
        steps, here, there = grid.distance(start, end), centre(grid, start), centre(grid, end)
        # The nudge settles a tie: southward, or else eastward.
        points = (here + (there - here) * n / steps + 1e-8 + 1e-5j for n in range(1, steps))
        line = tuple(min(wider, key=lambda each: abs(each[0] - point))[1] for point in points)
        assert grid.between(start, end) == line == grid.between(end, start)[::-1]


@both
def test_nothing_is_seen_or_reached_through_a_wall(grid):
    wall = {cell for cell in grid.cells if cell.column == 4}
    west = [cell for cell in grid.cells if cell.column < 4]
    assert set(grid.reach(west[0], avoiding=wall)) == set(west)
    for start, end in product(west[3:-3], grid.everywhere - wall):
        assert (grid.in_the_way(start, end, wall) in wall) == (end.column > 4)


def test_the_first_obstacle_is_named_and_the_ends_are_none():
    assert HEXES.in_the_way(*cells("A1 A5"), cells("A4 A3 A1")) == Cell.parse("A3")
    assert HEXES.in_the_way(*cells("A1 A5"), cells("A1 A5")) is None


def test_reach_goes_round_obstacles_from_the_nearest_start_on_the_headings_given():
    steps = SQUARES.reach(cells("A1 G6"), 3, avoiding=cells("B1 F6 G5"), headings=SQUARES.sides)
    assert steps == dict(
        zip(cells("A1 G6 A2 A3 B2 A4 B3 C2"), (0, 0, 1, 2, 2, 3, 3, 3), strict=True)
    )
    assert HEXES.reach(Cell(4, 3), 0) == {Cell(4, 3): 0}
    assert len(HEXES.reach(Cell(4, 3), 2)) == 19


def test_turns_count_the_grids_own_headings():
    assert (HEXES.turned(Heading.NE, 1), SQUARES.turned(Heading.NE, 1)) == (Heading.SE, Heading.E)
    assert [HEXES.turn(Heading.N, way) for way in HEXES.headings] == [0, 1, 2, 3, -2, -1]
    assert [SQUARES.turn(Heading.W, way) for way in Heading] == [2, 3, 4, -3, -2, -1, 0, 1]
    with pytest.raises(ValueError, match="not E"):
        HEXES.step(Cell(1, 1), Heading.E)
    with pytest.raises(ValueError, match="clockwise"):
        HEXES.arc(Cell(1, 1), Heading.N, 1, -1, 2)


def test_a_row_off_the_grid_is_empty():
    assert [SQUARES.row(number) for number in (-1, 0, 7)] == [(), (), ()]
    assert SQUARES.row(6) == SQUARES.cells[-7:]


def test_hexes_are_no_squares_even_when_pickled():
    assert pickle.loads(pickle.dumps(HEXES)) == HEXES != SQUARES


def test_sets_of_two_grids_are_joined_by_their_cells():
    ours, theirs = SQUARES.set_of(cells("A2")), Grid(9, 9).set_of(cells("B2 I9"))
    assert tuple(ours | theirs) == cells("A2 B2")


def test_sets_are_equal_only_with_the_same_cells_of_the_same_grid():
    corner = SQUARES.set_of(cells("A1 B1"))
    assert corner == pickle.loads(pickle.dumps(corner)) == Grid(7, 6).set_of(cells("B1 A1"))
    assert corner not in (SQUARES.set_of(cells("A1")), HEXES.set_of(corner), cells("A1 B1"))


def test_a_sample_of_a_set_is_so_many_different_cells_of_it_and_favours_none():
    some, rng = SQUARES.set_of(SQUARES.cells[::3]), Random(0)
    samples = [some.sample(rng, 4) for _ in range(700)]
    assert {len(set(each)) for each in samples} == {4}
    drawn = Counter(cell for each in samples for cell in each)
    assert drawn.keys() == set(some)
    # Each of the 14 is drawn 200 times on average, with a standard deviation of 12.
    assert all(150 < times < 250 for times in drawn.values())


@pytest.mark.parametrize("size", [(0, 5), (5, 0), (101, 5), (5, 101)])
def test_a_grid_has_1_to_100_cells_each_way(size):
    with pytest.raises(BadSetup, match="past the limit"):
        Grid(*size)


def test_the_largest_grid_has_rays_from_edge_to_edge():
    assert len(HexGrid(100, 100).ray(Cell(1, 1), Heading.SE)) == 99


@pytest.mark.parametrize("size", [3, 6])
def test_a_game_of_openspiels_hex_ends_just_when_neighbours_join_two_edges(size):
    if not os.environ.get("NOTHING_MISSING"):
        pytest.importorskip("pyspiel", reason="OpenSpiel is not installed; run `make openspiel`")
    import pyspiel

    grid, rng, line = HexGrid(size, 2 * size), Random(size), range(size)
    rhombus = [Cell(column + 1, row + 1 + column // 2) for row in line for column in line]
    edges = [(rhombus[:size], rhombus[-size:]), (rhombus[::size], rhombus[size - 1 :: size])]
    for _ in range(60):
        state = pyspiel.load_game("hex", {"board_size": size}).new_initial_state()
        stones = [grid.set_of(), grid.set_of()]
        while not state.is_terminal():
            player, action = state.current_player(), rng.choice(state.legal_actions())
            state.apply_action(action)
            stones[player] |= [rhombus[action]]
            own, (near, far) = stones[player], edges[player]
            joined = grid.reach(own & near, avoiding=grid.everywhere - own)
            assert any(cell in joined for cell in far) == state.is_terminal()
