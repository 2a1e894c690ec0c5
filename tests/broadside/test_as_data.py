"""What a front end gets without reading any English."""

from random import Random

import pytest

import referee
import referee_broadside
from referee import Unreadable, to_data
from referee.testing import play_out
from tests.broadside.boards import sea

BIG = "/".join(["o" * 30] * 4 + ["I" + "." * 29] + ["x" * 30] * 30 + ["..." + "x" * 27])


@pytest.mark.parametrize(
    ("picture", "at", "obstacle", "name", "cell"),
    [
        ("F→ . x", "A10", "land", None, "C10"),
        ("F→", "D8", "island", None, "F8"),
        ("F→ . B↑", "A10", "ship", "brig", "C10"),
    ],
)
def test_an_obstacle_is_told_as_data(picture, at, obstacle, name, cell):
    [fault] = sea(picture, at).judge("blue", "sail frigate-1 E 2").violations
    order = {"ship": "frigate-1", "heading": "E", "start": at, "distance": 2, "clear": 1}
    assert fault.code == "blocked"
    assert fault.facts == order | {"obstacle": obstacle, "name": name, "cells": [cell]}


@pytest.mark.parametrize(
    ("options", "code", "facts"),
    [
        ({"gauge": "1, {x}"}, "gauge-bad-number", {"place": 2, "got": "{x}"}),
        ({"gauge": "1, 2, , , 3"}, "gauge-gap", {"place": 3}),
        ({"gauge": "1, 2"}, "gauge-length", {"numbers": 2}),
        ({"map": "oooo/...."}, "no-island", {"mark": "I"}),
        ({"map": "oo../I.../...."}, "too-few-dots", {"cells": ["A1", "B1"], "needed": 4}),
        ({"map": "oooo/I.../xxx."}, "too-few-stars", {"row": 2, "stars": 1}),
    ],
)
def test_a_bad_map_or_gauge_has_a_code_and_facts(options, code, facts):
    with pytest.raises(Unreadable) as caught:
        referee.start("broadside", options=options)
    assert caught.value.code == code and facts.items() <= caught.value.facts.items()


@pytest.mark.parametrize(
    "options",
    [{}, {"map": "oooo/I..x/....", "gauge": "1 2 3 4 5 6 7 8", "merchant fires": True, "turns": 3}],
)
def test_the_options_of_a_view_start_the_same_game(options):
    def begun(options):
        return referee.start("broadside", options=options, house_rules=["turn-limit"]).view(None)

    data = to_data(begun(options))
    assert to_data(begun(data["options"])) == data


def test_blues_heading_has_a_default():
    match = referee.start("broadside", options={"map": BIG})
    form = match.choices("blue").forms[0]
    assert str(match.play("blue", form.fill(cell="A1"))[0]).endswith("on A1, facing E")


def test_on_a_big_map_a_form_has_just_the_free_stars():
    match = play_out(referee.start("broadside", options={"map": BIG}), Random(1), 4)
    match.play("red", "place line-1 B36 N")
    [form] = match.choices("red").forms
    cell, heading = form.fields
    assert (cell.options, heading.default) == (("A36", "C36"), None)


def test_random_play_sets_up_where_nearly_all_is_land():
    match = play_out(referee.start("broadside", options={"map": BIG}), Random(2), 6)
    assert match.view(None).turn.phase == "sailing"


def test_random_play_gets_out_of_a_jam_in_a_narrow_channel():
    match = referee.start("broadside", options={"map": "oooo/Ixx./xx.."}, chance=referee.Seeded(1))
    assert play_out(match, Random(1), 10_000).outcome


def test_every_event_is_exported():
    (game,) = referee_broadside.referee_games()
    assert len(game.events) >= 10
    assert {event.__name__ for event in game.events} <= set(referee_broadside.__all__)
