"""Steps 3, 4, 5 and 9, and the submarines."""

import pytest

from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import (
    fired,
    force,
    go,
    in_battle,
    offered,
    phase,
    places,
    placing,
    prompt,
    quietly,
    searching,
    told,
)

NONE = "table: chart none"


def test_two_lines_exchange_fire_without_being_asked():
    match = in_battle("BB BC DD", "B DD")
    assert match.waiting == ("table",)
    assert "on the surface line: 32 factors against 1 ship, with no shift" in prompt(match)
    assert fired(go(match, NONE)) == [
        ("allied", "line", "line", "surface", 32, 1),
        ("central", "line", "line", "surface", 16, 2),
    ]


def test_a_line_that_faces_a_line_can_do_nothing_else():
    match = in_battle("BB DD", "B DD convoy SUB", surprise=2)
    assert offered(match, "allied") == ["fire line at line", "fire line at line, shift up 1"]
    assert_breaks(match, "allied", "fire line at screen", "line-fire")
    assert_breaks(match, "allied", "fire line at screened", "screened-ships")
    assert_breaks(match, "allied", "fire line at submarines", "submarines")
    assert_breaks(match, "allied", "fire screen at screen", "guns-due")
    assert_breaks(match, "allied", "hold", "exchange-fire")


def test_an_uncontested_line_may_fire_on_the_screen_which_cannot_answer():
    match = in_battle("BB", "AC DD")
    assert offered(match, "allied") == ["fire line at screen", "hold"]
    assert_breaks(match, "allied", "fire line at line", "something-to-hit")
    go(match, "allied: fire line at screen", NONE)
    assert match.view(None).public.stage == "screens"
    assert fired(match)[0] == ("allied", "line", "screen", "surface", 20, 2)
    assert [fire[0] for fire in fired(match)] == ["allied", "allied"]


def test_fire_is_simultaneous_so_a_ship_that_sinks_still_fires():
    match = go(in_battle("BB", "B"), "table: chart 1 sunk", "table: chart 1 sunk", 1, 1)
    assert match.scores == {"allied": 1, "central": 1}
    assert match.outcome.reason == "no ship is left at all"


def test_each_undamaged_ship_of_the_line_adds_one_factor_to_its_screen():
    match = quietly(in_battle("BB1 BB2 B! AC DD", "PC1 DD1 DD2"), "screens")
    assert "screen 8 + secondaries 2 = 10 factors against 3 ships" in told(match)
    assert fired(go(match, NONE))[-1] == ("central", "screen", "screen", "surface", 5, 2)


def test_a_ship_lost_in_step_3_has_no_secondary_guns_in_step_4():
    match = go(in_battle("BB1 BB2 DD", "B DD"), NONE, "table: chart 1 abort")
    go(match, "allied: assign abort BB1", 1)
    assert "screen 1 + secondaries 1 = 2 factors" in prompt(match)


def test_secondary_guns_fire_even_when_their_own_screen_is_empty():
    match = quietly(in_battle("BB1 BB2", "B DD"), "screens")
    assert fired(match)[-1] == ("allied", "screen", "screen", "surface", 2, 1)


def test_secondary_guns_never_fire_on_a_line():
    match = go(in_battle("BB", "B"), NONE, NONE)
    assert phase(match) == "abort"
    assert "step 4, screens: nobody can fire" in told(match)


def test_a_screen_that_faces_a_screen_cannot_fire_on_the_line():
    match = quietly(in_battle("DD", "B DD", surprise=2), "screens")
    assert_breaks(match, "allied", "fire screen at line", "screen-fire")
    assert_legal(match, "allied", "fire screen at screen")


def test_an_uncontested_screen_may_fire_on_the_line_without_the_secondary_guns():
    match = quietly(in_battle("BB AC DD", "B"), "screens")
    assert offered(match, "allied") == ["fire screen at line", "hold"]
    go(match, "allied: fire screen at line")
    assert fired(match)[-1] == ("allied", "screen", "line", "surface", 8, 1)


def closing(allied, order, **terms):
    match = go(quietly(in_battle(allied, "B!", **terms), "screens"), f"allied: {order}")
    return match if order == "hold" else go(match, NONE)


def test_a_screen_that_fired_on_the_line_and_has_a_dd_gets_torpedoes_free():
    match = closing("BB AC PC DD", "fire screen at line")
    assert fired(match)[-1] == ("allied", "torpedoes", "line", "submarine", 11, 1)


@pytest.mark.parametrize(("allied", "order"), [("AC PC", "fire screen at line"), ("DD", "hold")])
def test_there_are_no_free_torpedoes_without_both_the_dd_and_the_fire(allied, order):
    match = closing(allied, order)
    assert phase(match) == "abort"
    assert_breaks(match, "allied", "fire torpedoes at line", "core/turn")


