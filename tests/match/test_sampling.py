"""Sampled worlds and a seat's own record, as far as the core is concerned."""

import pickle
from collections import Counter
from random import Random

import pytest
from attrs import evolve

import referee
from referee import HouseRule, Illegal, Unreadable
from referee.dice import D6, pick
from referee.hidden import NOBODY
from referee.rules import Undecided
from referee.testing import play_out
from referee.turns import Turn
from tests.match.treasure import GAME, buried, sampler, start


def chest(world):
    return str(world.view("bob").private)


def dug(*rules, **more):
    match = buried(*rules, **more)
    match.play("ann", "dig A1")
    match.play("bob", "dig B2")
    return match


def test_a_world_looks_the_same_to_its_seat_and_plays_on():
    match = dug()
    world = match.sample("ann", Random(1))
    for look in "view", "events", "token", "choices", "scene":
        assert getattr(world, look)("ann") == getattr(match, look)("ann")
    assert play_out(world.fork(), Random(2)).outcome.rule == "treasure/gold"


def test_every_secret_that_fits_is_drawn_and_no_other():
    match, rng = dug(), Random(1)
    drawn = Counter(chest(match.sample("ann", rng)) for _ in range(200))
    assert set(drawn) == {"B1", "C1", "A2", "B2", "C2"}


def test_matches_that_look_the_same_give_the_same_world():
    one, other = dug(bob="C2"), dug(bob="B1")
    for seed in range(10):
        worlds = [match.sample("ann", Random(seed)) for match in (one, other)]
        assert worlds[0].view("table") == worlds[1].view("table")


def test_a_sampler_is_handed_no_secret_and_cannot_change_what_the_seat_sees():
    handed = []

    def sampler(world):
        handed.append((world.private_of("bob"), str(world.private)))
        world.public, world.private = "bob", None

    match = dug(sampler=sampler)
    assert match.sample("ann", Random(1)).view("ann") == match.view("ann")
    assert handed == [(None, "A1")]


def test_a_world_has_no_record_and_goes_back_only_to_where_it_began():
    world = dug().sample("ann", Random(1))
    before = world.view("table")
    world.play("ann", "dig A1")
    world.undo(force=True)
    assert world.view("table") == before
    with pytest.raises(Illegal, match="no consistent past"):
        world.undo(force=True)
    with pytest.raises(Unreadable, match="no consistent past"):
        world.record()


def test_a_game_without_secrets_needs_no_sampler_and_keeps_its_past():
    match = play_out(referee.start("broadside", chance=referee.Seeded(1)), Random(1), 30)
    world = match.sample("red", Random(1))
    assert world.record() == match.record()
    assert pickle.loads(pickle.dumps(world)).view("red") == match.view("red")


def test_a_game_with_secrets_and_no_sampler_is_refused():
    with pytest.raises(Undecided, match="treasure has secrets, and no sampler"):
        dug(sampler=None).sample("ann", Random(1))


def test_a_rule_with_a_hidden_note_is_refused_until_it_samples_that():
    rule = HouseRule("luck", "There is a lucky number.")
    lucky = rule.note("lucky", 0, "secret")
    rule.opens()(lambda step: lucky.set(step, 99))
    with pytest.raises(Undecided, match="luck keeps a hidden note"):
        dug(rule).sample("ann", Random(1))
    rule.samples()(lambda world: lucky.set(world, pick(world.rng, [1, 2])))
    assert lucky.get(dug(rule).sample("ann", Random(1)).view("table")) in (1, 2)


def test_a_rule_that_has_told_a_secret_is_refused_until_it_rejects_what_does_not_fit():
    rule = HouseRule("row", "Digging tells the row of bob's chest.")
    rule.reacts("dug")(lambda step, e: step.say(f"{step.private_of('bob').row}", reveals=True))
    with pytest.raises(Undecided, match="row has looked at a secret"):
        dug(rule).sample("ann", Random(1))
    rule.samples()(lambda world: str(world.private_of("bob").row) == str(world.events[-1]))
    match, rng = dug(rule), Random(1)
    assert {chest(match.sample("ann", rng)) for _ in range(60)} == {"A2", "B2", "C2"}


def test_running_out_of_budget_is_an_error():
    rule = HouseRule("never", "No world fits.")
    rule.samples()(lambda world: False)
    with pytest.raises(Undecided, match="budget of 5,000 steps"):
        dug(rule).sample("ann", Random(1), budget=5000)


def battleship(*blues):
    match = referee.start("battleship", options={"fleet": "boat 2"}, tags={"seed": "7"})
    for action in blues:
        match.play("blue", action)
    match.play("red", "place boat A1-A2")
    match.play("red", "fire C3")
    return match


