from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from referee.grid import Cell
from referee.testing import assert_breaks, assert_legal
from referee_naval_panic import Place
from tests.naval_panic.charts import FOUR, LETTERS, drawn, lining_up, offered, play

SLOWEST_FIRST = list(LETTERS.values())
TWO_ROWS = "mine-layer 3, destroyer 10, light-cruiser 4"


def placed(match, picture):
    for cell, ship in drawn(picture).items():
        match.play(ship.side, Place(ship.kind, cell))
    return match


def test_both_sides_place_at_once_and_the_first_seat_then_rolls():
    match = lining_up("destroyer 2", "u-boat 1")
    assert match.waiting == ("entente", "central")
    play(match, "entente: place destroyer H1; central: place u-boat A20")
    assert match.waiting == ("entente",)
    assert_breaks(match, "entente", "roll destroyer", "core/turn")
    assert_legal(play(match, "entente: place destroyer A1"), "entente", "roll destroyer")


def test_either_partner_places_the_sides_ships():
    match = lining_up("destroyer 2", seats=FOUR)
    play(match, "cy: place destroyer A1; ann: place destroyer B1")
    assert match.waiting == ("bob", "di")


def test_a_side_places_the_ships_that_it_has_on_free_squares_of_the_board():
    match = placed(lining_up("destroyer 1, u-boat 1"), "1 D")
    assert_breaks(match, "entente", "place destroyer B1", "ship-to-place", saying="1 u-boat")
    assert_breaks(match, "entente", "place u-boat A1", "free-square", saying="destroyer on A1")
    for cell in ("P1", "A0", "A21"):
        assert_breaks(match, "entente", f"place u-boat {cell}", "on-the-board")
    assert_legal(match, "entente", "place u-boat O1")


def test_fifteen_ships_take_one_row_and_sixteen_take_two():
    match = lining_up("destroyer 10, u-boat 5", "merchant 10, mine-layer 6")
    assert_breaks(match, "entente", "place u-boat A2", "home-rows", saying="in row 1, not")
    assert_breaks(match, "entente", "place u-boat A20", "home-rows")
    assert_legal(match, "central", "place mine-layer A19")
    assert_breaks(match, "central", "place mine-layer A18", "home-rows", saying="rows 19 to 20")


def test_in_the_race_no_ship_stands_ahead_of_a_slower_one():
    match = placed(lining_up(TWO_ROWS), "1 D \n 2 D")
    assert_breaks(
        match, "entente", "place light-cruiser B2", "slower-in-front", saying="slower destroyer"
    )
    assert_breaks(match, "entente", "place mine-layer B1", "slower-in-front", saying="behind")
    assert_legal(match, "entente", "place light-cruiser B1")
    assert_legal(match, "entente", "place mine-layer B2")


def test_centrals_front_row_is_the_lower_number():
    match = placed(lining_up("merchant 1", TWO_ROWS), "20 d")
    assert_breaks(match, "central", "place light-cruiser A19", "slower-in-front")
    assert_legal(match, "central", "place mine-layer A19")


def test_a_placement_that_strands_other_ships_is_refused():
    match = lining_up("mine-layer 1, destroyer 10, light-cruiser 6")
    assert_breaks(
        match, "entente", "place mine-layer A1", "room-for-the-rest", saying="10 destroyers"
    )
    assert_legal(match, "entente", "place light-cruiser A2")


def test_in_the_battle_only_mine_layers_must_lead():
    match = lining_up(TWO_ROWS, mode="battle")
    assert_breaks(match, "entente", "place mine-layer A1", "mine-layers-in-front", saying="is 2")
    placed(match, "1 D \n 2 LLLDDDDDDDDD")
    assert_breaks(
        match, "entente", "place light-cruiser M2", "room-for-the-rest", saying="3 mine-layers"
    )
    assert_legal(match, "entente", "place light-cruiser B1")
    assert_legal(match, "entente", "place mine-layer M2")


