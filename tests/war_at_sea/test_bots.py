"""Sampled worlds, and the computer opponent."""

from random import Random

import pytest

import referee
from referee.match.simulation import random_move
from referee.rules import Undecided
from tests.war_at_sea.matches import choosing, rolled

CARDS = "9 x Pike (destroyer, 9); 2 x Ark (carrier, 30); Eel (submarine, 12, year 1944)"


def held(match, seat):
    return match.view(seat).private.roster


def forbidding(check, on):
    rule = referee.HouseRule("strict", "A test.", games="war-at-sea")
    rule.check("strict", "A test.", on=on)(check)
    return {"house_rules": [rule]}


@pytest.mark.parametrize("seat", ["axis", "allies", None])
def test_a_world_looks_the_same_at_every_moment_and_plays_to_the_end(seat):
    rng = Random(1)
    match = referee.start("war-at-sea", options={"points": 60}, chance=referee.Seeded(3))
    while move := random_move(match, rng):
        match.play(*move)
        world = match.sample(seat, rng)
        assert world.view(seat) == match.view(seat)
        while match.view(None).turn.phase == "selecting" and (move := random_move(world, rng)):
            world.play(*move)
        assert world.outcome or match.view(None).turn.phase != "selecting"


@pytest.mark.parametrize(
    "options", [{}, {"collection": CARDS, "year": 1941}, {"collection": "Ark (carrier, 30)"}]
)
def test_a_locked_list_is_one_that_could_have_been_locked(options):
    terms = {"options": options, "house_rules": ["unique-capital-ships"]}
    match = rolled(1, 1, **terms)
    fresh = match.fork()
    match.play("axis", "take Secret (destroyer, 120)")
    match.play("axis", "lock")
    lists = {held(match.sample("allies", Random(seed)), "axis").cards for seed in range(4)}
    assert len(lists) > 1
    for cards in lists:
        again = fresh.fork()
        for card in cards:
            assert card.name != "Secret"
            again.play("axis", f"take {card}")
        assert again.judge("axis", "lock")


def test_a_seat_that_has_to_roll_holds_nothing():
    assert not held(referee.start("war-at-sea").sample(None, Random(0)), "axis").cards


def test_a_house_rule_on_locking_is_met():
    def exact(view, lock):
        roster = view.private.roster
        fits = roster.points == 200 and any(card.type == "auxiliary" for card in roster.cards)
        return None if fits else "no"

    match = rolled(1, 6, **forbidding(exact, "lock"))
    match.play("axis", "take Mule (auxiliary, 200)")
    match.play("axis", "lock")
    for seed in range(5):
        assert exact(match.sample("allies", Random(seed)).view("axis"), None) is None


def test_a_list_that_cannot_be_found_is_undecided():
    match = rolled(1, 1, **forbidding(lambda view, take: "no", "take"))
    with pytest.raises(Undecided, match="no list was found"):
        match.sample("allies", Random(0))


@pytest.mark.parametrize("collection", [None, CARDS])
def test_the_opponent_fills_its_points_and_brings_all_on(collection):
    match, rng = choosing(collection=collection, points=100).fork(referee.Seeded(1)), Random(1)
    while not match.outcome:
        seat = match.waiting[0]
        match.play(seat, match.computer_action(seat, rng))
    for force in match.view(None).public.forces.values():
        assert 100 - 12 < force.roster.points <= 100
        assert all(unit.deployed for unit in force.units)
        assert not collection or sum(card.name == "Ark" for card in force.roster.cards) <= 2