def test_a_seats_own_record_has_the_enemys_fleet_unknown_and_can_be_audited():
    record = battleship("place boat C3-C4").record("red")
    assert [str(move).strip() for move in record.moves] == [
        "blue: fleet unknown",
        "red: place boat A1-A2",
        "red: fire C3 -> hit boat",
    ]
    assert record == battleship("place boat B3-C3").record("red")
    assert ([report.status for report in referee.check_text(str(record))], record.tags) == (
        ["consistent"],
        (),
    )


def test_a_game_whose_secrets_have_no_stand_in_has_no_own_record():
    with pytest.raises(Unreadable, match="nothing can stand in for 'bury'"):
        dug().record("ann")


def test_a_world_has_neither_the_hosts_tags_nor_its_count_of_outcomes():
    first = referee.start("broadside", chance=referee.Seeded(1), tags={"seed": "1"})
    play_out(first, Random(1), 30).play("table", "abandon")
    second = first.rematch()
    alone = referee.resume(evolve(second.record(), tags=()))
    one, other = (play_out(m.sample("red", Random(1)), Random(2), 40) for m in (second, alone))
    assert one.record() == other.record()


@pytest.mark.parametrize("roll", [1, 6])
def test_a_refusal_does_not_tell_how_a_hidden_die_fell(roll):
    def opening(step):
        step.secret = "gold" if step.chance.roll(D6, "luck", NOBODY) == 6 else None

    verbs = [evolve(verb, secret=False) for verb in GAME.verbs]
    match = start(chance=referee.Scripted([roll]), sampler=None, opening=opening, verbs=verbs)
    with pytest.raises(Undecided, match="treasure has secrets, and no sampler"):
        match.sample("ann", Random(1))


def test_a_world_does_not_tell_whether_a_partner_heard_the_same():
    rule = HouseRule("echo", "Ann is greeted, and so is her partner if bob's chest is on A1.")
    rule.samples()(lambda world: True)

    @rule.before("bury")
    def greet(step, bury):
        step.say("hello", ("ann", "cy") if str(bury.cell) == "A1" else "ann", reveals=True)

    heard = []
    for cell in "A1", "B1":
        sides = {"us": ("ann", "cy"), "bob": ("bob",)}
        match = start(rule, seats=("ann", "bob", "cy"), sides=lambda seats, sides=sides: sides)
        match.play("bob", f"bury {cell}")
        world = match.sample("ann", Random(1))
        heard.append([world.events(viewer) for viewer in ("ann", "cy", None)])
    assert heard[0] == heard[1]


def test_a_house_rules_sampler_sees_the_true_turn_whatever_the_games_has_tried():
    def trying(world):
        sampler(world)
        world.turn = Turn("burying", ())

    rule, phases = HouseRule("looks", "Looks at the turn."), []
    rule.samples()(lambda world: phases.append(world.turn.phase))
    dug(rule, sampler=trying).sample("ann", Random(1))
    assert phases == ["digging"]


def test_a_world_of_a_world_and_a_pickled_one_know_no_more():
    one, other = (dug(bob=cell).sample("ann", Random(1)) for cell in ("C2", "B1"))
    assert pickle.dumps(one._engine.origin) == pickle.dumps(other._engine.origin)
    for seat in "ann", "bob", None:
        assert one.sample(seat, Random(2)).view(seat) == one.view(seat)
    assert one.sample("ann", Random(2)).token("ann") == dug().token("ann")


def test_a_seats_own_record_does_not_tell_how_the_enemy_set_up():
    match = referee.start("battleship")
    before = match.record("red")
    for action in "place cruiser A1-A3", "lift cruiser", "place destroyer B1-B2":
        match.play("blue", action)
    assert match.record("red") == match.record(None) == before


def test_a_seats_own_record_has_the_fleet_that_it_shares_with_a_partner():
    match = referee.start("battleship", seats=list("abcd"), options={"fleet": "boat 2, raft 1"})
    play_out(match, Random(1), 8)
    placed = [move for move in match.record().moves if move.seat in "ac" and "place" in str(move)]
    for seat in "a", "c":
        own = match.record(seat)
        assert [move for move in own.moves if "place" in str(move)] == placed
        assert [report.status for report in referee.check_text(str(own))] == ["consistent"]


def test_a_world_is_not_sampled_for_a_seat_whose_hidden_cards_it_lacks():
    match = play_out(referee.start("naval-panic", chance=referee.Seeded(1)), Random(1), 3)
    one, other = match.seats
    world = match.sample(one, Random(1)).sample(one, Random(2))
    with pytest.raises(Undecided, match=f"lacks what {other} saw in secret"):
        world.sample(other, Random(3))
    assert world.computer_action(other, Random(3)) == world.random_action(other, Random(3))
