"""Ships of one cell in plain sight."""

from attrs import frozen

from referee.fleet import OpenSea, Vessel
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid, Heading

BRIG = Vessel("brig", "brig", "blue", Cell(2, 2), Heading.N, masts=2)


@frozen
class Sea(OpenSea):
    wind: Heading = Heading.E


def test_a_ship_loses_and_gets_back_no_more_masts_than_it_has():
    assert (BRIG.damaged(1).masts, BRIG.damaged(5).masts, BRIG.damaged(5).lost) == (1, 0, 2)
    assert BRIG.damaged(5).mended(9) == BRIG == BRIG.damaged(-1) == BRIG.mended(1)


def test_a_position_keeps_the_rest_when_a_ship_comes_moves_and_goes():
    empty = Sea(FrozenMap(), Heading.S)
    sea = empty.with_ship(BRIG).with_ship(BRIG, cell=Cell(2, 1))
    assert (sea.ships_on(Cell(2, 2)), sea.ships_of("red")) == ((), [])
    assert [ship.cell for ship in sea.ships_of("blue")] == [Cell(2, 1)]
    assert sea.without_ship("brig") == empty


def test_ships_that_move_at_once_stop_short_of_land_the_edge_and_each_other():
    posts = {"free": "A1 E", "edge": "A2 W", "land": "C1 E", "one": "A4 E", "two": "C4 W"}
    posts |= {"behind": "D2 S", "ahead": "D3 S"}
    sea = Sea(FrozenMap())
    for name, post in posts.items():
        sea = sea.with_ship(BRIG, name=name, cell=Cell.parse(post[:2]), heading=Heading(post[3]))
    sea, stopped = sea.advanced(posts, Grid(4, 4).everywhere - [Cell.parse("D1")])
    assert stopped == ["edge", "land", "one", "two", "behind"]
    assert " ".join(str(ship.cell) for ship in sea.ships.values()) == "B1 A2 C1 A4 C4 D2 D4"
