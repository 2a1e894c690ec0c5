"""What a stranger's plugin meets: blame, first states, questions, endings and revisions."""

import asyncio
import pickle
import sys
import types
from functools import partial

import pytest
from attrs import frozen

import referee
from referee import BadSetup, HouseRule, Illegal, Outcome, PluginError, TableDice, Unreadable
from referee.grid import Cell
from referee.hidden import State
from referee.rules import Action, Game, Verb, question
from referee.turns import Turn
from tests import pig


@frozen
class Go(Action):
    words = "go"


@frozen
class Abandon(Action):
    words = "abandon {ship}"
    ship: str


def toy(effect=lambda step, go: None, public=tuple, verb=None, **more):
    def start(setup):
        return State(Turn("play", ("a",)), public())

    verbs = [verb or Verb(Go, effect)]
    game = Game(name="toy", text="A toy.", seats=("a", "b"), start=start, verbs=verbs, **more)
    module = types.ModuleType("toy")
    module.referee_games = referee.hookimpl(lambda: [game])
    return [module]


def statuses(text, **terms):
    return [report.status for report in referee.check_text(str(text), **terms)]


@pytest.mark.parametrize("public", [list, partial(lambda shared: shared, [])])
def test_matches_do_not_share_a_mutable_first_state(public):
    plugins = toy(lambda step, go: step.public.append(1), public)
    match = referee.start("toy", plugins=plugins)
    match.play("a", "go")
    assert statuses(match.record(), plugins=plugins) == ["valid"]
    assert referee.resume(match.record(), plugins=plugins).view(None).public == [1]
    assert referee.start("toy", plugins=plugins).view(None).public == []


@pytest.mark.parametrize("guilty", ["alpha", "beta"])
def test_rules_from_one_factory_keep_their_own_blame(guilty):
    def make(name):
        rule = HouseRule(name, "A limit.")
        rule.check("limit", "A limit.", on="go")(lambda view, go: 1 / (name != guilty) and None)
        return rule

    match = referee.start("toy", plugins=toy(), house_rules=[make("alpha"), make("beta")])
    with pytest.raises(PluginError) as crash:
        match.judge("a", "go")
    assert (crash.value.plugin, crash.value.rule) == (guilty, f"{guilty}/limit")


def test_an_adjustment_may_be_a_partial():
    def bonus(extra, answer, view, seat):
        return answer + extra * (view.seat == seat and Cell(3, 3) in view.private.cells)

    rule = HouseRule("corner", "A boat on C3 gives two shots.", games="battleship")
    rule.adjusts("firepower")(partial(bonus, 1))
    header = "game: battleship\nhouse rules: corner\noption: width = 3\noption: height = 3\n"
    moves = "option: fleet = boat 1\nred: fleet unknown\nblue: place boat B2\nred: fire A1 A2\n"
    assert statuses(header + moves, plugins=[rule]) == ["consistent"]


@pytest.mark.parametrize(
    ("given", "named", "answer"),
    [((), {}, "6"), ((2,), {}, "10"), ((), {"bonus": 1, "by": 3}, "15")],
)
def test_a_question_with_defaults_and_keywords(given, named, answer):
    @question("reach")
    def reach(view, bonus: int = 0, *, by: int = 2) -> int:
        return 3 + bonus

    rule = HouseRule("far", "Further.")
    rule.adjusts("reach")(lambda answer, view, bonus, by: answer * by + bonus * (by == 3) * 3)
    plugins = toy(lambda step, go: step.say(str(reach(step, *given, **named))), questions=[reach])
    (event,) = referee.start("toy", plugins=plugins, house_rules=[rule]).play("a", "go")
    assert str(event) == answer


def test_a_replaced_check_is_silent_on_nonsense():
    rule = HouseRule("length", "Any length.", games="sea-battle")
    rule.replaces("ship-length", "Any length.")(lambda view, place: "it ran")
    match = referee.start("sea-battle", house_rules=[rule])
    ruling = match.judge("red", "place cruiser A1 C7 J2")
    assert [each.rule for each in ruling.violations] == ["sea-battle/ship-shape"]
    assert "it ran" in str(match.judge("red", "place cruiser A1-A3"))


def cancel(*given):
    raise asyncio.CancelledError


@pytest.mark.parametrize("fail", [lambda *given: sys.exit(0), cancel])
def test_an_exit_or_a_cancellation_is_a_crash(fail):
    with pytest.raises(PluginError):
        referee.start("toy", plugins=toy(scene=fail)).scene(None)
    assert statuses("game: toy\na: go\n", plugins=toy(fail)) == ["crashed"]
    rule = HouseRule("fails", "It fails.")
    rule.check("x", "It fails.", on="go")(fail)
    assert statuses("game: toy\nhouse rules: fails\na: go\n", plugins=[*toy(), rule]) == ["crashed"]


def test_tags_as_pairs():
    assert "tag: a = b" in str(referee.start("battleship", tags=[("a", "b")]).record())
    with pytest.raises(BadSetup):
        referee.start("battleship", tags=["ab"])


def test_none_as_an_option_is_its_default():
    match = referee.start("battle-board", options={"entente fleet": None})
    assert match.view(None).options == referee.start("battle-board").view(None).options
    assert match.outcome is None


