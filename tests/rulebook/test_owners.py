"""A stranger's rule works as before when the game gains a name that the rule has already."""

import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from attrs import frozen

import referee
import referee_battle_board
import referee_naval_panic
import referee_sea_battle
import referee_war_at_sea
from referee import BadSetup, HouseRule, Scripted
from referee.dice import D20
from referee.rules import Action, Event, Option, Rolled
from referee.testing import assert_breaks, assert_legal
from tests import pig

SCRIPT = """
import subprocess, sys, types, cloudpickle, referee
rule = referee.HouseRule("one", "One die.")
rule.adjusts("most-dice")(lambda answer, view: 1)
game = types.SimpleNamespace(referee_games=referee_games, referee_checks=referee_checks)

def job():
    print(referee.start("pig", plugins=[game], house_rules=[rule]).judge("ann", "throw 2"))

worker = "import pickle, sys; pickle.load(sys.stdin.buffer)()"
subprocess.run([sys.executable, "-c", worker], input=cloudpickle.dumps(job))
"""


def start(*rules, **options):
    chance = Scripted(["owl", "fox", *[6] * 20])
    return referee.start("pig", plugins=[pig], house_rules=rules, chance=chance, options=options)


def with_a_goal(name="few", default=2, **terms):
    """Pig has an option `goal` too: the points that win."""
    goal = Option.number("goal", "The most dice.", default, 1, 9)
    rule = HouseRule(name, "Few dice.", games="pig", options=[goal], **terms)

    @rule.check("dice", "Few dice.", on="throw")
    def few(view, throw):
        return "too many" if throw.dice > view.options["goal"] else None

    return rule


def test_each_owner_reads_its_own_option():
    match = start(with_a_goal())
    assert_breaks(match, "ann", "throw 3", "few/dice")
    match.play("ann", "throw 2")
    assert match.outcome is None  # 12 points would reach a goal of 2, but not of 30.


def test_the_bare_name_sets_the_rules_option_and_the_full_name_the_games():
    rule = with_a_goal()
    match = start(rule, **{"goal": 1, "pig/goal": 6})
    assert_breaks(match, "ann", "throw 2", "few/dice")
    match.play("ann", "throw 1")
    assert match.outcome.winners == ("odd",)
    text = str(match.record())
    assert "option: pig/goal = 6\noption: few/goal = 1\n" in text
    assert referee.resume(text, plugins=[pig, rule]).outcome == match.outcome
    again = match.rematch(chance=Scripted(["owl", "fox", 6]))
    assert_breaks(again, "ann", "throw 2", "few/dice")


def test_a_record_from_before_the_game_had_the_option_means_the_rules():
    text = (
        "game: pig\nhouse rules: few\noption: goal = 1\nchance: card owl, card fox\nann: throw 2\n"
    )
    (report,) = referee.check_text(text, plugins=[pig, with_a_goal()])
    assert [problem.rule for problem in report.problems] == ["few/dice"]


def test_the_games_code_reads_its_own_option_though_the_rule_calls_it():
    rule, seen = with_a_goal(), []

    @rule.reacts(Rolled)
    def look(step, rolled):
        seen.append((step.options["goal"], step.ends(), step.options["goal"]))

    start(rule).play("ann", "throw 1")
    assert seen == [(2, False, 2)]


def test_two_strangers_may_share_a_name_but_players_must_say_whose_they_mean():
    rules = with_a_goal("few", 2), with_a_goal("fewer", 1)
    assert_breaks(start(*rules), "ann", "throw 2", "fewer/dice")
    assert_legal(start(*rules, **{"fewer/goal": 2}), "ann", "throw 2")
    with pytest.raises(BadSetup, match="write few/goal or fewer/goal"):
        start(*rules, goal=3)


def test_a_view_with_a_shared_name_fits_its_schema():
    rule = with_a_goal()
    described = referee.describe("pig", plugins=[pig], house_rules=[rule])
    jsonschema.validate(referee.to_data(start(rule).view("ann")), described["schemas"]["view"])


