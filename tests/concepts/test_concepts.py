import pickle
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Unreadable
from referee.cards import PLAYING_CARDS, is_face_card, is_red
from referee.dice import D10, Die
from referee.frozen import FrozenMap, Log
from referee.grid import Cell, Grid
from referee.testing.strategies import cells
from referee.turns import Turn

GRID = Grid(7, 5)
some_cells = st.lists(cells(GRID, margin=1), max_size=30)


@given(some_cells, some_cells, st.integers(0, 40))
def test_a_cell_set_behaves_like_a_set(one, other, size):
    left, right = ({cell for cell in each if cell in GRID} for each in (one, other))
    ours = GRID.set_of(one)
    assert list(ours) == sorted(left, key=lambda cell: (cell.row, cell.column))
    for operand in other, GRID.set_of(other):
        assert (set(ours | operand), set(ours & operand)) == (left | right, left & right)
        assert (set(ours - operand), ours.isdisjoint(operand)) == (left - right, not left & right)
    assert [cell in ours for cell in other] == [cell in left for cell in other]
    assert ours.holds_each_once(other[:2]) == (len(left & set(other[:2])) == len(other[:2]))
    assert set(ours.spread()) == {c for c in GRID.cells if any(c.distance(x) < 2 for x in left)}
    drawn = ours.sample(Random(size), size)
    assert len(set(drawn) & left) == len(drawn) == min(size, len(left))


@pytest.mark.parametrize("grid", [GRID, Grid(1, 3), Grid(3, 1)], ids=repr)
def test_no_cell_touches_one_across_the_edge(grid):
    for cell in grid.cells:
        near = {other for other in grid.cells if other.distance(cell) < 2}
        assert set(grid.set_of([cell]).spread()) == {cell, *grid.around(cell)} == near


@pytest.mark.parametrize(
    ("name", "cell"), [("A1", (1, 1)), ("z 10", (26, 10)), ("AA-3", (27, 3)), ("CV100", (100, 100))]
)
def test_columns_are_lettered_as_in_a_spreadsheet(name, cell):
    assert Cell.parse(name) == cell
    assert str(Cell(*cell)) == name.upper().replace(" ", "").replace("-", "")


def test_to_is_never_a_column():
    with pytest.raises(Unreadable):
        Cell.parse("to 5")


def test_a_long_log_iterates_compares_and_pickles_flat():
    log = Log()
    for number in range(50_000):
        log = log.add(number)
    assert (list(log), log.last) == (list(range(50_000)), 49_999)
    assert pickle.loads(pickle.dumps(log)) == log != Log([1, *range(1, 50_000)])
    assert list(log.add("a"))[-1] != list(log.add("b"))[-1]


def test_a_frozen_map_changes_only_by_copying():
    first = FrozenMap(a=1)
    assert (first.set("b", 2).without("a"), first) == ({"b": 2}, {"a": 1})
    with pytest.raises(TypeError, match="cannot change"):
        first["a"] = 2


def test_a_quickly_made_object_is_as_frozen_as_any():
    turn = Turn(waiting=("a",), phase="p")
    assert (type(turn), turn.prompt, turn) == (Turn, "", pickle.loads(pickle.dumps(turn)))
    assert attrs.evolve(turn, prompt="go") == Turn("p", ("a",), "go")
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        turn.phase = "q"


def test_a_d10_that_counts_from_one_reads_its_zero_as_ten():
    assert (D10.read("0"), Die(10, lowest=0).read("0"), Die(10, lowest=0).read("10")) == (
        10,
        0,
        None,
    )


def test_the_deck_has_52_cards_that_read_as_people_write_them():
    cards = PLAYING_CARDS.cards
    assert (len(set(cards)), sum(map(is_red, cards)), sum(map(is_face_card, cards))) == (52, 26, 12)
    typed = ["qh", "Q♥\ufe0f", "queen of hearts", "TS", "10 s"]
    assert list(map(PLAYING_CARDS.read, typed)) == ["QH", "QH", "QH", "10S", "10S"]
