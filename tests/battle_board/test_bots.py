"""Sampled worlds, and the computer opponent."""

from collections import Counter
from random import Random

import pytest

import referee
from referee.match.simulation import random_move
from referee.rules import Undecided
from tests.battle_board.table import go, placing, ships

FORCE = (
    "2 x Lion (BB, attack 8, defence 3); Hind (BC, attack 6, defence 5); "
    "Ram (AC, attack 3, defence 6); 2 x Lark (PC, attack 2, defence 7); "
    "3 x Pup (DD, attack 1, defence 8)"
)


def plan(match, seat="central"):
    return dict(match.view(seat).private)


def strictly(check, on):
    """Twelve ships a side are to be placed, under one more check."""
    rule = referee.HouseRule("strict", "A test.", games="battle-board")
    rule.check("strict", "A test.", on=on)(check)
    force = ships(" ".join(f"BB{n}" for n in range(12)))
    match = referee.start(
        "battle-board",
        options={"allied forces": force, "central forces": force},
        house_rules=[rule],
        chance=referee.Scripted([1, 1]),
    )
    go(match, "allied: ready search 3", "central: ready search 3")
    return go(match, "allied: initiate with BB1")


@pytest.mark.parametrize("seat", ["allied", None])
def test_a_world_looks_the_same_at_every_moment_and_plays_to_the_end(seat):
    rng, match = Random(2), placing("BB DD", "BB DD CV").fork(referee.Seeded(1))
    while move := random_move(match, rng):
        world = match.sample(seat, rng)
        assert world.view(seat) == match.view(seat)
        while later := random_move(world, rng):
            world.play(*later)
        assert world.outcome
        match.play(*move)


def test_every_sealed_placement_is_about_equally_likely():
    match, rng = go(placing("BB", "BB DD CV"), "central: place BB line", "central: done"), Random(0)
    plans = (plan(match.sample("allied", rng)) for _ in range(400))
    seen = Counter((each["BB"], each["DD"]) for each in plans)
    assert set(seen) == {(bb, dd) for bb in ("line", "screened") for dd in ("screen", "screened")}
    assert all(70 < times < 130 for times in seen.values())


@pytest.mark.parametrize("on", ["place", "done"])
def test_a_house_rule_that_limits_a_zone_is_met(on):
    def one_screened(view, action):
        zones = [*view.private.values(), *(action.zone for _ in getattr(action, "ships", ()))]
        return "no" if zones.count("screened") > 1 else None

    match = go(strictly(one_screened, on), "central: done")
    for seed in range(4):
        assert list(plan(match.sample("allied", Random(seed))).values()).count("screened") <= 1


def test_a_placement_that_cannot_be_found_is_undecided():
    with pytest.raises(Undecided, match="budget"):
        strictly(lambda view, done: "no", "done").sample("allied", Random(0), budget=50_000)


def lead_over_random_play(seed):
    options = {"allied forces": FORCE, "central forces": FORCE}
    match = referee.start("battle-board", options=options, chance=referee.Seeded(seed))
    rng, (bot, other) = Random(seed), match.seats[:: 1 if seed % 2 else -1]
    while not match.outcome:
        seat, action = random_move(match, rng)
        if seat == bot:
            action = match.computer_action(bot, rng)
        match.play(seat, action)
    return match.scores[bot] - match.scores[other]


def test_the_opponent_beats_random_play_with_equal_forces():
    leads = [lead_over_random_play(seed) for seed in range(60)]
    assert sum(lead > 0 for lead in leads) > 2 * sum(lead < 0 for lead in leads)


def test_the_opponent_musters_a_force_if_it_is_given_none():
    match, played = referee.start("battle-board"), []
    while "allied" in match.waiting:
        played.append(action := match.computer_action("allied", Random(1)))
        match.play("allied", action)
    assert [action.keyword() for action in played] == ["muster"] * 4 + ["ready"]
