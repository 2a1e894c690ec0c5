"""Closed streams, and what Windows does differently."""

import errno
import gzip
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import referee
from referee.cli import games, main
from referee.cli.output import command_line
from referee.reports import workers


def run(*words, **how):
    line = [sys.executable, "-m", "referee", *words]
    return subprocess.run(line, stderr=subprocess.PIPE, text=True, **how)


def test_a_closed_standard_output_is_no_verdict():
    done = run("games", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, "referee: standard output is closed\n")


def test_help_into_a_closed_pipe_is_no_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("--help", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize(("platform", "code"), [("win32", 141), ("linux", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, platform, code):
    def fail(**_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(games.command, "callback", fail)
    assert CliRunner().invoke(main, ["games"]).exit_code == code


def test_on_windows_commands_have_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["cd", r"C:\games", r"C:\My games"]) == r'cd C:\games "C:\My games"'


def test_on_windows_there_are_at_most_61_workers(monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda jobs, **_: asked.append(jobs))
    workers.Workers(200)
    assert asked == [61]


def test_pytest_collects_a_compressed_corpus_and_no_other_gzip(tmp_path):
    written = CliRunner().invoke(main, ["simulate", "battleship", "--json", "--steps", "2"])
    assert next(referee.check_text(written.stdout)).ok
    (tmp_path / "corpus.jsonl.gz").write_bytes(gzip.compress(written.stdout_bytes))
    (tmp_path / "other.jsonl.gz").write_bytes(gzip.compress(b'{"a": 1}'))
    (tmp_path / "damaged.json.gz").write_bytes(b"\x1f\x8b")
    line = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    assert "1 passed" in subprocess.run(line, cwd=tmp_path, capture_output=True, text=True).stdout
