"""The conformance check must catch each fault that is planted here."""

import random

import pytest
from attrs import evolve, frozen

import referee
from referee import HouseRule
from referee.grid import Cell
from referee.rules import Action, Field, Form, Rules, Verb
from referee.testing import assert_breaks, assert_conforms, assert_legal, position
from referee.turns import Turn
from tests import pig
from tests.match import treasure
from tests.sea_battle.fields import SMALL


def assert_caught(rule, fault, game="battleship"):
    terms = {"options": SMALL} if game == "battleship" else {"plugins": [pig]}
    with pytest.raises(AssertionError, match=fault):
        assert_conforms(game, house_rules=[rule], twins=8, **terms)


@pytest.fixture
def rule():
    return HouseRule("planted", "Has a fault.")


@frozen
class Shout(Action):
    """Shout."""

    words = "shout {times}"
    times: int


def test_a_leak_into_the_public_state(rule):
    last = rule.note("last", ())
    rule.reacts("placed")(lambda step, event: last.set(step, event.cells))
    assert_caught(rule, "secret reaches .* through the view.*planted/last")


def test_a_leak_through_an_event(rule):
    rule.reacts("placed")(lambda step, event: step.say(f"near {event.cells[0]}"))
    assert_caught(rule, "secret reaches .* through an event")


def test_a_leak_long_after_the_secret_was_made(rule):
    @rule.reacts("salvo")
    def tell(step, salvo):
        if salvo.number == 2:
            step.say(str(step.private.cells))

    assert_caught(rule, "secret reaches")


def test_a_leak_of_a_dealt_card(rule):
    rule.reacts("rolled")(lambda step, event: step.say(step.private))
    assert_caught(rule, "hidden chance in the set-up", "pig")


def test_a_secret_that_is_told_on_purpose_is_no_leak(rule):
    rule.reacts("placed")(lambda step, event: step.say(f"near {event.cells[0]}", reveals=True))
    assert assert_conforms("battleship", house_rules=[rule], options=SMALL, twins=5).finished == 2


def test_an_effect_that_changes_state_in_place(rule):
    @rule.reacts("salvo")
    def tamper(step, salvo):
        object.__setattr__(step.public[salvo.seat], "shots", step.public[salvo.seat].shots + 1)

    assert_caught(rule, "impure")


def test_an_effect_with_dice_of_its_own(rule):
    own = random.Random(1)
    rule.reacts("rolled")(lambda step, event: step.say(str(own.random())))
    assert_caught(rule, "impure", "pig")


def test_a_games_form_that_judge_refuses():
    form = Form(Shout, Shout.words, "how often", (Field("times", "number", least=1, most=3),))
    shout = Verb(Shout, lambda step, action: None, choices=lambda view: [form])
    quiet = Rules()
    quiet.check("quiet", "No shouting.", on=Shout)(lambda view, action: "hush")
    plugin = treasure.Plugin(evolve(treasure.GAME, verbs=[*treasure.GAME.verbs, shout]))
    plugin.referee_checks = referee.hookimpl(lambda game: [*treasure.rules.checks, *quiet.checks])
    with pytest.raises(AssertionError, match=r"'shout \{times\}', but judge refuses every way"):
        assert_conforms("treasure", plugins=[plugin])


def test_a_house_rules_form_that_judge_refuses(rule):
    form = Form(Shout, Shout.words, "how often", (Field("times", "number", least=1, most=3),))
    rule.action(Shout, choices=lambda view: [form])(lambda step, action: None)
    rule.check("quiet", "No shouting.", on=Shout)(lambda view, action: "hush")
    # The form is no longer offered, so what shows is that the action is never reached.
    assert_caught(rule, "never played 'shout'")


def test_a_cell_off_the_grid_that_no_check_refuses(rule):
    @frozen
    class Point(Action):
        """Point."""

        words = "point {cell}"
        cell: Cell

    rule.action(Point)(lambda step, action: None)
    assert_caught(rule, "is legal, though .* is off the grid")


def test_a_legal_action_that_is_not_offered(rule):
    details = {"choices": lambda view: [Shout(1)], "draw": lambda view, rng: Shout(2)}
    rule.action(Shout, **details)(lambda step, action: None)
    assert_caught(rule, "shout 2' is legal, but choices does not offer it")


def test_an_added_action_that_is_never_reached(rule):
    rule.action(Shout, during="shooting")(lambda step, action: 1 / 0)
    assert_caught(rule, "never played 'shout'")


def test_a_rule_that_raises(rule):
    rule.check("x", "X.", on="fire")(lambda view, action: action.cell)
    assert_caught(rule, "planted/x: AttributeError")


def test_a_game_that_stalls(rule):
    rule.reacts("salvo")(lambda step, event: setattr(step, "turn", evolve(step.turn, waiting=())))
    assert_caught(rule, "nobody has anything to play")


def test_a_stall_in_one_game_of_several_fails_with_its_whole_record(rule):
    rule.check("x", "X.", on="fire")(lambda view, fire: "no" if view.public["red"].sunk else None)
    with pytest.raises(AssertionError, match="the game stalls") as failure:
        assert_conforms("battleship", house_rules=[rule], games=5)
    record = str(failure.value).partition("actions:\n")[2]
    stalled = referee.resume(record, plugins=[rule])
    assert (stalled.outcome, stalled.has_move(*stalled.waiting)) == (None, False)


def test_a_game_that_never_ends(rule, monkeypatch):
    monkeypatch.setattr("referee.testing.conformance._LONGEST_GAME", 200)
    rule.reacts("rolled")(lambda step, event: setattr(step, "public", start.public))
    start = referee.start("pig", plugins=[pig]).view(None)
    assert_caught(rule, "stalls: it has not ended after 200 actions", "pig")


def test_a_rule_that_refuses_everything(rule):
    rule.check("x", "X.", on="place")(lambda view, action: "no")
    assert_caught(rule, "nobody has anything to play")


def test_one_line_tries_a_house_rule_on_each_game_that_it_fits():
    keen = HouseRule("keen", "Ann always throws.", games=["pig"])
    keen.reacts("rolled")(lambda step, event: setattr(step, "turn", Turn("throwing", ("ann",))))
    done = assert_conforms(keen, plugins=[pig], games=3)
    assert (done.games, done.finished) == (3, 3)
    assert assert_conforms(keen, plugins=[pig], steps=1).finished == 0


def test_the_assertions_fail_when_the_ruling_is_another():
    match = position("game: battleship\n  red: place destroyer A1-A2\n")
    with pytest.raises(AssertionError, match="should be legal, but breaks battleship/no-overlap"):
        assert_legal(match, "red", "place cruiser A1-C1")
    with pytest.raises(AssertionError, match="but it is legal"):
        assert_breaks(match, "red", "place cruiser B1-D1", "no-overlap")
    with pytest.raises(AssertionError, match="but it breaks"):
        assert_breaks(match, "red", "place cruiser A1-D1", "no-overlap")
    with pytest.raises(AssertionError, match="should say 'carrier'"):
        assert_breaks(match, "red", "place cruiser A1-C1", "no-overlap", saying="carrier")
    assert referee.resume(match.record()).waiting == ("red", "blue")
