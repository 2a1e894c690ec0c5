import json
import subprocess
import sys

import referee
from tests.server.client import as_lines, request

UNRULY = """
import atexit, os, subprocess, sys
from attrs import frozen
import referee
from referee.rules import Event

print("noise at import")
atexit.register(print, "noise at exit")

@frozen
class Mumble(Event):
    def __str__(self):
        raise ValueError("no words")

rule = referee.HouseRule("unruly", "Misbehaves.", events=[Mumble])

@rule.check("noise", "Makes noise.", on="place")
def noise(view, action):
    print("noise in print")
    print("noise in the first stdout", file=sys.__stdout__, flush=True)
    os.write(1, b"noise in C")
    subprocess.run(["echo", "noise in a child"])
    assert sys.stdin.read() == ""
    if action.ship == "cruiser":
        raise ValueError("the secret is J10")
    if action.ship == "destroyer":
        sys.exit(3)

@rule.reacts("lifted")
def mumble(step, event):
    step.emit(Mumble())

@referee.hookimpl
def referee_house_rules():
    return [rule]
"""


def serve(*flags):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "referee", "serve", *flags], **pipes)


def test_a_plugin_that_prints_reads_crashes_or_exits_never_breaks_the_stream(tmp_path):
    (plugin := tmp_path / "unruly.py").write_text(UNRULY)
    actions = "place submarine A1", "place cruiser C1-C3", "place destroyer E1-E2", "lift submarine"
    messages = as_lines(
        request("start", {"game": "sea-battle", "house_rules": ["unruly"], "name": "m"}),
        *(request("play", ["m", "red", action]) for action in actions),
        # More than the server can have read ahead, and no newline at the very end.
        b" " * 100_000,
        request("record", ["m"]),
    )
    with serve("--plugin", plugin) as server:
        output, noise = server.communicate(messages[:-1], timeout=60)
    _, placed, crashed, exited, mumbled, record = map(json.loads, output.splitlines())
    assert server.returncode == 0
    for where in ("at import", "in print", "in the first stdout", "in C", "in a child", "at exit"):
        assert f"noise {where}".encode() in noise
    assert placed["result"]["next"] == 1
    assert (crashed["error"]["code"], crashed["error"]["data"]["rule"]) == (3, "unruly/noise")
    assert "J10" in crashed["error"]["data"]["detail"]
    assert "J10" not in crashed["error"]["message"]
    assert exited["error"]["code"] == 3
    assert (mumbled["error"]["code"], mumbled["error"]["data"]["played"]) == (3, True)
    assert [move["action"] for move in record["result"]["moves"]] == [actions[0], actions[3]]


def test_each_answer_comes_at_once_and_what_was_answered_outlives_a_kill(tmp_path):
    with serve("--journals", tmp_path / "kept") as server:
        for message in (
            request("start", {"game": "sea-battle", "name": "m", "journal": "club"}),
            request("play", ["m", "red", "place submarine A1"]),
        ):
            server.stdin.write(as_lines(message))
            server.stdin.flush()
            assert "result" in json.loads(server.stdout.readline())
        server.kill()
    with referee.reopen(tmp_path / "kept" / "club.game") as match:
        assert match.record().moves == (referee.Move("red", "place submarine A1"),)


def test_a_plugin_that_does_not_load_stops_the_server_before_it_answers(tmp_path):
    with serve("--plugin", tmp_path / "missing.py") as server:
        output, complaint = server.communicate(timeout=60)
    assert (server.returncode, output) == (2, b"")
    assert b"cannot read the plugin" in complaint
