"""What a front end may ask of a match."""

import pytest

import referee

FLEETS = {"entente fleet": "merchant 1", "central fleet": "merchant 1"}


def test_words_are_read_and_the_last_move_is_told_as_a_record_would():
    match = referee.start("battleship", options={"fleet": "raft 1"})
    assert match.last_move is None
    match.play("red", "place raft A1")
    match.play("blue", "place raft J10")
    action, answer = match.read("RED", "Fire 12 -> MISS")
    assert (str(action), answer) == ("fire B2", "miss")
    with pytest.raises(referee.Unreadable):
        match.read("red", "fire B2 -> C3")
    match.play("red", action)
    assert str(match.last_move) == "red: fire B2 -> miss\n"


@pytest.mark.parametrize(
    ("game", "options", "secrecy"),
    [("battleship", {}, "seats"), ("naval-panic", {}, "seats"), ("naval-panic", FLEETS, "none")],
)
def test_a_match_says_whether_seats_have_something_to_hide(game, options, secrecy):
    assert referee.start(game, options=options).secrecy == secrecy


def test_the_rules_in_force_include_the_house_rules():
    plain, apart = (referee.start("battleship", house_rules=h) for h in ([], ["no-touching"]))
    added = set(apart.rules.by_id) - set(plain.rules.by_id)
    assert {rule.partition("/")[0] for rule in added} == {"no-touching"}
