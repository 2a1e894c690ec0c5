"""What words could mean, when they are not written as the game writes them."""

from random import Random

import pytest

import referee
from referee import HouseRule, Unreadable
from referee.testing import play_out

GAMES = "sea-battle", "battleship", "naval-panic", "broadside", "war-at-sea", "battle-board"


def refused(match, seat, text):
    before = match.record()
    with pytest.raises(Unreadable) as judged:
        match.judge(seat, text)
    with pytest.raises(Unreadable) as played:
        match.play(seat, text)
    assert (match.record(), judged.value.facts) == (before, played.value.facts)
    return played.value


def meant(match, seat, text):
    return refused(match, seat, text).facts["meant"]


def firing(seed=1, **terms):
    return play_out(referee.start("battleship", **terms), Random(seed), 10)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("place sub a1-a3", ["place submarine A1-A3"]),
        ("place the carrier on A1 A2 A3 A4 A5", ["place carrier A1-A5"]),
        ("put my destroyer at b2 down", ["place destroyer B2-B3"]),
        ("plce sub a1 to a3", ["place submarine A1-A3"]),
        ("a1-a3", ["place cruiser A1-A3", "place submarine A1-A3"]),
        ("fire at a1-a3", []),
        ("carrier a1-a2", []),
        ("!", []),
    ],
)
def test_while_placing(text, expected):
    assert meant(referee.start("battleship"), "red", text) == expected


@pytest.mark.parametrize(
    "text",
    ["B7", "fire at b7", "Fire B7!", "b7 fire", "fier b7", "I'd like to shoot at b 7, please"],
)
def test_a_shot_is_offered_and_shown_but_only_while_it_is_legal(text):
    match = firing()
    error = refused(match, "red", text)
    assert error.facts["meant"] == ["fire B7"]
    assert error.message.endswith("did you mean 'fire B7'?")
    assert meant(match, "blue", text) == []
    match.play("red", "fire B7")
    match.play("blue", "fire A1")
    assert meant(match, "red", text) == []


def test_a_name_that_is_wrong_and_not_merely_loose_is_still_a_rules_to_refuse():
    match = referee.start("battleship")
    for ship in "dinghy", "crusier":
        assert match.judge("red", f"place {ship} A1-A3").violations[0].code == "unknown-ship"


def test_orders_under_sail():
    match, rng = referee.start("broadside", chance=referee.Seeded(1)), Random(1)
    while not match.judge("blue", "sail brig S 1"):
        play_out(match, rng, 1)
        assert not match.outcome
    assert meant(match, "blue", "end turn") == ["end"]
    assert meant(match, "blue", "brig s 1") == ["sail brig S 1"]
    assert "sail brig S 1" in meant(match, "blue", "brig s")
    for seat, text in ("red", "brig s 1"), ("blue", "brig s 99"):
        assert "did you mean" not in refused(match, seat, text).message


def test_a_house_rules_action_is_offered_too_and_what_it_forbids_is_not():
    rules = {"house_rules": ["sonar", "islands"]}
    match = firing(plugins=[f"examples/house_rules/{n}.py" for n in rules["house_rules"]], **rules)
    assert meant(match, "red", "B7") == ["fire B7", "sonar B7"]
    assert meant(match, "red", "C3") == ["sonar C3"]


def test_a_rule_that_crashes_on_a_guess_does_not_hide_the_refusal():
    rule = HouseRule("brittle", "Crashes.")
    rule.check("crash", "Crashes.", on="fire")(lambda view, fire: 1 / 0)
    assert meant(firing(house_rules=[rule]), "red", "B7") == []


@pytest.mark.parametrize("game", GAMES)
def test_in_any_game_a_polite_action_is_found_from_the_seats_view_alone(game):
    match, rng = referee.start(game, chance=referee.Seeded(2)), Random(2)
    for _ in range(8):
        if match.waiting and (seat := match.waiting[0]) != "table":
            action = str(match.random_action(seat, rng))
            found = meant(match, seat, f"please {action}!")
            assert action in found
            assert all(match.judge(seat, each) for each in found)
            with pytest.raises(Unreadable) as imagined:
                match.sample(seat, rng).judge(seat, f"please {action}!")
            assert imagined.value.facts["meant"] == found
        play_out(match, rng, 4)
