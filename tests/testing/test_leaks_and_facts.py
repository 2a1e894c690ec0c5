"""The conformance check on partners, facts and tokens, each with a fault planted."""

import types

import pytest
from attrs import field, frozen

import referee
from referee import HouseRule, Outcome
from referee.hidden import State
from referee.rules import Action, Event, Fault, Game, Verb, says
from referee.scene import Scene
from referee.testing import assert_breaks, assert_conforms
from referee.turns import Turn, alternating_sides


@frozen
class Hide(Action):
    words = "hide {coins}"
    coins: int


@frozen
class Wait(Action):
    words = "wait"


@frozen
class Sealed(Event):
    """Equality does not see what it holds."""

    coins: int = field(eq=False)


def conforms(hide, rule=None):
    """Two sides of two hide coins, wait a few times, and end."""

    def hiding(step, action):
        step.private = action.coins
        hide(step, action.coins, step.setup.sides[step.setup.side_of(step.seat)])
        step.turn = step.turn.without(step.seat)
        if not step.turn.waiting:
            step.turn = Turn("waiting", step.seats)

    def waiting(step, action):
        step.turn = step.turn.without(step.seat)
        if not step.turn.waiting:
            step.outcome = Outcome.complete("all have waited")

    game = Game(
        name="fists",
        text="Hide coins.",
        seats=("a", "b", "c", "d"),
        sides=lambda seats: alternating_sides(seats, ("odd", "even")),
        start=lambda setup: State(Turn("hiding", setup.seats), ()),
        verbs=[
            Verb(Hide, hiding, during="hiding", secret=True, choices=lambda v: map(Hide, range(9))),
            Verb(Wait, waiting, during="waiting"),
        ],
        events=[Sealed],
        scene=lambda view: Scene(()),
    )
    plugin = types.ModuleType("fists")
    plugin.referee_games = referee.hookimpl(lambda: [game])
    rules = [rule] if rule else []
    done = assert_conforms("fists", plugins=[plugin], house_rules=rules, games=4, twins=30)
    return done.finished == 4


def keep(step, coins, side):
    pass


def share(step, coins, side):
    for seat in side:
        step.set_private(seat, coins)


def whisper(step, coins, side):
    step.say(f"{coins} coins", to=side)


@pytest.mark.parametrize("hide", [keep, share, whisper])
def test_partners_may_share_a_secret(hide):
    assert conforms(hide)


@pytest.mark.parametrize("tell", [share, whisper])
def test_an_enemy_may_not(tell):
    with pytest.raises(AssertionError, match=r"a secret reaches [abcd] through"):
        conforms(lambda step, coins, side: tell(step, coins, step.seats))


def test_a_partner_who_is_not_let_in_lacks_the_secret_too():
    def slip(step, coins, side):
        if step.seat == "a":
            step.set_private("c", -coins - 1)

    with pytest.raises(AssertionError, match="a secret reaches c through the view"):
        conforms(slip)


def test_a_leak_through_a_token():
    def tell(step, coins, side):
        step.emit(Sealed(coins))

    with pytest.raises(AssertionError, match="through its token"):
        conforms(tell)


@pytest.fixture
def rule():
    return HouseRule("planted", "Has a fault.")


def advising(rule, fault, *declared):
    def advice(view, *action):
        return fault(view)

    rule.warning("advice", "Advice.", on=Wait)(says(*declared)(advice) if declared else advice)
    return rule


def seal(step, coins, side):
    step.public = Sealed(coins)


def test_a_leak_through_a_fact_that_the_sentence_leaves_out(rule):
    advising(rule, lambda view: Fault("hm", coins=view.public.coins), "hm", "think again", "coins")
    with pytest.raises(AssertionError, match=r"through a ruling.*planted/advice/hm/coins"):
        conforms(seal, rule)


def test_a_leak_through_a_fact_of_a_remark(rule):
    @rule.remark("aside", "An aside.")
    @says("hm", "think again", "coins")
    def aside(view):
        return Fault("hm", coins=view.public.coins) if view.public else None

    with pytest.raises(AssertionError, match="through a remark"):
        conforms(seal, rule)


@pytest.mark.parametrize(
    ("fault", "declared", "problem"),
    [
        (Fault("hm", n=1, more=2), ("hm", "{n}"), "has the facts n and more, but @says declares n"),
        (Fault("hm", n=1), ("hm", "{n}", "cells"), "but @says declares n and cells"),
        (Fault("hm", n=float("nan")), ("hm", "{n}"), "JSON cannot hold"),
        (Fault.unknown("coin", "x", ["y"]), (), "unknown-coin of planted/advice is not declared"),
    ],
)
def test_facts_that_are_not_as_declared(rule, fault, declared, problem):
    with pytest.raises(AssertionError, match=problem):
        conforms(keep, advising(rule, lambda view: fault, *declared))


def test_a_plain_sentence_declares_nothing(rule):
    assert conforms(keep, advising(rule, lambda view: "think again"))


def test_assert_breaks_takes_a_code():
    match = referee.start("battleship")
    for rule in "turn", "core/turn":
        assert_breaks(match, "red", "fire A1", rule, code="wrong-phase")
    with pytest.raises(AssertionError, match="the code not-your-turn, but has wrong-phase"):
        assert_breaks(match, "red", "fire A1", "turn", code="not-your-turn")
