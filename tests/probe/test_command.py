import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "engines"
SMALL = "--option=width=6", "--option=height=6", "--option=fleet=cruiser 3, destroyer 2"
CHILD = """
import json, sys
from engines import Battleship, WholeFleets
for line in sys.stdin:
    asked = json.loads(line)
    try:
        if asked["call"] == "new":
            engine = WholeFleets(*sys.argv[1:], fleet={"cruiser": 3, "destroyer": 2})
            reply = {"result": {"whole_fleets": True}}
        elif asked["call"] == "play":
            reply = {"result": engine.play(asked["seat"], asked["action"])}
        else:
            reply = {"not_implemented": True}
    except ValueError:
        reply = {"result": False}
    except IndexError as error:
        reply = {"crash": repr(error)}
    print(json.dumps({"id": asked["id"], **reply}), flush=True)
"""


def probe(*words):
    return CliRunner().invoke(main, ["probe", "battleship", "--games=1", *map(str, words)])


def test_the_example_s_bug_is_found_and_its_record_is_illegal():
    done = probe(EXAMPLES / "adapter.py", "--json")
    [finding] = map(json.loads, done.stdout.splitlines())
    [report] = referee.check_text(finding["record"])
    assert (done.exit_code, finding["rule"]) == (1, "battleship/on-the-field")
    assert [problem.rule for problem in report.problems] == [finding["rule"]]
    assert "not expressible: battleship/ship-length" in done.stderr


def test_the_example_passes_once_it_is_mended_and_what_it_prints_is_no_output(tmp_path):
    game = (EXAMPLES / "my_game.py").read_text("utf-8")
    mended = game.replace("row > 9 or column > 9", "not (0 <= row < 10 and 0 <= column < 10)")
    adapter = (EXAMPLES / "adapter.py").read_text("utf-8").replace("my_game", "mended_game")
    (tmp_path / "mended_game.py").write_text(mended + "print('Welcome!')\n", "utf-8")
    (tmp_path / "adapter.py").write_text(adapter, "utf-8-sig", newline="\r\n")
    done = probe(tmp_path / "adapter.py", "--json")
    assert (done.exit_code, done.stdout) == (0, "")
    assert done.stderr.startswith("Welcome!\nno findings in 1 game")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("class Engine(", "cannot load the adapter"),
        ("Motor = 1", "has no class called Engine"),
        ("class Engine: pass", "no method play"),
        ("class Engine:\n def __init__(self, size): pass", "cannot make an Engine"),
        ("class Engine:\n def play(self, *_): return 3", "None or the answer as text, not 3"),
        ("class Engine:\n def play(self, *_): return NotImplemented", "nothing was compared"),
        ("class Engine:\n play = print\n refusals = 'no'", "a tuple of exception classes"),
        ("class Engine:\n play = print\n def opening(self): return [1]", "cannot read the opening"),
    ],
)
def test_a_bad_adapter_gets_a_clear_error(tmp_path, source, said):
    (tmp_path / "adapter.py").write_text(source, "utf-8")
    done = probe(tmp_path / "adapter.py")
    assert (done.exit_code, done.stdout) == (2, "")
    assert said in done.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "give one ADAPTER.py"),
        (["node", "engine.js"], "give one ADAPTER.py"),
        (["a.py", "--", "node"], "give one ADAPTER.py"),
        (["none.py"], "cannot read the adapter none.py"),
        (["--", "./no-such-engine"], "cannot run ./no-such-engine"),
        (["a.py", "--skip", "no-overlp"], "did you mean 'no-overlap'?"),
    ],
)
def test_a_bad_command_line_gets_a_clear_error(words, said):
    done = probe(*words)
    assert (done.exit_code, said in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    ("faults", "rules"),
    [([], set()), (["index-error"], {"battleship/on-the-field"})],
)
def test_a_child_answers_the_same_calls(faults, rules, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)
    done = probe(*SMALL, "--json", "--", sys.executable, "-c", CHILD, *faults)
    assert {json.loads(line)["rule"] for line in done.stdout.splitlines()} == rules
    assert done.exit_code == bool(rules), done.stderr


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("raise SystemExit(3)", "exited with code 3 before it answered 'new'"),
        ("print('Welcome!')", "answered 'new' with 'Welcome!'"),
        ("while 1: print('{\"id\": 1}')", "answered 'opening' with"),
        ("while 1: print('[' * 9999, end='')", "answered 'new' with '[[["),
    ],
)
def test_a_child_that_dies_or_prints_nonsense_gets_a_clear_error(program, said):
    done = probe("--", sys.executable, "-c", program)
    assert (done.exit_code, said in done.stderr) == (2, True), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell and a named pipe")
def test_a_child_that_hangs_is_ended_with_all_that_it_started(tmp_path):
    os.mkfifo(pipe := tmp_path / "alive")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as alive:
        program = 'exec 3> "$0"; sleep 60 & echo up >&3; wait'
        done = probe("--timeout=0.5", "--", "sh", "-c", program, pipe)
        assert (done.exit_code, "did not answer 'new' within 0.5 s" in done.stderr) == (2, True)
        assert alive.read(3) == b"up\n"
        # The pipe ends once no process holds it open.
        for _ in range(100):
            if alive.read(1) == b"":
                return
            time.sleep(0.05)
    pytest.fail("a process is still running")


def test_an_adapter_that_hangs_and_swallows_everything_is_stopped_at_its_line(tmp_path):
    (adapter := tmp_path / "stuck.py").write_text(
        "import time\n"
        "class Engine:\n"
        "    def play(self, seat, action):\n"
        "        while True:\n"
        "            try: time.sleep(60)\n"
        "            except: pass\n"
    )
    done = probe("--timeout=0.5", adapter)
    assert done.exit_code == 2
    assert "the engine took more than 0.5 s over 'play' (stuck.py, line 5)" in done.stderr


def test_what_an_adapter_and_its_child_print_stays_out_of_the_json(tmp_path):
    (adapter := tmp_path / "noisy.py").write_text(
        "import os, subprocess, sys\n"
        "subprocess.run([sys.executable, '-c', 'import sys; print(sys.stdin.read() or 42)'])\n"
        "class Engine:\n"
        "    def play(self, seat, action): return bool(os.write(1, b'hi\\n'))\n"
    )
    command = [sys.executable, "-m", "referee", "probe", "battleship", *SMALL, "--games=1"]
    done = subprocess.run([*command, "--json", adapter], capture_output=True, text=True)
    assert {json.loads(line)["kind"] for line in done.stdout.splitlines()} == {"accepted"}
    assert done.stderr.startswith("42\nhi\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGHUP")
def test_a_hang_up_that_was_ignored_stays_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        done = probe("--", "sh", "-c", "kill -HUP $PPID; exit 3")
    finally:
        signal.signal(signal.SIGHUP, before)
    assert (done.exit_code, "exited with code 3" in done.stderr) == (2, True)
