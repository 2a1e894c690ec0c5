"""What the players are told."""

import pytest

import referee
from tests.battle_board.table import go, in_battle, quietly, searching, told


def refusal(match, seat, action):
    (violation,) = match.judge(seat, action).violations
    return violation.message


def test_the_status_line_names_the_seat_once():
    status = in_battle("BB", "AC DD").scene(None).status
    assert status.startswith(
        "waiting for allied: round 1, step 3, battle lines: "
        "'fire line at screen' (20 factors against 2 ships) or 'hold'"
    )


def test_each_panel_has_a_title_of_its_own():
    columns = in_battle("BB", "B").scene(None).columns
    assert [[panel.title for panel in column] for column in columns] == [
        ["allied's ships", "allied, the initiator"],
        ["central's ships", "central"],
    ]
    assert [zone.title for zone in columns[0][0].zones][:2] == ["scouts (PC, AC, BC)", "screened"]


def test_a_seat_that_ends_in_s_takes_a_bare_apostrophe():
    match = referee.start("battle-board", seats=["Allies", "Germans"], chance=referee.Seeded(1))
    for seat in match.seats:
        go(match, f"{seat}: muster A (BB, attack 8, defence 3)", f"{seat}: ready search 4")
    assert "Germans' search" in told(go(match, "Allies: initiate with A"))
    assert "s's" not in told(match)


def test_fire_at_an_empty_zone_is_told_where_it_can_go():
    assert refusal(in_battle("BB", "DD"), "allied", "fire line at line") == (
        "the enemy has no line; your line can fire only at the enemy screen"
    )


def test_asw_is_not_told_that_the_screened_ships_are_only_covered():
    match = quietly(in_battle("DD", "DD SUB convoy", surprise=2), "submarines")
    assert refusal(match, "allied", "fire ASW at screened") == (
        "your DD and PC can fire only at the enemy submarines, not its screened ships"
    )


def test_scouting_out_of_turn_is_told_whose_turn_it_is():
    match = searching("PC1 PC2", "PC1 PC2")
    assert "waiting for allied" in refusal(match, "central", "scout PC1, PC2")


def test_secondary_guns_that_fire_alone_are_not_called_a_screen():
    match = go(in_battle("BB", "DD"), "allied: hold")
    assert "allied fires its secondary guns at the enemy screen" in told(match)


def test_secondary_guns_cannot_be_ordered_to_fire_on_a_line():
    match = quietly(in_battle("BB DD", "B"), "screens")
    with pytest.raises(referee.Unreadable, match="never fire on a line"):
        match.judge("allied", "fire secondaries at line")
    assert match.judge("allied", "fire screen at line").legal
