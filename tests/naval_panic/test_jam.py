import pytest

import referee
from referee import HouseRule, Scripted
from referee.grid import Cell
from referee_naval_panic import Move, Place
from tests.naval_panic.charts import at_sea, drawn, lining_up, play, rolled

WALLS = """
    10 N N N N N M M M M M D D D D D
    11 n n n n n m m m m m d d d d d
"""


@pytest.mark.parametrize("path", ["straight", "bending"])
@pytest.mark.parametrize(
    ("in_port", "winners"), [((2, 1), ("entente",)), ((0, 1), ("central",)), ((1, 1), ())]
)
def test_the_move_that_closes_two_full_rows_ends_the_race_on_ships_in_port(path, in_port, winners):
    picture = """
         9 N
        10 . N N N N M M M M M D D D D D
        11 n n n n n m m m m m d d d d d
    """
    match = rolled(at_sea(picture, in_port=in_port, path=path), "mine-layer", 1)
    assert match.outcome is None
    outcome = play(match, "entente: move A9 A10").outcome
    assert (outcome.kind, outcome.winners) == ("win" if winners else "draw", winners)
    assert "jammed" in outcome.reason
    assert outcome.reason.endswith(f"{max(in_port)} to {min(in_port)}")


@pytest.mark.parametrize(
    "picture",
    [
        WALLS + "9 . L . A",
        WALLS + "9 . L \n 12 a . . l",
        WALLS + "9 L L L L L L L L L L A A A A A \n 8 . A",
    ],
)
def test_ships_that_can_only_slide_along_behind_the_wall_do_not_prevent_a_jam(picture):
    assert at_sea(picture).outcome.kind == "draw"


@pytest.mark.parametrize(
    ("picture", "turn", "ship", "count", "move"),
    [
        (WALLS + "8 L", "entente", "light-cruiser", 1, "A8 A9"),
        (WALLS + "12 L", "entente", "light-cruiser", 1, "A12 A13"),
        (WALLS + "9 l", "central", "light-cruiser", 1, "A9 A8"),
        (WALLS + "20 L", "entente", "light-cruiser", 1, "A20 off"),
        (WALLS + "9 U", "entente", "u-boat", 3, "A9 A12"),
        (WALLS.replace("n", "u", 1), "central", "u-boat", 2, "A11 A9"),
        (WALLS.replace("N", "l", 1), "central", "light-cruiser", 1, "A10 A9"),
        (WALLS.replace("n", ".", 1) + "12 l", "entente", "mine-layer", 1, "A10 A11"),
    ],
)
def test_there_is_no_jam_while_a_ship_can_advance(picture, turn, ship, count, move):
    match = rolled(at_sea(picture, turn=turn), ship, count)
    assert match.judge(turn, f"move {move}").legal


def test_there_is_no_jam_if_sliding_sideways_can_open_a_way():
    picture = """
         8 . . . . L
         9 A A . A A A A A A A A L L L L
        10 N N N N N M M M M M D D D D D
        11 n n n n n m m m m m d d d d d
    """
    match = rolled(at_sea(picture), "armored-cruiser", 1)
    match = rolled(play(match, "entente: move D9 C9"), "mine-layer", 1)
    match = play(rolled(match, "light-cruiser", 1), "entente: move E8 D9")
    assert "jammed" in match.outcome.reason


def test_the_battle_has_no_jam():
    assert at_sea(WALLS, mode="battle").outcome is None


@pytest.mark.parametrize("rule", ["clear-course", "never-back"])
def test_there_is_no_jam_if_ships_may_hop_or_go_back(rule):
    free = HouseRule("free", "Ships have another way out.", waives=rule)
    assert at_sea(WALLS, house_rules=[free]).outcome is None


def test_there_is_no_jam_while_a_ship_is_still_to_be_placed():
    deep = HouseRule("deep", "Each side lines up in its half.", games="naval-panic")
    deep.adjusts("home-rows")(lambda rows, view, side: 10)
    wall = {"mine-layer": 5, "merchant": 5, "destroyer": 5}
    match = lining_up(wall | {"light-cruiser": 1}, wall, house_rules=[deep])
    for cell, ship in drawn(WALLS).items():
        match.play(ship.side, Place(ship.kind, cell))
    assert (match.outcome, match.waiting) == (None, ("entente",))


def test_a_game_played_from_the_line_up_can_end_in_a_jam():
    fleet = {"destroyer": 5, "armored-cruiser": 5, "light-cruiser": 5}
    match = lining_up(fleet, fleet).fork(Scripted([9] * 30))
    columns = list(enumerate([kind for kind in fleet for _ in range(5)], 1))
    for column, kind in columns:
        match.play("entente", Place(kind, Cell(column, 1)))
        match.play("central", Place(kind, Cell(column, 20)))
    for column, kind in columns:
        assert match.outcome is None
        for seat, start, end in (("entente", 1, 10), ("central", 20, 11)):
            match.play(seat, f"roll {kind}")
            match.play(seat, Move(Cell(column, start), Cell(column, end)))
    (report,) = referee.check_text(str(match.record()))
    assert (report.status, report.finished, match.outcome.kind) == ("valid", True, "draw")
