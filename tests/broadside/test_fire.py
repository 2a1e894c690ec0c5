import pytest

from referee import Outcome
from referee.testing import assert_breaks, assert_legal
from tests.broadside.boards import assert_shows, sea, told

# The stars that a broadside covers are marked *.
BROADSIDES = {
    "↑": ". . . / * @ * / . . .",
    "↗": "* . . / . @ . / . . *",
    "→": ". * . / . @ . / . * .",
    "↘": ". . * / . @ . / * . .",
    "↓": ". . . / * @ * / . . .",
    "↙": "* . . / . @ . / . . *",
    "←": ". * . / . @ . / . * .",
    "↖": ". . * / . @ . / * . .",
}


def fired(picture, **terms):
    match = sea(picture, **terms)
    match.play("blue", "end")
    return match


@pytest.mark.parametrize("arrow", BROADSIDES)
def test_a_broadside_covers_the_two_neighbours_at_right_angles(arrow):
    pattern = BROADSIDES[arrow].replace("/", "\n")
    for place, mark in enumerate(pattern):
        if mark in ".*":
            picture = f"{pattern[:place]}G↑{pattern[place + 1 :]}".replace("*", ".")
            match = fired(picture.replace("@", f"L{arrow}"))
            assert match.scores["red"] == (mark == "*"), picture


def test_a_broadside_reaches_no_further_than_the_next_star():
    assert_shows(fired("F↑ . L↑"), "F↑ . L↑")


def test_ships_side_by_side_both_lose_a_mast_at_the_end_of_either_turn():
    match = fired("F↑ L↓")
    assert_shows(match, "F↑2 L↓3")
    match.play("red", "end")
    assert_shows(match, "F↑1 L↓2")


def test_crossing_the_t_hits_without_reply():
    match = fired(
        """
        F→
        L↑
        """
    )
    assert_shows(
        match,
        """
        F→
        L↑3
        """,
    )


def test_both_broadsides_fire_at_once():
    assert_shows(fired("F→ L↑ G←"), "F→2 L↑ G←2")


def test_a_ship_between_two_enemies_loses_two_masts_and_hits_both():
    match = fired("F↑ L↑ G↑")
    assert_shows(match, "F↑2 L↑2 G↑2")
    assert match.scores == {"blue": 2, "red": 2}


def test_friends_do_not_fire_on_each_other():
    assert_shows(fired("F↑ M↑ . L↑ K↑"), "F↑ M↑ . L↑ K↑")


def test_nothing_is_fired_at_a_ship_that_only_sails_past():
    match = sea("F→ . .\n. L→ .")
    match.play("blue", "sail frigate-1 E 2")
    match.play("blue", "end")
    assert match.scores == {"blue": 0, "red": 0}


def test_two_ships_sink_each_other():
    match = sea("B↑1 L↑1")
    assert told(match.play("blue", "end"))[1:7] == [
        "the brig fires a broadside at line-1",
        "line-1 fires a broadside at the brig",
        "line-1 loses 1 mast: none left",
        "line-1 sinks on B10",
        "the brig loses 1 mast: none left",
        "the brig sinks on A10",
    ]
    assert_shows(match, ". .")


def test_a_sunk_ship_neither_sails_nor_blocks_nor_fires():
    match = fired("F↑ L↑1 . K←", options={"gauge": "2 2 2 2 2"})
    assert_shows(match, "F↑2 . . K←")
    assert_breaks(match, "red", "sail line-1 N 0", "afloat", saying="line-1 is sunk")
    assert_legal(match, "red", "sail line-2 W 2")
    match.play("red", "end")
    assert_shows(match, "F↑2 . . K←")


def test_the_score_counts_only_masts_that_were_there():
    assert fired("F↑ L→1 G↑").scores == {"blue": 1, "red": 0}


def test_one_broadside_sinks_the_merchant_and_no_card_is_drawn():
    match = fired("M↑ L↑", cards=[])
    assert match.outcome == Outcome.win("red", "the merchant is sunk")
    assert match.scores == {"blue": 0, "red": 1}
    assert match.record().moves[-1].chance == ()


def test_the_merchant_fires_only_if_the_option_arms_it():
    assert_shows(fired("M↑ L→"), "M↑ L→")
    assert_shows(fired("M↑ L→", options={"merchant fires": True}), "M↑ L→3")


def test_red_wins_even_if_its_last_ship_sinks_with_the_merchant():
    match = fired("M↑ L↑1", options={"merchant fires": "yes"})
    assert (match.outcome.winners, match.scores) == (("red",), {"blue": 1, "red": 1})


def test_with_both_red_ships_sunk_red_still_ends_each_turn_with_a_card():
    match = fired("L→1 F↑ K→1 . M↓", at="A15")
    assert (match.outcome, match.waiting) == (None, ("red",))
    assert [str(action) for action in match.choices("red")] == ["end", "resign"]
    match.play("red", "end")
    assert match.record().moves[-1].chance == ("card 2S",)
    match.play("blue", "sail merchant S 1")
    assert match.outcome.winners == ("blue",)
