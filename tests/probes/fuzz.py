"""Coverage-guided fuzzing of the parsers, with Atheris (`pip install atheris`).

    python -m tests.probes.fuzz notation -max_total_time=180

The targets are notation, json, tables, maps and rpc. Input that breaks one is saved as `crash-*`.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

PACKAGES = ["referee", "sea_battle", "naval_panic", "broadside", "war_at_sea", "battle_board"]
with atheris.instrument_imports(include=[PACKAGES[0], *(f"referee_{p}" for p in PACKAGES[1:])]):
    import referee
    import referee.records.journal.resuming
    from referee_battle_board import read_chart, read_forces
    from referee_broadside.options import OPTIONS
    from referee_war_at_sea import read_collection
    from tests.server.client import Client, as_lines, request

    list(referee.check_text("game: none"))

EXAMPLES = Path(__file__).parents[2] / "examples"
SCRATCH = Path(tempfile.mkdtemp())
RECORDS = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*/*.game"))]


def records(data):
    reports = list(referee.check_text(data, budget=2000))
    json.dumps(referee.to_data(reports))
    assert reports
    assert all(report.status != "crashed" for report in reports), reports
    if [report.status for report in reports] == ["valid"]:
        record = referee.resume(data, chance=referee.TableDice()).record()
        for text in str(record), json.dumps(referee.to_data(record)):
            assert referee.resume(text, chance=referee.TableDice()).record() == record


def tables(data):
    (file := SCRATCH / "table.csv").write_bytes(data)
    for game, option, read in [
        ("war-at-sea", "collection", read_collection),
        ("battle-board", "chart", read_chart),
        ("battle-board", "allied forces", read_forces),
    ]:
        with suppress(referee.Unreadable):
            referee.start(game, options={option: read(file)})


def maps(data):
    (file := SCRATCH / "map.txt").write_bytes(data)
    for option in (option for option in OPTIONS if option.from_file):
        with suppress(referee.Unreadable):
            match = referee.start("broadside", options={option.name: option.from_file(file)})
            assert referee.resume(match.record()).view(None) == match.view(None)


def rpc(data):
    for response in Client().send(data):
        for each in response if isinstance(response, list) else [response]:
            assert each.get("error", {}).get("code") not in (-32603, 3), each


def openings():
    return ["\n".join(text.splitlines()[:end]).encode() for text in RECORDS for end in (16, 60)]


def as_json(text):
    with suppress(referee.RefereeError):
        return json.dumps(referee.to_data(referee.resume(text).record())).encode()
    return b"{}"


def conversations():
    start = request("start", {"game": "sea-battle", "name": "m", "options": {"width": 9}})
    place = {"action": "place", "ship": "submarine", "cells": ["A1"]}
    calls = [request(name, ["m", "red", place]) for name in ("judge", "play")]
    calls += [request(name, ["m"]) for name in ("view", "events", "record", "undo", "fork")]
    dice = request("start", {"game": "war-at-sea", "name": "m", "chance": "table"})
    rolls = [request("play", ["m", "axis", "roll"]), request("supply", ["m", 4])]
    checks = [request("check", [{"game": "battleship"}]), request("resume", ["game: broadside"])]
    return [*(as_lines(start, call) for call in calls), as_lines([dice, *rolls]), as_lines(*checks)]


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in EXAMPLES.glob(pattern)]


TARGETS = {
    "notation": (records, openings),
    "json": (records, lambda: [as_json(text) for text in openings()]),
    "tables": (tables, lambda: files("war-at-sea/*", "battle-board/*")),
    "maps": (maps, lambda: [*files("broadside/*"), b"2, 3, 2, 1, 0"]),
    "rpc": (rpc, conversations),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv[1]]
    (corpus := SCRATCH / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], target)
    atheris.Fuzz()
