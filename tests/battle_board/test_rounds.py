"""Steps 6 to 8 and 10, and what is carried into the next combat."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from tests.battle_board.table import (
    fired,
    force,
    go,
    in_battle,
    mustering,
    phase,
    places,
    quietly,
    searching,
    told,
)

STAY = "allied: stay", "central: stay"
DONE = "allied: done", "central: done"


def test_either_side_may_withdraw_at_step_6_and_the_initiator_is_asked_first():
    match = in_battle("BB", "B", first="central")
    assert_breaks(match, "central", "withdraw", "core/turn")
    assert_breaks(quietly(match, "abort"), "allied", "withdraw", "core/turn")
    assert_legal(match, "central", "withdraw")
    go(match, "central: stay", "allied: withdraw")
    assert match.outcome == referee.Outcome("complete", (), "allied withdrew")


def test_a_later_round_needs_a_new_search_but_no_new_flip():
    match = quietly(in_battle("BB", "B"), "abort")
    failed = go(match.fork(referee.TableDice()), *STAY, 4, 4)
    assert failed.outcome.reason == "both searches failed"
    assert go(match, *STAY, 3, 3, *DONE).view(None).public.title == "round 2, step 3, battle lines"


def test_surprise_lasts_for_one_round():
    match = go(quietly(in_battle("BB", "B", surprise=9), "abort"), *STAY, 2, 1)
    assert (force(match, "allied").surprise, force(match, "central").surprise) == (0, 1)


def test_scouts_help_the_second_search_and_then_join():
    match = go(searching("BC PC", "B DD"), "allied: scout BC, PC", 1, 1, "central: done")
    go(match, *STAY, 5, 5)
    assert places(match, "allied") == {"BC": "line", "PC": "screen"}
    assert_breaks(match, "allied", "scout BC, PC", "core/turn")
    quietly(go(match, *DONE), "abort")
    assert go(match, *STAY, "allied: search", 5, 5).outcome.reason == "both searches failed"


def test_a_screen_may_enter_the_line_once_no_enemy_screen_is_left():
    match = quietly(in_battle("BB AC DD convoy", "B"), "abort")
    assert_breaks(match, "allied", "advance AC", "core/turn")
    go(match, *STAY, 1, 1, *DONE)
    assert_breaks(match, "allied", "advance convoy", "advance")
    go(match, "allied: advance AC")
    assert fired(match)[-1] == ("allied", "line", "line", "surface", 27, 1)


def test_no_screen_advances_past_an_enemy_screen_even_one_of_scouts_that_just_joined():
    match = go(searching("BB DD", "B PC1 PC2"), "central: scout PC1, PC2", 1, 1)
    go(quietly(go(match, "allied: done", "central: done"), "abort"), *STAY, 1, 1, *DONE)
    assert_breaks(match, "allied", "advance DD", "core/turn")


def test_free_torpedoes_are_earned_anew_in_each_round():
    match = go(in_battle("DD", "B!"), "central: hold", "allied: fire screen at line")
    go(quietly(match, "abort"), *STAY, 1, 1, *DONE, "allied: pass", "central: hold", "allied: hold")
    assert phase(match) == "abort"


def test_the_combat_ends_when_a_side_has_no_ship_left_and_scouts_count_as_ships():
    sinking = "table: chart 1 sunk", "table: chart none", 1
    assert go(in_battle("BB", "B"), *sinking).outcome.reason == "central has no ship left"
    match = go(searching("BB", "B PC1 PC2"), "central: scout PC1, PC2", 1, 1)
    assert phase(go(match, "allied: done", "central: done", *sinking)) == "abort"


def bloodied(**terms):
    """Of central's line, B1 and BC are sunk, B2 is damaged, B3 aborted and B4 untouched."""
    match = in_battle("BB", "B1 B2 B3 B4 BC", **terms)
    go(match, "table: chart 2 sunk, 1 damaged, 1 abort", "table: chart none")
    for words in ("sunk B1", "sunk BC", "damaged B2", "abort B3"):
        go(match, f"central: assign {words}", 1)
    return match


def test_morale_is_totalled_at_the_end_and_the_sunk_go_to_the_locker():
    match = bloodied(morale="BC 4, DD 0")
    assert places(match, "central")["BC"] == "sunk this turn"
    go(match, "allied: withdraw")
    assert match.scores == {"allied": 5, "central": 0}
    assert "central loses morale: B1 (1) + BC (4) = 5; 1 a ship is this project's" in told(match)
    assert [ship.name for ship in force(match, "central").at("locker")] == ["B1", "BC"]


@pytest.mark.parametrize("morale", ["BB", "BB -1", "BB 1.5", "XX 2", "BB 1, bb 2", "BB 12345"])
def test_a_morale_option_that_cannot_be_read_is_refused(morale):
    with pytest.raises(referee.BadSetup, match="option morale"):
        mustering(morale=morale)


@pytest.mark.parametrize("ending", ["allied: withdraw", "central: resign"])
def test_a_rematch_carries_the_survivors_and_the_locker_in_a_record_that_stands_alone(ending):
    match = referee.resume(str(go(bloodied(), ending).rematch().record()))
    assert places(match, "central") == {
        "B4": "unplaced",
        **dict.fromkeys(["B2", "B3"], "repair pool"),
        **dict.fromkeys(["B1", "BC"], "locker"),
    }
    assert force(match, "allied").ships["bb"].face_down
    assert match.scores == {"allied": 0, "central": 0}
    third = go(match, "table: draw").rematch()
    assert places(third, "central") == places(match, "central")


def test_a_ship_that_aborted_to_port_comes_to_the_next_combat_face_down():
    match = go(bloodied(house_rules=["abort-to-port"]), "allied: withdraw").rematch()
    ship = force(match, "central").ships["b3"]
    assert (ship.place, ship.face_down) == ("unplaced", True)


def test_on_the_world_map_the_report_notes_each_damaged_ship():
    (report,) = referee.check_text(str(bloodied(**{"world map": True}).record()))
    assert [warning.message for warning in report.warnings] == [
        "central's B2 must return to a world-map port when it is repaired"
    ]
    assert bloodied().warnings == ()


def test_a_house_rule_ends_a_sides_part_where_both_act_at_once():
    rule = referee.HouseRule("one-order", "A side places once.", games="battle-board")
    rule.reacts("placed")(lambda step, placed: step.end_turn())
    match = go(searching("BB DD", "B", house_rules=[rule]), 1, 1, "allied: place DD screened")
    assert match.waiting == ("central",)
    go(match, "central: place B line")
    assert places(match, "allied") == {"BB": "line", "DD": "screened"}


def test_a_house_rule_puts_a_side_out():
    rule = referee.HouseRule("mutiny", "The initiator's crews mutiny.", games="battle-board")
    rule.reacts("initiated")(lambda step, event: step.put_out(event.seat, "mutiny"))
    match = go(searching("BB", "B", house_rules=[rule]), 1, 1)
    assert (match.outcome.winners, match.outcome.rule) == (("central",), "core/last-side")
