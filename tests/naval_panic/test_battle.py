import pytest

from referee import Illegal
from referee.testing import assert_breaks, assert_legal
from tests.naval_panic.charts import FOUR, at_sea, drawn, offered, play, rolled, told

SPARES = "\n 1 . . . . . . . . . . . . . . N \n 20 . . . . . . . . . . . . . . n"


def battle(picture, ship, *dice, **terms):
    return rolled(at_sea(picture + SPARES, mode="battle", **terms), ship, *dice)


def assert_board(match, picture):
    assert match.view(None).public.sea.ships == drawn(picture + SPARES)


@pytest.mark.parametrize(
    ("attack", "defence", "left"), [(6, 2, "7 D"), (2, 2, "8 . n"), (0, 1, "8 . n")]
)
def test_the_higher_roll_takes_the_other_ship_and_a_tie_goes_to_the_defender(attack, defence, left):
    match = play(battle("5 D \n 8 . n", "destroyer", 2, attack, defence), "entente: move A5 A7")
    assert_board(match, left)
    assert match.waiting == ("central",)
    assert match.scores == {"entente": 0, "central": 0}
    assert "attacking B8: d10" in told(match)[-3]


def test_each_ship_fights_with_its_own_die_the_attacker_first():
    match = play(battle("5 N \n 8 l", "mine-layer", 2, 4, 20), "entente: move A5 A7")
    assert told(match)[-1].endswith("mine-layer is taken by central's light-cruiser on A8, 4 to 20")
    with pytest.raises(Illegal, match="shows 1 to 4"):
        play(battle("5 N \n 8 l", "mine-layer", 2, 20, 4), "entente: move A5 A7")


def test_a_move_may_end_on_an_enemy_but_not_on_a_friend_nor_pass_either():
    match = battle("5 D . M \n 6 . u \n 7 d", "destroyer", 2)
    assert offered(match, "entente") == {"move A5 A7"}
    assert_breaks(match, "entente", "move A5 C5", "free-square")
    assert_breaks(match, "entente", "move A5 C7", "clear-course")


def test_the_enemy_on_the_same_square_is_fought_first():
    picture = "5 D \n 7 u n"
    won = play(battle(picture, "destroyer", 2, 9, 8, 5, 4), "entente: move A5 A7")
    assert_board(won, "7 D")
    lost = play(battle(picture, "destroyer", 2, 3, 8), "entente: move A5 A7")
    assert_board(lost, "7 u n")
    halted = play(battle(picture, "destroyer", 2, 9, 8, 1, 4), "entente: move A5 A7")
    assert_board(halted, "7 . n")


def test_the_mover_picks_among_several_enemies_and_the_last_fight_starts_by_itself():
    picture = "5 . D \n 6 u . . \n 7 . . M \n 8 m n . l"
    match = play(battle(picture, "destroyer", 2, *[9, 1] * 3, seats=FOUR), "ann: move B5 B7")
    assert offered(match, "ann") == {"attack A6", "attack A8", "attack B8"}
    for cell in ("C7", "D8", "B7", "C8"):
        assert_breaks(match, "ann", f"attack {cell}", "enemy-alongside", saying="can attack")
    assert_breaks(match, "ann", "attack P7", "on-the-board")
    assert_breaks(match, "cy", "attack A6", "core/turn")
    assert_breaks(match, "ann", "roll merchant", "core/turn")
    assert offered(play(match, "ann: attack A8"), "ann") == {"attack A6", "attack B8"}
    assert_board(play(match, "ann: attack B8"), "7 . D M \n 8 . . . l")
    assert match.waiting == ("bob",)


def test_a_ship_that_is_taken_fights_no_more():
    match = battle("5 . D \n 8 m n u", "destroyer", 2, 1, 6)
    assert_board(play(match, "entente: move B5 B7; entente: attack A8"), "8 m n u")
    assert (match.waiting, match.view(None).public.attacker) == (("central",), None)


def test_a_merchant_only_defends():
    match = battle("5 M \n 7 d \n 8 . . n", "merchant", 2)
    assert_breaks(match, "entente", "move A5 A7", "merchant-defends", saying="destroyer on A7")
    assert_board(play(match, "entente: move A5 C7"), "7 d . M \n 8 . . n")
    match = play(rolled(match, "destroyer", 1, 3, 6), "central: move A7 B7")
    assert_board(match, "7 . . M \n 8 . . n")


def test_a_merchant_that_stays_put_is_not_said_to_attack_itself():
    ruling = battle("5 M", "merchant", 2).judge("entente", "move A5 A5")
    assert [violation.rule for violation in ruling.violations] == ["naval-panic/exact-count"]


def test_a_merchant_whose_only_move_is_onto_an_enemy_loses_its_turn():
    assert battle("5 M d \n 6 d d", "merchant", 1).waiting == ("central",)
    assert battle("5 U d \n 6 d d", "u-boat", 1).waiting == ("entente",)


def test_passing_by_or_under_an_enemy_starts_nothing():
    match = play(battle("5 U \n 6 d d", "u-boat", 3), "entente: move A5 A8")
    assert_board(match, "6 d d \n 8 U")


def test_a_ship_that_stays_put_or_reaches_port_starts_nothing():
    assert_board(battle("5 D d", "destroyer", 0), "5 D d")
    match = play(battle("19 D d", "destroyer", 2), "entente: move A19 off")
    assert_board(match, "19 . d")


def test_there_is_no_fighting_in_the_race():
    match = play(rolled(at_sea("5 D \n 8 d" + SPARES), "destroyer", 2), "entente: move A5 A7")
    assert_board(match, "7 D \n 8 d")
    assert_breaks(match, "central", "attack A7", "core/turn")


def test_a_bending_move_may_end_on_an_enemy():
    match = battle("5 D \n 6 M \n 7 . d", "destroyer", 3, path="bending")
    assert_legal(match, "entente", "move A5 B7")


@pytest.mark.parametrize("dice", [(9, 1), (1, 4)])
@pytest.mark.parametrize(
    ("in_port", "winners"), [((2, 1), ("entente",)), ((1, 2), ("central",)), ((1, 1), ())]
)
def test_when_a_side_has_no_ship_left_only_ships_in_port_count(dice, in_port, winners):
    match = rolled(at_sea("5 D \n 7 n", mode="battle", in_port=in_port), "destroyer", 2, *dice)
    outcome = play(match, "entente: move A5 A7").outcome
    assert (outcome.kind, outcome.winners) == ("win" if winners else "draw", winners)


def test_clearing_the_board_first_does_not_win_the_battle():
    match = rolled(at_sea("20 D", mode="battle", in_port=(0, 1)), "destroyer", 1)
    assert play(match, "entente: move A20 off").outcome.kind == "draw"
