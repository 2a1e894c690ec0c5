"""A sentence is made from a fault's facts."""

import pickle
from functools import partial

import pytest

import referee
from referee import BadSetup, HouseRule, PluginError, Unreadable
from referee.grid import Cell, Heading
from referee.rules import Fault, says
from tests import pig

A2, A10 = Cell.parse("A2"), Cell.parse("A10")


def ruling_of(check):
    rule = HouseRule("planted", "Refuses.")
    rule.check("refuse", "Refuses.", on="throw")(check)
    (said,) = (
        referee.start("pig", plugins=[pig], house_rules=[rule]).judge("ann", "throw 2").violations
    )
    return said


def said(sentence, *more, **facts):
    return ruling_of(says("no", sentence, *more)(lambda view, action: Fault("no", **facts)))


@pytest.mark.parametrize(
    ("template", "value", "sentence"),
    [
        ("{x}", [A2, A10, "B1"], "A2, A10 and B1"),
        ("{x:or}", (1, 2), "1 or 2"),
        ("{x:or}", "one", "one"),
        ("{x:is/are}", [A2], "is"),
        ("{x:is/are}", [A2, A10], "are"),
        ("{x:is/are}", A10, "is"),
        ("shot{x:/s}", 0, "shots"),
        ("{x:count shot}", 1, "1 shot"),
        ("{x:count shot}", [A2, A10], "2 shots"),
        ("{x:count die/dice}", 2, "2 dice"),
        ("{x:count mile}", 1.5, "1.5 miles"),
        ("{x:'s}", "allies", "allies'"),
        ("{x:a}", ["u-boat", "Escort"], "a u-boat and an Escort"),
        ("{x:the}", ["brig", "frigate-1"], "the brig and frigate-1"),
        ("{x:counts}", {"ace": 2, "king": 1}, "2 aces and 1 king"),
        ("{x:counts}", {}, "none"),
        ("{x:else port}", [], "port"),
        ("{x:else port}", ["A1", "B2"], "A1 and B2"),
        ("{x:quoted}", "{y}\x1b", r"'{y}\x1b'"),
        ("{x:quoted}", ["a", "b"], "'a' and 'b'"),
        ("{x[0]} {{x}}", [7, 8], "7 {x}"),
        ("{x}", {10, 9, 100}, "9, 10 and 100"),
        ("{x}", frozenset({A10, A2}), "A2 and A10"),
    ],
)
def test_the_forms_of_a_blank(template, value, sentence):
    assert said(template, x=value).message == sentence


def test_facts_are_plain_data():
    heading = next(iter(Heading))
    facts = said("no", cells=A2, way=heading, by={A2: (1, None)}, lazy=iter([A10]), mixed={1, "a"})
    wanted = {"way": heading.value, "by": {"A2": [1, None]}, "lazy": ["A10"], "mixed": [1, "a"]}
    assert facts.facts == {"cells": ["A2"], **wanted}
    assert said("no", cells=None).facts == {"cells": []}


def test_a_sentence_that_is_a_function_may_leave_facts_out():
    found = said(lambda ship: ship.title(), "cells", ship="boat", cells=[A2])
    assert (found.message, found.facts) == ("Boat", {"ship": "boat", "cells": ["A2"]})


@pytest.mark.parametrize("sentence", ["{n:count {thing}}", lambda n, thing, **rest: ""])
def test_the_facts_that_a_sentence_declares(sentence):
    assert says("no", sentence, "cells")(lambda: 0).wordings["no"].facts == ("n", "thing", "cells")


def test_a_partial_says_what_its_function_does():
    check = says("no", "at most {most}")(lambda most, view, action: Fault("no", most=most))
    assert ruling_of(partial(check, 1)).message == "at most 1"


def test_a_plain_sentence_has_its_rules_name_and_equals_what_it_did():
    plain = ruling_of(lambda view, action: "not {that}")
    assert (plain.message, plain.code, plain.facts) == ("not {that}", "refuse", {})
    assert said("{n}", n=1) == referee.Violation("planted/refuse", "1")
    assert len({said("{n}", n=1), said("{m}", m=1)}) == 1


def test_a_fault_that_cannot_be_worded_is_the_plugins_crash_and_never_legal():
    with pytest.raises(PluginError, match=r"planted/refuse.*@says"):
        ruling_of(lambda view, action: Fault("no"))
    with pytest.raises(PluginError, match=r"planted/refuse.*ship"):
        said("{ship} is lost")
    with pytest.raises(TypeError, match="needs a sentence"):
        says("no")


@pytest.mark.parametrize("kind", [Unreadable, BadSetup])
def test_a_fault_that_is_passed_on_keeps_its_code(kind):
    inner = Unreadable(Fault.unknown("ship", "{bote}", ["boat", "{boat}"]))
    error = pickle.loads(pickle.dumps(kind(inner.fault.within("row {row}: {}", row=3))))
    assert str(error) == f"row 3: {inner}"
    assert (error.code, error.facts) == ("unknown-ship", {"row": 3, **inner.facts})
