"""The Russian example has words for all that Morskoi Boi can say."""

import re
import runpy
from pathlib import Path
from random import Random

import pytest

import referee
from referee import Seeded, to_data
from referee.testing import play_out
from tests.testing.slips import refusals

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "russian.py")
russian = runpy.run_path(EXAMPLE)
DESCRIBED = referee.describe("morskoi-boi", house_rules=["shot-limit"])
CODES = {c: facts for rule in DESCRIBED["rules"].values() for c, facts in rule["codes"].items()}

SAMPLES = {
    **dict.fromkeys(["cells", "closed"], ("A1", "A3")),
    **dict.fromkeys(["left", "ships", "known"], ("boat-1", "cruiser")),
    **dict.fromkeys(["salvos", "times"], {"A1": 2}),  # noqa: RUF024
    **dict.fromkeys(["waiting", "winners"], ("red",)),
    "ship": "boat",
    "guess": "boat",
    "seat": "red",
    "heading": "SE",
    "allowed": ("E", "S"),
    "phase": "firing",
    "kind": "win",
    "rule": "core/resign",
    "expected": "hit",
    "lines": (3,),
}


def is_russian(sentence):
    return re.search("[а-я]{2}", sentence) and not re.search("[a-z{}]", sentence)


def test_no_code_event_or_ending_is_missing():
    assert set(russian["REFUSALS"]) == set(CODES)
    shapes = DESCRIBED["schemas"]["event"]["$defs"].values()
    events = {
        s["properties"]["event"]["const"] for s in shapes if "event" in s.get("properties", ())
    }
    assert set(russian["EVENTS"]) == events
    endings = {id for id, rule in DESCRIBED["rules"].items() if rule["kind"] == "end"}
    endings |= {"core/resign", "core/forfeit", "core/draw", "core/abandon"}
    assert set(russian["ENDINGS"]) == endings


@pytest.mark.parametrize("code", CODES)
def test_each_code_is_worded_from_its_declared_facts(code):
    samples = SAMPLES | {"known": (), "guess": None} if code.startswith("unknown") else SAMPLES
    samples = samples | {
        "overlap": {"ships": {"boat": ["A1"]}},
        "wrong-answer": {"got": "miss"},
        "false-answer": {"got": "miss"},
        "false-result": {"got": "draw"},
    }.get(code, {})
    facts = {name: samples.get(name, 2) for name in CODES[code]}
    assert is_russian(russian["refusal"]({"code": code, "facts": facts}))


def test_a_whole_game_and_its_refusals():
    terms = {"options": {"width": 6, "height": 6, "fleet": "cruiser 3, boat 1, boat 1"}}
    match = play_out(referee.start("morskoi-boi", chance=Seeded(1), **terms), Random(1))
    for data in to_data(match.events("table")):
        assert is_russian(russian["event"](data | {"text": None}))
    for _, said in refusals(referee.start("morskoi-boi", **terms), Random(1), 40):
        sentence = russian["refusal"](to_data(said) | {"message": None})
        assert is_russian(re.sub("«.*?»", "", sentence))


def test_numbers_agree():
    counted = [russian["count"](n, russian["SHOTS"]) for n in (1, 2, 5, 11, 21, 112)]
    assert [each.split()[1][7:] for each in counted] == ["", "а", "ов", "ов", "", "ов"]


def test_it_runs(capsys):
    runpy.run_path(EXAMPLE, run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Нельзя: эсминец занимает 2 клетки, а не 3"
    assert lines[-1] == "побеждает Красный: потоплен весь флот"
