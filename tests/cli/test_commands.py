import json
import os
import signal
import subprocess
import sys

import pexpect
import pytest
from click.testing import CliRunner

from referee.cli import main
from tests.records.samples import CLEAN

COMMAND = [sys.executable, "-m", "referee"]
ILLEGAL = CLEAN.replace("A1-C3", "A1-D4")


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("text", "code", "summary"),
    [
        (CLEAN, 0, "1 game: 1 valid"),
        ("game: battleship\n", 0, "1 game: 1 valid (1 unfinished)"),
        (CLEAN + ILLEGAL, 1, "2 games: 1 valid, 1 illegal"),
        ("game: chess\n" + ILLEGAL, 2, "2 games: 1 illegal, 1 unreadable"),
        ("", 2, "1 game: 1 unreadable"),
    ],
)
def test_check_exits_with_the_highest_code(text, code, summary):
    done = run("check", "-", text=text)
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (code, summary)


def test_check_prints_the_place_the_rule_and_the_line():
    assert run("check", "-", text=ILLEGAL).stdout.splitlines()[:2] == [
        "-:7: sea-battle/ship-length: the cruiser takes 3 cells, not 4",
        "    Zoë: place cruiser A1-D4",
    ]


def test_check_prints_one_json_object_a_game():
    lines = run("check", "--json", "--coverage", "-", text=ILLEGAL + CLEAN).stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["illegal", "valid"]


def test_a_record_cannot_drive_the_terminal():
    assert "\x1b" not in run("check", "-", text="game: battleship\nred: \x1b[2Jfire\n").stdout


def test_coverage_tells_which_rules_never_applied():
    rows = run("check", "--coverage", "-", text=ILLEGAL).stdout.splitlines()
    found = {row.split()[0]: " ".join(row.split()[1:]) for row in rows if row.startswith("  s")}
    assert found["sea-battle/ship-length"] == "1 1"
    assert found["sea-battle/no-overlap"] == "1 0 never applied"
    assert found["sea-battle/salvo-size"] == "0 0 never ran"


def test_convert_goes_both_ways_without_loss():
    tidy = run("convert", "-", "--to", "text", text=ILLEGAL + CLEAN).stdout
    as_json = run("convert", "-", "--to", "json", text=ILLEGAL + CLEAN).stdout
    assert run("convert", "-", "--to", "text", text=as_json).stdout == tidy
    assert set((ILLEGAL + CLEAN).splitlines()) <= set(tidy.splitlines())


def test_convert_names_a_game_that_it_cannot_read_and_goes_on():
    done = run("convert", "-", "--to", "json", text="game: battleship\nred: fyre A1\n" + CLEAN)
    assert (done.exit_code, len(done.stdout.splitlines())) == (2, 1)
    assert done.stderr.startswith("-:2: unknown action 'fyre'")


def test_simulate_repeats_with_a_seed_and_its_games_are_valid():
    flags = ["--games", 3, "--house-rule", "no-touching", "--option", "width=8", "--seats", "A, B"]
    first, same, other = (run("simulate", "sea-battle", *flags, "--seed", n).stdout for n in "112")
    assert first == same != other
    assert "seats: A, B\nhouse rules: no-touching\noption: width = 8\n" in first
    assert run("check", "-", text=first).stdout == "3 games: 3 valid\n"


def test_rules_are_printed_from_the_code():
    printed = run("rules", "battleship", "--house-rule", "shot-limit").stdout
    for expected in "battleship/fresh-target", "shot-limit/out-of-shots", "announce", "lift SHIP":
        assert expected in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chek x", "did you mean 'check'"),
        ("rules see-battle", "did you mean 'sea-battle'"),
        ("simulate battleship --option width", "NAME=VALUE"),
        ("simulate battleship --option width=wide", "expected a whole number"),
        ("check x --plugin nowhere.py", "cannot read the plugin nowhere.py"),
    ],
)
def test_a_bad_command_line_says_why(arguments, cause):
    done = run(*arguments.split())
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_an_installed_plugin_that_fails_to_import_is_named_and_harms_no_other(tmp_path):
    info = tmp_path / "wreck-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: wreck\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[referee]\nwreck = a_wreck\n")
    (tmp_path / "a_wreck.py").write_text("raise RuntimeError('holed')")
    terms = {
        "env": os.environ | {"PYTHONPATH": str(tmp_path)},
        "capture_output": True,
        "text": True,
    }
    games = subprocess.run([*COMMAND, "games"], **terms)
    assert "sea-battle" in games.stdout
    assert "a_wreck failed: it cannot be imported: RuntimeError: holed" in games.stderr
    checked = subprocess.run([*COMMAND, "check", "-"], input="game: wreck\n" + CLEAN, **terms)
    assert checked.stdout.endswith("2 games: 1 valid, 1 crashed\n")


@pytest.fixture(scope="module")
def long_corpus(tmp_path_factory):
    file = tmp_path_factory.mktemp("corpus") / "long.game"
    file.write_text(CLEAN * 100_000, "utf-8")
    return str(file)


def heed_ctrl_c():
    """A shell starts its background jobs with the signal ignored, and children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("ending", ["pipe", "interrupt"])
def test_a_closed_pipe_or_ctrl_c_ends_a_run_cleanly(long_corpus, jobs, ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(
        [*COMMAND, "check", "--json", "--jobs", jobs, long_corpus], preexec_fn=heed_ctrl_c, **pipes
    ) as job:
        job.stdout.readline()
        if ending == "pipe":
            job.stdout.close()
        else:
            os.killpg(job.pid, signal.SIGINT)
            job.stdout.read()
        expected = (b"", 141) if ending == "pipe" else (b"referee: interrupted\n", 130)
        assert (job.stderr.read(), job.wait()) == expected


def test_a_long_run_shows_its_progress_on_a_terminal(long_corpus):
    env = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(COMMAND[0], [*COMMAND[1:], "check", long_corpus], env=env) as terminal:
        assert terminal.expect([r"\d games.*\d+%", pexpect.EOF]) == 0
