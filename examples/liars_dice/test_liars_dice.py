from random import Random

import referee_liars_dice as plugin

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal, position


def after(moves="", header=""):
    """North holds 1 and 5, and south 5 and 6."""
    record = f"""
        game: liars-dice
        option: dice = 2
        {header}
        chance: d6 1, d6 5, d6 5, d6 6
        {moves}
    """
    return position(record, plugins=[plugin])


def test_a_seat_sees_only_its_own_cup_and_samples_the_other():
    view = after().view("north")
    assert (view.private, view.private_of("south")) == ((1, 5), None)
    match, rng = after(), Random(1)
    worlds = [match.sample("north", rng) for _ in range(300)]
    assert all(world.view("north") == view for world in worlds)
    assert len({world.view("south").private for world in worlds}) == 21


def test_a_round_opens_with_a_bid_that_could_be_true():
    assert_breaks(after(), "north", "call", "bid-first")
    assert_breaks(after(), "north", "bid 5 x 2", "possible-bid", saying="1 to 4 dice")
    assert_breaks(after(), "north", "bid 1 x 7", "possible-bid")


def test_a_bid_must_go_higher():
    match = after("north: bid 2 x 5")
    assert_breaks(match, "south", "bid 2 x 5", "higher-bid")
    assert_breaks(match, "south", "bid 1 x 6", "higher-bid")
    assert_legal(match, "south", "bid 2 x 6")
    assert_legal(match, "south", "bid 3 x 1")


def test_a_refusal_has_a_code_and_facts():
    [fault] = after("north: bid 2 x 5").judge("south", "bid 1 x 6").violations
    assert (fault.code, fault.facts) == ("too-low", {"seat": "north", "number": 2, "face": 5})


def test_calling_a_true_bid_costs_the_caller_a_die():
    match = after("north: bid 2 x 5")
    match.play("south", "call")
    assert (match.scores, match.waiting) == ({"north": 2, "south": 1}, ("south",))


def test_calling_a_lie_costs_the_bidder_a_die():
    match = after("north: bid 3 x 5")
    match.play("south", "call")
    assert (match.scores, match.waiting) == ({"north": 1, "south": 2}, ("north",))


def test_a_wild_one_makes_that_bid_true():
    match = after("north: bid 3 x 5", "house rules: wild-ones")
    match.play("south", "call")
    assert match.scores == {"north": 2, "south": 1}


def test_the_last_seat_with_a_die_wins():
    chance = referee.Scripted([2, 3])
    match = referee.start("liars-dice", options={"dice": 1}, chance=chance, plugins=[plugin])
    match.play("north", "bid 1 x 6")
    match.play("south", "call")
    assert match.outcome.seats == ("south",)


def test_the_game_plays_properly_and_keeps_its_secrets():
    done = assert_conforms("liars-dice", twins=4, seats=["ann", "bo", "cy"], plugins=[plugin])
    assert done.finished == done.games