def shares(ships, room):
    """Every way to share so many ships among rows with that much room."""
    if not room:
        yield ()
        return
    for here in range(max(0, ships - sum(room[1:])), min(ships, room[0]) + 1):
        yield from ((here, *rest) for rest in shares(ships - here, room[1:]))


def can_be_completed(mode, rows, left):
    """Tries every way to share the remaining ships among the rows, which run back to front."""

    @cache
    def search(place, used, reached):
        if place == len(SLOWEST_FIRST):
            return True
        kind = SLOWEST_FIRST[place]
        room = [15 - number if n <= reached else 0 for n, number in enumerate(used)]
        if sum(room) < sum(left[later] for later in SLOWEST_FIRST[place:]):
            return False
        for share in shares(left[kind], room):
            filled = tuple(a + b for a, b in zip(used, share, strict=True))
            mine = [n for n, row in enumerate(rows) if share[n] or kind in row]
            if mode == "race" and any(n > reached for n in mine):
                continue
            if mode == "battle" and kind == "mine-layer" and set(mine) - {len(rows) - 1}:
                continue
            if search(place + 1, filled, min([reached, *mine]) if mode == "race" else reached):
                return True
        return False

    return max(map(len, rows)) <= 15 and search(0, tuple(map(len, rows)), len(rows))


@pytest.mark.parametrize(
    ("mode", "side", "fleet"),
    [
        ("race", "entente", (1, 0, 0, 10, 0, 6)),
        ("race", "central", (3, 3, 3, 3, 2, 2)),
        ("race", "entente", (10, 0, 10, 0, 10, 0)),
        ("race", "central", (2, 9, 1, 7, 4, 6)),
        ("race", "entente", (6, 4, 1, 10, 3, 7)),
        ("race", "central", (9, 2, 8, 3, 10, 9)),
        ("race", "entente", (10, 9, 0, 10, 9, 10)),
        ("battle", "central", (10, 0, 3, 0, 0, 5)),
        ("battle", "entente", (9, 1, 0, 10, 5, 7)),
    ],
)
def test_a_placement_is_legal_just_when_a_full_search_can_complete_the_line_up(mode, side, fleet):
    left, rng = Counter(dict(zip(SLOWEST_FIRST, fleet, strict=True))), Random(sum(fleet))
    fleets = [dict(+left), {"merchant": 1}]
    match = lining_up(*(fleets if side == "entente" else fleets[::-1]), mode=mode)
    rows, refused = [[] for _ in range(-(-sum(fleet) // 15))], 0
    number = [n + 1 if side == "entente" else 20 - n for n in range(len(rows))]
    while +left:
        legal, every_square = [], set()
        for kind, n in product(+left, range(len(rows))):
            after = [[*row, kind] if m == n else row for m, row in enumerate(rows)]
            action = Place(kind, Cell(min(15, len(rows[n]) + 1), number[n]))
            possible = can_be_completed(mode, after, left - Counter([kind]))
            assert match.judge(side, action).legal == possible, (rows, action)
            refused += not possible
            if possible:
                legal.append((action, n))
                free = range(len(rows[n]) + 1, 16)
                every_square |= {str(Place(kind, Cell(column, number[n]))) for column in free}
        assert offered(match, side) == every_square
        action, n = rng.choice(legal)
        match.play(side, action)
        rows[n].append(action.ship)
        left[action.ship] -= 1
    assert refused


def test_fifty_five_ships_line_up():
    fleet = dict.fromkeys(SLOWEST_FIRST, 9)
    match = placed(
        lining_up(fleet, "merchant 1"),
        """
         1 L L L L L L L L L A A A A A A
         2 A A A D D D D D D D D D U U U
         3 U U U U U U M M M M M M M M M
         4 . . . N N N N N N N N N . . .
        20 . . . . . . . m . . . . . . .
        """,
    )
    assert len(match.view(None).public.sea.ships) == 55
    assert offered(match, "entente") == {f"roll {kind}" for kind in fleet}
