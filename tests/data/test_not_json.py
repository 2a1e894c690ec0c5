"""Infinity and NaN from a plugin are its crash, and end nothing else."""

import json
import subprocess
import sys

import pytest

import referee
from tests.cli.test_commands import run

PLUGIN = """
import attrs, referee
from referee.rules import Event, Fault, says

NUMBER = float("{number}")
fact, event, note = (referee.HouseRule(name, "Far.") for name in ("fact", "event", "note"))
distance = note.note("distance", 0.0)

@attrs.frozen
class Measured(Event):
    distances: tuple[float, ...]
    def __str__(self): return "measured"

@fact.check("far", "Near.", on="place")
@says("far", "the nearest ship is {{distance}} away")
def far(view, place): return Fault("far", distance=[NUMBER])

@event.before("place")
def tell(step, place): step.emit(Measured((1.5, NUMBER)))

@note.before("place")
def keep(step, place): distance.set(step, NUMBER)

@referee.hookimpl
def referee_house_rules(): return [fact, event, note]
"""
PLACE = "place destroyer A1-A2"


@pytest.fixture(params=["inf", "nan"])
def plugin(request, tmp_path):
    (path := tmp_path / "far.py").write_text(PLUGIN.format(number=request.param))
    return path


def test_a_fact_crashes_its_game_and_the_report_is_json(plugin):
    text = f"game: battleship\nhouse rules: fact\nred: {PLACE}\n"
    done = run("check", "-", "--json", "--plugin", plugin, text=text)
    report = json.loads(done.stdout, parse_constant=pytest.fail)
    assert (done.exit_code, report["status"]) == (2, "crashed")
    assert report["problems"][0]["facts"] == {"plugin": str(plugin), "rule": "fact/far"}


@pytest.mark.parametrize(
    ("rule", "culprit"),
    [("event", "far.py failed in Measured.distances"), ("note", "note/distance")],
)
def test_an_event_or_a_view_names_its_plugin(plugin, rule, culprit):
    match = referee.start("battleship", house_rules=[rule], plugins=[plugin])
    events = match.play("red", PLACE)
    with pytest.raises(referee.PluginError, match=culprit):
        referee.to_data([events, match.view("red")])


def test_the_server_goes_on(tmp_path):
    (plugin := tmp_path / "far.py").write_text(PLUGIN.format(number="inf"))
    rules = {"a": ["fact"], "b": ["event"], "c": ["note"], "d": []}
    calls = [
        ("start", {"game": "battleship", "name": name, "house_rules": names})
        for name, names in rules.items()
    ]
    calls += [("play", {"match": name, "seat": "red", "action": PLACE}) for name in "abc"]
    calls += [("view", {"match": name, "seat": "red"}) for name in "cd"]
    lines = (json.dumps({"jsonrpc": "2.0", "id": 1, "method": m, "params": p}) for m, p in calls)
    command = [sys.executable, "-m", "referee", "serve", "--plugin", plugin]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    answers = [json.loads(line) for line in done.stdout.splitlines()][len(rules) :]
    kinds = [each["error"]["data"]["kind"] if "error" in each else "ok" for each in answers]
    assert kinds == ["crashed", "crashed", "ok", "crashed", "ok"]
