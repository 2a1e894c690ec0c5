"""What a front end gets as data: the facts of refusals, and options that start the same game."""

import pytest

import referee
from referee import to_data
from tests.sea_battle.fields import SMALL, fire, small, verdict


def refusal(match, action):
    first = match.judge("red", action).violations[0]
    return first.code, first.facts


@pytest.mark.parametrize(
    ("action", "code", "facts"),
    [
        ("place sloop A4-B4", "placed-already", {"ship": "sloop", "cells": ["A1", "B1"]}),
        ("place brig B1-B3", "overlap", {"cells": ["B1"], "ships": {"sloop": ["B1"]}}),
        ("place brig C2-C4", "touching", {"cells": ["C2"], "ships": ["sloop"]}),
        ("place brig D3-D5", "off-the-field", {"cells": ["D5"], "last": "D4", "highest": 16}),
        ("place brig D4-F4", "off-the-field", {"cells": ["E4", "F4"], "first": "A1"}),
        ("place brig B3 and D4", "not-a-line", {"cells": ["B3", "D4"]}),
        ("place brig D3-D4", "wrong-length", {"size": 3, "got": 2, "cells": ["D3", "D4"]}),
        ("place brig D2 and D4", "gap", {"cells": ["D2", "D4"]}),
        ("place brig C4 D3 D4", "not-a-line", {"allowed": ["E", "S"]}),
        ("place brig B4-D2", "wrong-direction", {"heading": "NE"}),
        ("lift brig", "not-placed", {"ship": "brig"}),
        ("lift bring", "unknown-ship", {"word": "bring", "guess": "brig"}),
    ],
)
def test_a_refused_placement_has_its_facts(action, code, facts):
    match = referee.start("morskoi-boi", options=SMALL | {"fleet": "brig 3, sloop 2"})
    match.play("red", "place sloop A1-B1")
    found, all_facts = refusal(match, action)
    assert found == code and facts.items() <= all_facts.items()


@pytest.mark.parametrize(
    ("cells", "code", "facts"),
    [
        ("B2", "shots-lost", {"due": 2, "got": 1, "ships": ["skiff"]}),
        ("A3 B2", "fired-already", {"cells": ["A3"], "salvos": {"A3": 1}, "closed": []}),
        ("B2 B2", "named-twice", {"cells": ["B2"], "times": {"B2": 2}, "closed": []}),
    ],
)
def test_a_refused_salvo_has_its_facts(cells, code, facts):
    match = small("sea-battle")
    fire(match, "A3 B3 C3", "D4 C4 B4")
    found, all_facts = refusal(match, f"fire {cells}")
    assert found == code and facts.items() <= all_facts.items()


def test_a_cell_that_a_rule_opens_again_is_named_twice_and_not_fired_already():
    rule = referee.HouseRule("open", "Every cell is open.")
    rule.adjusts("targets")(lambda cells, view, seat: view.settings.grid.everywhere)
    match = small("sea-battle", rule)
    fire(match, "A3 B3 C3", "A3 B3 C3")
    code, facts = refusal(match, "fire A3 A3 B2")
    assert (code, facts["salvos"], facts["times"]) == ("named-twice", {}, {"A3": 2})


@pytest.mark.parametrize(
    ("game", "typed", "example"),
    [
        ("battleship", "3 2", "C2"),
        ("battleship", "6 5", "F4"),
        ("battleship", "0 0", "A1"),
        ("battleship", "2 7", None),
        ("sea-battle", "2 3, 4 1, 5 6", "B3"),
    ],
)
def test_numbers_that_may_be_a_column_and_a_row_get_that_cell_as_an_example(game, typed, example):
    violations = small(game, width=6).judge("red", f"fire {typed}").violations
    (wrong_size,) = (each for each in violations if each.rule.endswith("salvo-size"))
    assert wrong_size.facts.get("example") == example


@pytest.mark.parametrize(
    ("game", "rules", "line", "code"),
    [
        ("battleship", ["salvo"], "A1 C3 -> hit", "answer-count"),
        ("battleship", ["salvo"], "A1 C3 -> hit, hit", "wrong-answer"),
        ("sea-battle", [], "A1 C3 D4 -> sloop 1", "wrong-answer"),
    ],
)
def test_a_false_answer_has_its_code(game, rules, line, code):
    assert verdict(small(game, *rules), f"red: fire {line}").problems[0].code == code


def test_an_impossible_answer_names_the_shots_that_clash():
    text = "game: battleship\nred: fleet unknown\nblue: fleet unknown\nred: fire C3 -> sunk\n"
    assert next(referee.check_text(text)).problems[0].facts["cells"] == ["C3"]


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
@pytest.mark.parametrize(
    "options",
    [{}, {"width": 5, "columns": "АБВГД", "first": "blue", "fleet": '"type 2" 3, u 1, u 1'}],
)
def test_a_views_options_start_the_same_game(game, options):
    data = to_data(referee.start(game, options=options).view("red"))
    assert to_data(referee.start(game, options=data["options"]).view("red")) == data
