"""A token stands for a seat's present moment, and tells it nothing."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import referee
from referee import HouseRule, Illegal, Scripted, Seeded, TableDice
from referee.dice import D6
from referee.testing import play_out
from tests import pig


def tokens(match):
    return {seat: match.token(seat) for seat in (*match.seats, "table")}


def pig_match(**terms):
    return referee.start("pig", plugins=[pig], **{"chance": Seeded(1), **terms})


def assert_stale(match, seat, action, token, played=False):
    before = match.record()
    with pytest.raises(Illegal) as refused:
        match.play(seat, action, token=token)
    assert [(v.rule, v.code, v.facts) for v in refused.value.violations] == [
        ("core/stale", "stale", {"seat": seat, "played": played})
    ]
    assert match.judge(seat, action, token=token).violations == refused.value.violations
    assert match.record() == before


def test_a_double_click_plays_once():
    match = pig_match()
    token = match.token("ann")
    match.play("ann", "greet Bo from Hull", token=token)
    assert_stale(match, "ann", "GREET Bo from Hull", token, played=True)
    assert_stale(match, "ann", "greet Bo from York", token)
    assert_stale(match, "bo", "greet Bo from Hull", token)


def test_a_retry_is_stale_though_the_turn_has_come_round():
    match = pig_match()
    token = match.token("ann")
    match.play("ann", "throw 2", token=token)
    match.play("bo", "throw 2")
    assert_stale(match, "ann", "throw 2", token, played=True)


def test_of_many_threads_with_one_token_only_one_plays():
    match = pig_match()
    token = match.token("ann")
    with ThreadPoolExecutor(8) as pool:
        tries = [pool.submit(match.play, "ann", "greet a from b", token=token) for _ in range(32)]
    assert sum(each.exception() is None for each in tries) == len(match.record().moves) == 1


@pytest.mark.parametrize("token", ["", "nonsense", 0])
def test_no_other_text_will_do(token):
    match = pig_match()
    assert_stale(match, "ann", "throw 2", token)
    assert_stale(match, "ann", "throw 2", match.token("bo"))


def test_an_opponents_secret_action_leaves_it_alone():
    match = referee.start("battleship", options={"fleet": "boat 2, raft 1"})
    token = match.token("red")
    for action in "place boat A1-A2", "place raft D4":
        match.play("blue", action)
        assert match.token("red") == token
    match.play("red", "place boat A1-A2", token=token)


def test_hidden_chance_leaves_it_alone():
    rule = HouseRule("peek", "Each throw has a hidden die as well.")
    rule.reacts("said")(lambda step, event: step.chance.roll(D6, "a peek", seen_by=step.seat))
    seen = []
    for script in ["hare", "owl", 4, 1], ["fox", "owl", 4, 6]:
        match = pig_match(house_rules=[rule], chance=Scripted(script))
        match.play("ann", "throw 1")
        seen.append(tokens(match))
    assert seen[0]["bo"] == seen[1]["bo"]
    assert seen[0]["ann"] != seen[1]["ann"]


@pytest.mark.parametrize("game", [game["name"] for game in referee.games()])
def test_it_survives_resume_reopen_fork_and_pickle(game, tmp_path):
    with referee.start(game, chance=Seeded(2), journal=tmp_path / "j.game") as match:
        play_out(match, Random(2), 16)
    record, now = match.record(), tokens(match)
    assert tokens(referee.resume(str(record))) == now
    assert tokens(referee.resume(referee.to_data(record))) == now
    assert tokens(match.fork()) == tokens(pickle.loads(pickle.dumps(match))) == now
    with referee.reopen(tmp_path / "j.game") as again:
        assert tokens(again) == now


def test_no_token_comes_back_however_play_goes_to_and_fro():
    match, rng, seen = pig_match(), Random(4), set()
    for _ in range(60):
        now = set(tokens(match).values())
        assert not now & seen
        seen |= now
        assert tokens(referee.resume(str(match.record()), plugins=[pig])) == tokens(match)
        if (played := len(match.record().moves)) and rng.random() < 0.4:
            match.undo(rng.randint(1, played))
        else:
            match.play(match.waiting[0], "greet Bo from Hull")


def test_a_retracted_move_was_not_played_but_an_earlier_one_still_was():
    match, sent = pig_match(), []
    for town in "Hull", "York":
        sent.append(("ann", f"greet Bo from {town}", match.token("ann")))
        match.play(*sent[-1][:2])
    match.undo()
    match.play("ann", "greet Bo from Bath")
    for same in match, pickle.loads(pickle.dumps(match)), match.fork():
        assert_stale(same, *sent[0], played=True)
        assert_stale(same, *sent[1])
        assert_stale(same, "ann", "greet Bo from Bath", sent[1][2])


def test_taking_back_an_opponents_secret_action_leaves_it_alone():
    match = referee.start("battleship")
    match.play("blue", "place cruiser A1-A3")
    match.play("red", "place cruiser A1-A3")
    match.undo()
    before = tokens(match)
    match.undo()
    assert [seat for seat in before if match.token(seat) == before[seat]] == ["red"]


def stale_facts(match, value, token):
    with pytest.raises(Illegal, match="core/stale") as refused:
        match.supply(value, token=token)
    return refused.value.violations[0].facts


@pytest.mark.parametrize("holder", ["table", "ann", "bo"])
def test_a_double_click_supplies_one_die(holder):
    match = pig_match(chance=TableDice())
    for card in "hare", "owl":
        match.supply(card)
    match.play("ann", "throw 2")
    first = match.token(holder)
    match.supply(3, token=first)
    assert stale_facts(match, "d6 3", first) == {"seat": holder, "played": True}
    assert not stale_facts(match, 4, first)["played"]
    second = match.token(holder)
    match.supply(4, token=second)
    resumed = referee.resume(match.record(), plugins=[pig])
    retries = [(3, first), (4, second), (3, second)]
    assert [stale_facts(resumed, *each)["played"] for each in retries] == [True, True, False]


def test_the_token_of_a_seat_that_does_not_see_a_card_cannot_supply_it():
    match = pig_match(chance=TableDice())
    assert not stale_facts(match, "hare", match.token("bo"))["played"]
    match.supply("hare", token=(token := match.token("ann")))
    assert stale_facts(match, "HARE", token)["played"]


def test_a_pause_for_real_dice():
    match = pig_match(chance=TableDice())
    for card in "hare", "owl":
        match.supply(card)
    token = match.token("ann")
    match.play("ann", "throw 2", token=token)
    for die in 3, 4:
        assert_stale(match, "ann", "throw 2", token, played=True)
        resumed = referee.resume(match.record(), plugins=[pig], chance=TableDice())
        assert tokens(resumed) == tokens(match)
        match.supply(die)
    scripted = pig_match(chance=Scripted(["hare", "owl", 3, 4]))
    scripted.play("ann", "throw 2")
    assert tokens(match) == tokens(scripted)


ELSEWHERE = """
import attrs, referee
from referee.rules import Event

@attrs.frozen
class Sighted(Event):
    names: frozenset[str]

    def __str__(self):
        return " ".join(self.names)

rule = referee.HouseRule("lookout", "Sights things.", events=[Sighted])
rule.reacts("placed")(lambda step, event: step.emit(Sighted(frozenset("abcdefgh"))))
match = referee.start("battleship", house_rules=[rule])
match.play("red", "place destroyer A1-A2")
print(match.token("red"))
"""


def test_another_process_with_another_hash_seed_has_the_same():
    command = [sys.executable, "-c", ELSEWHERE]
    one, other = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert one == other