def test_a_dd_that_the_secondary_guns_drive_off_launches_nothing():
    match = go(quietly(in_battle("AC DD", "B"), "screens"), "allied: fire screen at line", NONE)
    go(match, "table: chart 1 abort", "allied: assign abort DD", 1)
    assert phase(match) == "abort"


def test_a_free_attack_costs_nothing_and_no_second_can_be_bought():
    match = go(closing("DD", "fire screen at line", surprise=9), "allied: fire torpedoes at line")
    assert phase(go(match, NONE)) == "abort"
    assert force(match, "allied").surprise == 9


def test_four_points_buy_a_night_attack_on_the_line_through_the_enemy_screen():
    match = quietly(in_battle("BB AC DD", "B1 B2 DD", surprise=5), "torpedoes")
    assert offered(match, "allied") == ["fire torpedoes at line", "hold"]
    assert_breaks(match, "allied", "fire torpedoes at screen", "night-torpedoes")
    assert_breaks(match, "allied", "fire torpedoes at line shift 1", "surprise-points")
    go(match, "allied: fire torpedoes at line")
    assert fired(match)[-1] == ("allied", "torpedoes", "line", "submarine", 8, 2)
    assert force(match, "allied").surprise == 1


def test_three_points_buy_no_night_attack():
    match = quietly(in_battle("DD", "B DD", surprise=3), "abort")
    assert "torpedoes" not in [fire[1] for fire in fired(match)]


def test_submarines_choose_the_screen_or_the_line_and_only_dd_and_pc_answer():
    match = quietly(in_battle("SUB1 SUB2", "BB AC PC DD CV"), "submarines")
    assert offered(match, "allied") == ["fire submarines at screen", "fire submarines at line"]
    assert_breaks(match, "allied", "fire submarines at screened", "screened-ships")
    go(match, "allied: fire submarines at screen", NONE)
    assert fired(match) == [
        ("allied", "submarines", "screen", "submarine", 10, 3),
        ("central", "ASW", "submarines", "ASW", 4, 2),
    ]


def test_submarines_and_asw_are_simultaneous():
    match = go(in_battle("DD", "SUB"), "table: chart 1 sunk", "table: chart 1 sunk", 1, 1)
    assert match.scores == {"allied": 1, "central": 1}


def test_submarines_cannot_fire_on_submarines_nor_asw_on_ships():
    match = quietly(in_battle("SUB DD", "SUB DD", surprise=2), "submarines")
    assert_breaks(match, "allied", "fire submarines at submarines", "submarines")
    go(match, "allied: fire submarines at screen", NONE)
    assert_breaks(match, "allied", "fire ASW at screen", "submarines")
    assert_legal(match, "allied", "fire ASW at submarines")


def test_scouts_neither_fire_nor_can_be_fired_on():
    match = go(searching("BB", "PC1 PC2 convoy"), "central: scout PC1, PC2", 1, 1, "allied: done")
    assert_breaks(match, "allied", "fire line at scouts", "scouts-out-of-reach")
    assert_legal(match, "allied", "fire line at screened")
    assert fired(quietly(match, "abort")) == []


def test_screened_ships_never_fire():
    match = go(placing("BB DD CV", "SUB"), "allied: place BB, DD screened", "allied: done")
    assert offered(match, "central") == ["fire submarines at screened", "hold"]
    assert fired(quietly(match, "abort")) == []


def test_screened_ships_are_exposed_only_from_the_step_after_their_cover_is_gone():
    match = in_battle("BB DD", "PC convoy")
    assert_breaks(match, "allied", "fire line at screened", "screened-ships", saying="by PC")
    go(match, "allied: fire line at screen", "table: chart 3 sunk", 1)
    assert places(match, "central") == {"PC": "sunk this turn", "convoy": "screened"}
    go(match, "allied: fire screen at screened")
    assert fired(match)[-1] == ("allied", "screen", "screened", "surface", 2, 1)


def test_a_shift_costs_two_points_a_column_up_or_down():
    match = in_battle("BB", "B", surprise=7)
    assert_breaks(match, "allied", "fire line at line, shift up 4", "surprise-points")
    go(match, "allied: fire line at line, shift up 2")
    assert "20 factors against 1 ship, shifted 2 columns up" in prompt(match)
    go(match, NONE)
    assert_breaks(match, "allied", "shift down 2", "surprise-points")
    assert_breaks(match, "allied", "shift down 0", "shift-on-the-chart")
    go(match, "allied: shift down 1")
    assert "16 factors against 1 ship, shifted 1 column down" in prompt(match)
    assert match.view(None).public.volleys[-1].shift == -1
    assert force(match, "allied").surprise == 1
