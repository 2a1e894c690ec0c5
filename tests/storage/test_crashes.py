import json
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import referee
from tests.storage.pot import held, reopen, start, throw


def test_a_writer_killed_at_200_random_moments_loses_nothing_that_it_acknowledged(tmp_path):
    # In a process of its own, since forking one that has threads is not safe.
    command = [sys.executable, "-m", "tests.storage.killer", str(tmp_path), "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    kills = json.loads(done.stdout)
    assert len(kills) == 200
    for kill in kills:
        # What was under way may have been kept or not; nothing else may differ.
        acknowledged, found = kill["acknowledged"], kill["found"]
        if kill["doing"] == "undo":
            assert found in (acknowledged, acknowledged[:-1])
        else:
            assert acknowledged in (found, found[:-1])
    assert {kill["doing"] for kill in kills} >= {"play", "undo"}


def test_a_write_cut_at_any_byte_keeps_the_steps_before_and_play_goes_on(tmp_path):
    path = tmp_path / "cut.game"
    script = referee.Scripted([1, 2, *[6] * 13])
    with start(path, options={"brim": 80}, chance=script) as match:
        throw(match, 1)
        first, before = match.record().moves[0], len(path.read_bytes())
        throw(match, 13)
    whole = path.read_bytes()
    assert whole[before:].count(b"\n") == 4, "an action, two lines of chance and the result"
    for cut in range(before, len(whole) + 1):
        path.write_bytes(whole[:cut])
        with warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            match = reopen(path, chance=referee.Scripted([1] * 13))
        with match:
            assert len(heard) == (not whole[:cut].endswith(b"\n"))
            sixes = [None, 0, 12, 13, 13][whole[before:cut].count(b"\n")]
            last = [] if sixes is None else [("d6 6",) * sixes + ("d6 1",) * (13 - sixes)]
            assert [move.chance for move in match.record().moves] == [first.chance, *last]
            if match.outcome is None:
                match.play("table", "draw")
        assert held(path) == match.record()
        assert path.read_text("utf-8").count("\nresult: ") == 1


def test_a_torn_line_that_looks_legal_is_kept_as_a_comment_and_never_quoted(tmp_path):
    path = tmp_path / "torn.game"
    referee.start("sea-battle", journal=path).close()
    path.write_text(path.read_text() + "red: place submarine A1")
    with pytest.warns(UserWarning, match=r"torn\.game:6: .* set aside") as heard:
        match = referee.reopen(path)
    with match:
        match.play("red", "place submarine A10")
    assert "A1" not in str(heard[0].message).removeprefix(str(path))
    assert heard[0].filename == __file__
    assert path.read_text().splitlines()[5:] == [
        "# torn: red: place submarine A1",
        "red: place submarine A10",
    ]


def test_a_step_that_a_crash_cut_short_is_finished_by_the_systems_dice(tmp_path):
    with start(path := tmp_path / "cut.game") as match:
        throw(match, 2)
    path.write_bytes(path.read_bytes().rpartition(b"chance:")[0])
    with reopen(path) as match:
        assert (match.chance_request, len(match.record().moves[0].chance)) == (None, 2)


def test_a_forked_worker_does_not_keep_a_crashed_hosts_journal_locked(tmp_path):
    program = """if True:
        import os, sys, referee
        match = referee.start("battleship", journal=sys.argv[1])
        match.play("red", "place cruiser A1-A3")
        if os.fork():
            os._exit(1)
        print("working", flush=True)
        sys.stdin.read()
    """
    command = [sys.executable, "-c", program, path := tmp_path / "club.game"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert (host.stdout.readline(), host.wait()) == (b"working\n", 1)
        with referee.reopen(path) as match:
            assert len(match.record().moves) == 1


def test_the_zeros_that_a_power_cut_can_leave_are_dropped(tmp_path):
    path = tmp_path / "zeros.game"
    start(path).close()
    whole = path.read_bytes()
    path.write_bytes(whole + bytes(4096))
    reopen(path).close()
    assert path.read_bytes() == whole