@pytest.mark.parametrize(
    ("seat", "action", "rule", "winners"),
    [
        ("bo", "resign", "core/resign", ("odd",)),
        ("table", "forfeit ann", "core/forfeit", ("even",)),
        ("table", "draw", "core/draw", ()),
        ("table", "abandon", "core/abandon", ()),
        ("ann", "throw 2", "pig/goal", ("odd",)),
    ],
)
def test_an_outcome_names_its_rule(seat, action, rule, winners):
    match = referee.start("pig", plugins=[pig], options={"goal": 1})
    ended = match.play(seat, action)[-1]
    resumed = referee.resume(str(match.record()), plugins=[pig])
    for outcome in match.outcome, ended.outcome, resumed.outcome:
        assert (outcome.rule, outcome.winners) == (rule, winners)
    assert match.outcome == Outcome(match.outcome.kind, winners, match.outcome.reason)


def test_an_effect_that_ends_the_game_is_its_rule():
    match = referee.start(
        "toy", plugins=toy(lambda s, go: setattr(s, "outcome", Outcome.draw("x")))
    )
    match.play("a", "go")
    assert match.outcome.rule == "toy/go"


def test_only_the_table_abandons():
    (refusal,) = referee.start("battleship").judge("red", "abandon").violations
    assert refusal.code == "table-only"


@pytest.mark.parametrize("seat", ["a", "table"])
def test_a_strangers_own_abandon_is_still_its_own(seat):
    verb = Verb(Abandon, lambda step, action: step.say(action.ship), table=seat == "table")
    match = referee.start("toy", plugins=toy(verb=verb))
    assert [str(event) for event in match.play(seat, "abandon raft")] == ["raft"]
    assert match.outcome is None


def test_data_is_an_action():
    match = referee.start("pig", plugins=[pig])
    data = referee.to_data(pig.Greet("Bo from Hull", "York"))
    assert match.judge("ann", data).legal
    assert str(match.play("ann", data)[0]) == "hello, Bo from Hull from York"
    assert not match.judge("ann", {"action": "throw", "dice": 9})
    for bad in {}, {"action": "fly"}, {"action": "throw"}, {"action": "throw", "dice": True}:
        with pytest.raises(Unreadable):
            match.play("ann", bad)


def test_a_seat_has_a_move_only_if_it_can_do_more_than_resign():
    rule = HouseRule("once", "Go once.")
    rule.check("once", "Go once.", on="go")(lambda view, go: "gone" if view.public else None)
    plugins = toy(lambda step, go: setattr(step, "public", (1,)))
    match = referee.start("toy", plugins=plugins, house_rules=[rule])
    assert [match.has_move(seat) for seat in ("a", "b", "table")] == [True, False, False]
    match.play("a", "go")
    assert (match.waiting, match.has_move("a")) == (("a",), False)
    assert not referee.start("pig", plugins=[pig], chance=TableDice()).has_move("ann")


REVISED = """
import referee
from attrs import evolve
from tests import pig

rule = referee.HouseRule("meek", "Few dice.", games="pig", revision=3)

@rule.check("few", "Few dice.", on="throw")
def few(view, throw):
    return "too many" if throw.dice == 3 and view.setup.revisions["meek"] >= 3 else None

own = referee.rules.Rules()

@own.check("pairs", "No pairs.", on=pig.Throw)
def pairs(view, throw):
    return "no pairs" if throw.dice == 2 and view.setup.revision >= 2 else None

referee_games = referee.hookimpl(lambda: [evolve(pig.GAME, revision=2)])
referee_checks = referee.hookimpl(lambda game: own.checks)
referee_house_rules = referee.hookimpl(lambda: [rule])
"""


@pytest.mark.parametrize(
    ("revisions", "allowed"),
    [("pig 1, meek 2", [2, 3]), ("pig 2, meek 1", [3]), ("pig 1, meek 3", [2]), ("pig 2", [])],
)
def test_a_record_is_played_under_its_revisions(revisions, allowed, tmp_path):
    (tmp_path / "revised.py").write_text(REVISED)
    terms, path = {"plugins": [tmp_path / "revised.py"]}, tmp_path / "j.game"
    text = f"game: pig\nhouse rules: meek\nrevisions: {revisions}\nchance: card hare, card owl\n"
    for dice in 2, 3:
        wanted = "valid" if dice in allowed else "illegal"
        rolls = "chance: d6 1\n" * dice
        assert statuses(f"{text}ann: throw {dice}\n{rolls}", **terms) == [wanted]
    with referee.resume(text, journal=path, **terms) as match:
        match.play("ann", "throw 1")
        match.undo(force=True)
        match.play("ann", "throw 1")
    with referee.reopen(path, **terms) as reopened:
        as_data = referee.resume(referee.to_data(match.record()), **terms)
        for each in reopened, as_data, match.fork(), pickle.loads(pickle.dumps(match)):
            assert [dice for dice in (2, 3) if each.judge("bo", f"throw {dice}")] == allowed
    with pytest.raises(Illegal):
        referee.start("pig", **terms).play("ann", "throw 2")
    assert statuses(text.replace(revisions, "pig 3"), **terms) == ["unreadable"]
