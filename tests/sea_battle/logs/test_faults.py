"""Invented files in which a careless reader drops or misreads something."""

import json
import shlex
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("faults")
P = "--pattern '{seat} fires at {cell}: {answer}' "
F = "--option 'fleet=destroyer 2, boat 1' "
FIELDS = "--pattern '{seat} {cell} {answer}' "
OWNER = "--pattern '{seat}:' "
TURNS = "--pattern '{seat} to play' --pattern '{x}, {y} {answer}' --origin 0"
PUZZLE = "--option width=4 --option height=4 --option 'fleet=destroyer 2, destroyer 2, boat 1'"
GOES = """--option 'fleet=destroyer 2' --pattern "{seat}'s go: {cell}" --pattern '{answer}' """


@pytest.fixture
def check(run):
    return lambda name, flags: run((FOLDER / name).read_text(), "--check", *shlex.split(flags))


@pytest.mark.parametrize(
    ("name", "flags", "said"),
    [
        ("near-match.log", P, ["log:3:", "--skip"]),
        ("lost-shot.json", "", ["log:3:", "cel: A1", "no key 'cell'"]),
        ("fleets-skipped.log", F + FIELDS, ["log:2:", "log:3:", "--placement"]),
        ("two-ends.log", F + P, ["log:2:", "--placement '{ship} from {cell} to {cell}'"]),
        ("false-winner.log", P, ["log:3:", "--pattern '{winner} wins"]),
        ("fleet-typo.txt", "", ["log:5:", "if 'horizntal' means horizontal"]),
        ("both.csv", "", ["row 2", "'true' contradicts 'miss'"]),
        ("a0.csv", "", ["log:4:", "--origin"]),
        ("ten.csv", "", ["log:4:", "--origin"]),
        ("split.log", P, ["log:3:", "--new-game", "--skip"]),
        ("empty-game.log", P, ["log:1:", "has no move"]),
        ("save-with-shot-grids.json", "", ["ann_board", "bo_board", "no grid of 10 rows"]),
        ("puzzle-bows.txt", PUZZLE, ["log:1:", "signs '<', '>' and '^'"]),
        ("two-letter-direction.csv", F, ["log:1:", "'{ship},{cell},VU {direction=down}'"]),
    ],
)
def test_it_asks(check, name, flags, said):
    done = check(name, flags)
    assert (done.exit_code, done.stdout) == (2, "")
    assert [words for words in said if words not in done.stderr] == []


@pytest.mark.parametrize(
    ("name", "flags", "rule", "line"),
    [
        ("near-match.log", P + P.replace("}' ", "} (again)' "), "battleship/fresh-target", 3),
        (
            "fleets-skipped.log",
            F + FIELDS + OWNER + "--placement '{ship} {cells}'",
            "battleship/no-overlap",
            3,
        ),
        ("false-winner.log", P + "--pattern '{winner} wins'", "core/result", 3),
        ("fleet-short.txt", "", "battleship/whole-fleet", 1),
        ("a0.csv", "--origin 1", "battleship/on-the-field", 4),
        ("ten.csv", "--origin 0", "battleship/on-the-field", 4),
        ("rounds.json", "", "battleship/fresh-target", 1),
        ("split.log", P + "--skip 'Type N {}'", "battleship/fresh-target", 4),
    ],
)
def test_it_finds_the_fault(check, name, flags, rule, line):
    done = check(name, flags + " --json")
    problem = json.loads(done.stdout)["problems"][0]
    assert (done.exit_code, problem["rule"], problem["line"]) == (1, rule, line)


@pytest.mark.parametrize(
    ("name", "flags", "read", "verdict"),
    [
        (
            "two-ends.log",
            F + P + OWNER + "--placement '{ship} from {cell} to {cell}'",
            "1 shot and 4 ships",
            "valid (1 unfinished)",
        ),
        ("seat-on-own-line.log", TURNS, "4 shots", "consistent (1 unfinished)"),
        (
            "owner-ship-sunk.log",
            GOES + '''--pattern "{}'s {ship} was {answer}"''',
            "3 shots",
            "consistent",
        ),
        (
            "not-sunk.log",
            "--pattern '{seat}: {x}, {y} ({answer})' --origin 0",
            "5 shots",
            "consistent (1 unfinished)",
        ),
        (
            "star-for-sunk.log",
            FIELDS + "--pattern '{seat} {cell} x {ship}* {answer=sunk}'",
            "5 shots",
            "consistent (1 unfinished)",
        ),
        ("fleet-read-as-shots.csv", "", "5 ships", "valid (1 unfinished)"),
        ("name-to-triple.json", "--order xy --origin 0", "5 ships", "valid (1 unfinished)"),
        (
            "cells-only.txt",
            F + "--placement '{cells}' --origin 0 --order xy",
            "2 ships",
            "valid (1 unfinished)",
        ),
        (
            "two-letter-direction.csv",
            F + "--placement '{ship},{cell},VU {direction=up}' --placement '{ship},{cell},HR'",
            "2 ships",
            "valid (1 unfinished)",
        ),
    ],
)
def test_it_reads_every_line(check, name, flags, read, verdict):
    done = check(name, flags + " --strict")
    assert done.stderr.endswith(f"log: {read} read\n")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, f"1 game: 1 {verdict}")


@pytest.mark.parametrize(
    ("name", "seats"),
    [
        ("seat-on-own-line.log", ["Ann", "Bo"] * 2),
        ("shots-read-as-ships.log", ["Ann", "Bo"] * 2),
        ("no-suggestion.log", ["Player 1", "Player 2", "Player 1"]),
    ],
)
def test_its_suggestion_reads_the_file_and_keeps_the_players_apart(run, name, seats):
    text = (FOLDER / name).read_text()
    flags = run(text).suggested
    assert [move.partition(":")[0] for move in run(text, *flags).moves] == seats
    assert run(text, *flags, "--check", "--strict").exit_code == 0


def test_it_suggests_a_pattern_for_a_seat_on_its_own_line(check):
    assert check("seat-on-own-line.log", "").suggested == shlex.split(TURNS)