@pytest.mark.parametrize("keyword", ["greet", "resign"])
def test_a_rules_action_keeps_its_keyword(keyword):
    @frozen
    class Own(Action):
        words = keyword + " {times}"
        times: int

    rule = HouseRule("own", "An action.", games="pig")
    rule.action(Own, choices=lambda view: [Own(1)])(lambda step, own: step.say("mine"))
    rule.check("once", "Once.", on=keyword)(lambda view, own: "no" if own.times > 1 else None)
    match = start(rule)
    assert_breaks(match, "ann", f"{keyword} 2", "own/once")
    assert [str(event) for event in match.play("ann", f"{keyword} 1")] == ["mine"]
    assert referee.resume(str(match.record()), plugins=[pig, rule]).record() == match.record()


def test_a_rule_reacts_to_its_own_event_and_others_still_to_the_games():
    @frozen
    class Salvo(Event):
        pass

    heard = []
    own = HouseRule("own", "An event.", games="battleship", events=[Salvo])
    own.opens()(lambda step: step.emit(Salvo()))
    own.reacts("salvo")(lambda step, event: heard.append(("own", type(event) is Salvo)))
    other = HouseRule("other", "It listens.", games="battleship")
    other.reacts("salvo")(lambda step, event: heard.append(("other", type(event) is Salvo)))
    match = referee.start("battleship", house_rules=[own, other], options={"fleet": "boat 2"})
    for seat, action in (
        ("red", "place boat A1-A2"),
        ("blue", "place boat A1-A2"),
        ("red", "fire A1"),
    ):
        match.play(seat, action)
    assert heard == [("own", True), ("other", False)]
    events = referee.describe("battleship", house_rules=[own])["schemas"]["event"]
    for event in match.events(None):
        jsonschema.validate(referee.to_data(event), events)


def test_a_rematch_changes_the_games_option_and_not_its_namesake():
    rule = HouseRule("own", "An option.", options=[Option.number("first", "A number.", 1, 1, 9)])
    match = referee.start("battleship", house_rules=[rule], options={"first": 3})
    match.play("blue", "resign")
    options = match.rematch().view(None).options
    assert (options["own/first"], options["battleship/first"]) == (3, "blue")


def test_a_worker_heeds_a_house_rule_of_a_game_that_a_script_defines():
    """cloudpickle copies the functions of `__main__`, as it does for Dask."""
    pytest.importorskip("cloudpickle")
    script = Path(pig.__file__).read_text("utf-8") + SCRIPT
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "pig/dice-limit: at most 1 dice\n", done.stderr


def adding(game, thing, **terms):
    return referee.start(game, house_rules=[HouseRule("own", "A ship.", adds=[thing])], **terms)


def test_a_class_of_ship_is_the_rules_though_battleship_has_one_of_its_name():
    match = adding("battleship", referee_sea_battle.ShipClass("cruiser", 4))
    assert [match.judge("red", f"place cruiser A1-A{n}").legal for n in (3, 4)] == [False, True]


def test_a_class_of_ship_is_the_rules_though_naval_panic_has_one_of_its_name():
    view = adding("naval-panic", referee_naval_panic.ShipClass("merchant", D20, "X", 5)).view(None)
    assert (view.ask("die", "merchant"), view.settings.deck.cards.count("merchant")) == (D20, 5)


def test_a_class_of_ship_is_the_rules_though_the_battle_board_knows_the_word():
    match = adding("battle-board", referee_battle_board.ShipClass("carrier", "DD"))
    match.play("allied", "muster Argus (carrier, attack 1, defence 1)")
    (ship,) = match.view(None).public.forces["allied"].ships.values()
    assert ship.kind == "carrier"


def test_a_type_is_the_rules_though_war_at_sea_has_one_of_its_name():
    own = referee_war_at_sea.UnitType("tender", "cruiser", also_called="destroyer")
    match = adding("war-at-sea", own, options={"selection": "none"})
    (taken,) = match.play("axis", "take Hipper (destroyer, 5)")
    assert taken.card.type == "tender"
