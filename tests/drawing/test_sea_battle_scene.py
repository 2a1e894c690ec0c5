from random import Random

import pytest

import referee
from referee.testing import play_out


def blues_side(record, seat):
    return referee.resume(record).scene(seat).columns[1]


def shapes(board):
    return {str(mark.cell): (mark.shape, mark.text) for mark in board.marks}


SALVO = """game: sea-battle
option: fleet = cruiser 3
red: place cruiser A1-A3
blue: place cruiser C1-C3
red: fire A1 B1 C1
"""


def test_the_firer_sees_which_salvo_hit_but_not_which_shot():
    board, fleet = blues_side(SALVO, "red")
    assert shapes(board) == dict.fromkeys(("A1", "B1", "C1"), ("peg", "1"))
    assert board.hulls == ()
    assert fleet.ships[0].slots == ("1", "", "")


def test_the_owner_sees_the_ship_and_the_shot_that_hit_it():
    board, _ = blues_side(SALVO, "blue")
    assert shapes(board) == {"A1": ("peg", "1"), "B1": ("peg", "1"), "C1": ("cross", "1")}
    assert [" ".join(map(str, hull.cells)) for hull in board.hulls] == ["C1 C2 C3"]


def test_only_the_last_salvo_is_picked_out():
    board, _ = blues_side(SALVO + "blue: fire J1 J2 J3\nred: fire E5 E6 E7\n", None)
    assert [str(mark.cell) for mark in board.marks if mark.latest] == ["E5", "E6", "E7"]


def test_the_field_to_fire_at_is_active_only_in_the_seats_turn():
    match = referee.resume(SALVO)
    active = {s: [side[0].active for side in match.scene(s).columns] for s in ("red", "blue", None)}
    assert active == {"red": [False, False], "blue": [True, False], None: [False, False]}


FLEETS = """option: fleet = cruiser 3, destroyer 2
option: announce = plain
red: place cruiser A1-A3
red: place destroyer C1-C2
blue: place cruiser A1-A3
blue: place destroyer C1-C2
red: fire A1
red: fire C2
red: fire C1
"""


def test_where_ships_cannot_touch_a_sunk_one_is_drawn_from_its_hits():
    board, fleet = blues_side("game: morskoi-boi\n" + FLEETS, "red")
    (wreck,) = board.hulls
    assert (wreck.name, sorted(map(str, wreck.cells))) == ("destroyer", ["C1", "C2"])
    assert [(ship.slots, ship.sunk) for ship in fleet.ships] == [
        (("",) * 3, False),
        (("2", "3"), True),
    ]


def test_where_they_can_no_ship_is_guessed():
    board, fleet = blues_side("game: battleship\nhouse rules: extra-shot\n" + FLEETS, "red")
    assert board.hulls == ()
    assert not any(ship.sunk for ship in fleet.ships)
    assert fleet.title == "blue's fleet: 1 of 2 sunk"


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_a_scene_does_not_depend_on_those_drawn_before(game):
    terms = {"house_rules": ["repeat-shots"], "options": {"fleet": "cruiser 3, destroyer 2"}}
    record = play_out(referee.start(game, **terms), Random(2), 60).record()
    matches = [referee.resume(record, step) for step in range(len(record.moves) + 1)]
    for seat in ("table", None):
        forwards = [match.scene(seat) for match in matches]
        assert [match.scene(seat) for match in reversed(matches)] == forwards[::-1]
