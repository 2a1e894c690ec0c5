"""Ships that begin in plain sight."""

from types import SimpleNamespace

import pytest

import referee
from referee.fleet import OpenSea
from referee.grid import HexGrid
from referee.hidden import State
from referee.rules import Game, Squadrons
from referee.turns import Turn


def start(*posts):
    squadrons = Squadrons(*posts, masts=3)
    game = Game(
        name="test",
        text="A test.",
        seats=("a", "b"),
        grid=HexGrid(5, 5),
        fleet=squadrons.fleet,
        start=lambda setup: State(Turn("sailing", ("a",)), OpenSea(squadrons.ships(setup))),
        verbs=[],
        scene=squadrons.scene,
    )
    plugin = SimpleNamespace(referee_games=referee.hookimpl(lambda: [game]))
    return referee.start("test", plugins=[plugin])


def test_each_seat_has_its_squadron_and_a_spare_one_stays_at_home():
    ships = start("royal oak B3 se, brig A1 N", "brig E5 NW", "cutter C3 S").view(None).public.ships
    posts = [(s.name, s.seat, str(s.cell), str(s.heading), s.masts) for s in ships.values()]
    assert posts == [
        ("royal oak", "a", "B3", "SE", 3),
        ("brig-1", "a", "A1", "N", 3),
        ("brig-2", "b", "E5", "NW", 3),
    ]


def test_a_counter_shows_a_ships_initials_and_which_copy_it_is():
    (board,), (outlines,) = start("victory B3 SE, brig A1 N", "brig E5 NW").scene(None).columns
    assert [mark.text for mark in board.marks] == ["Vi", "B1", "B2"]
    assert [ship.sunk for ship in outlines.ships] == [False] * 3


@pytest.mark.parametrize("post", ["ajax F1 N", "ajax A1 E"])
def test_a_post_off_the_grid_or_on_a_heading_that_hexes_lack_is_refused(post):
    with pytest.raises(referee.PluginError, match="no room for ajax"):
        start(post)
