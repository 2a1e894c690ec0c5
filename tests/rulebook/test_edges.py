"""What the rulebook holds to for any game, where no bundled game would show a slip."""

from random import Random
from typing import Any, Literal

import pytest
from attrs import evolve

import referee
from referee import HouseRule, Outcome, PluginError, Seeded, hookimpl
from referee.rules import question
from tests import pig


def start(*house_rules, plugin=pig):
    return referee.start("pig", plugins=[plugin], house_rules=house_rules, chance=Seeded(1))


def asking(asked, adjust):
    """The table's view of a game with one more question, which a house rule adjusts."""

    class Plugin:
        @hookimpl
        def referee_games(self):
            return [evolve(pig.GAME, questions=[pig.most_dice, asked])]

    rule = HouseRule("bend", "Bends it.")
    rule.adjusts(asked.question.name)(adjust)
    return start(rule, plugin=Plugin()).view("table")


def test_a_house_rule_gets_the_defaults_and_named_details_of_a_question():
    @question("toll")
    def toll(view, miles, rate=2, *, extra=0) -> int:
        """What a passage costs."""
        return miles * rate + extra

    view = asking(toll, lambda answer, view, far, each, *, extra: answer + 100 * each)
    assert toll(view, 3) == 206
    assert toll(view, 3, 4, extra=1) == 413
    assert toll(view, rate=5, miles=1) == 505
    with pytest.raises(PluginError, match="the new answer, of type int, not 'dear'"):
        toll(asking(toll, lambda *details, **named: "dear"), 3)
    with pytest.raises(PluginError, match=r"bend.*ZeroDivisionError"):
        toll(asking(toll, lambda *details, **named: 1 / 0), 3)


def test_a_question_may_have_many_details():
    @question("course")
    def course(view, answer, run, usual) -> str:
        """Its details are named like the library's own variables."""
        return answer + run + usual

    view = asking(course, lambda answer, view, *details: answer + "".join(reversed(details)))
    assert course(view, "a", "b", usual="c") == "abccba"


@pytest.mark.parametrize(
    ("hint", "fitting", "unfitting"),
    [
        (tuple[int, ...], [1], 1),
        (int | None, None, "1"),
        (Any, "anything", ...),
        (Literal["port"] | None, "port", ...),
    ],
)
def test_an_answer_is_held_to_the_classes_that_the_question_names(hint, fitting, unfitting):
    def default(view, wanted):
        """Whatever a house rule likes."""

    default.__annotations__["return"] = hint
    asked = question("whim")(default)
    view = asking(asked, lambda answer, view, wanted: wanted)
    assert asked(view, fitting) == fitting
    if unfitting is not ...:
        with pytest.raises(PluginError, match="the new answer"):
            asked(view, unfitting)


@pytest.mark.parametrize("part", ["private", "secret"])
def test_a_hidden_note_stays_out_of_other_views_beside_a_public_one(part):
    rule = HouseRule("signals", "Keeps two notes.")
    flag, code = rule.note("flag", ""), rule.note("code", "", part)

    @rule.opens()
    def hoist(step):
        flag.set(step, "blue peter")
        code.set(step, "albatross", "ann")

    match = start(rule)
    assert "albatross" in repr(match.view("table"))
    for seat in ("bo", None):
        assert flag.get(match.view(seat)) == "blue peter"
        assert "albatross" not in repr(match.view(seat))


def test_a_warning_beside_a_violation_makes_nothing_legal():
    rule = HouseRule("bold", "Never one die.")
    rule.check("bold", "Never one die.", on="throw")(
        lambda view, throw: "too few" if throw.dice == 1 else None
    )
    match = start(rule)
    ruling = match.judge("ann", "throw 1")
    assert (len(ruling.violations), len(ruling.warnings)) == (1, 1)
    assert {match.random_action("ann", Random(n)).dice for n in range(30)} == {2, 3}


def test_only_a_side_can_win():
    rule = HouseRule("stranger", "A stranger wins.")
    rule.ending("stranger", "A stranger wins.")(lambda view: Outcome.win("cy", "why not"))
    with pytest.raises(PluginError, match="an Outcome for odd or even"):
        start(rule)


def test_a_step_can_ask_what_would_follow_if_it_stopped():
    rule, found = HouseRule("lookout", "Looks ahead."), []

    @rule.before("greet")
    def look(step, greet):
        found.append(
            (step.ends(), step.allows("ann", pig.Throw(3)), step.allows("bo", pig.Throw(3)))
        )
        step.public = step.public.set("odd", 30)
        found.append(step.ends())

    events = start(rule).play("ann", "greet bo from Hull")
    assert found == [(False, True, False), True]
    assert events[-1].outcome.winners == ("odd",)


def test_only_the_table_is_told_of_every_card():
    match = start()
    drawn = {
        seat: sum(isinstance(event, referee.rules.Drew) for event in match.events(seat))
        for seat in ("table", "ann", None)
    }
    assert drawn == {"table": 2, "ann": 1, None: 0}


def test_undo_needs_forcing_past_one_reveal_among_events_but_not_past_an_ending():
    blurts = HouseRule("blurts", "A greeting gives the mascot away.")
    blurts.before("greet")(lambda step, greet: step.say(step.private, reveals=True))
    match = start(blurts)
    match.play("ann", "greet bo from Hull")
    with pytest.raises(referee.Illegal, match="must be forced"):
        match.undo()

    rude = HouseRule("rude", "A greeting wins.")

    @rude.before("greet")
    def win(step, greet):
        step.outcome = Outcome.win("odd", "ann spoke first")

    match = start(rude)
    match.play("ann", "greet bo from Hull")
    assert match.outcome.winners == ("odd",)
    match.undo()
    assert (match.outcome, match.waiting) == (None, ("ann",))
