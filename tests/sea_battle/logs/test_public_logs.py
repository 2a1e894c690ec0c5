"""Logs as their makers saved them, with the flags and the verdicts that come with the data."""

import json

import pytest
from click.testing import CliRunner

from referee.cli import main

LOGS = {
    "1.log": ("Player {seat}: {y}, {x}. {answer}", "--origin 1 --house-rule extra-shot"),
    "2.log": ('{seat}: {cell} "{answer}"', ""),
    "3.log": ("{seat}'s {y},{x} is a {answer}", "--origin 0 --house-rule repeat-shots"),
    "4.log": ("{x},{y} {answer}", "--origin 1 --house-rule repeat-shots"),
}


def checked(file, pattern, flags=""):
    line = ["sea-battle", "import", str(file), "--check", "--json", "--pattern", pattern]
    return CliRunner().invoke(main, line + flags.split())


@pytest.mark.parametrize("name", LOGS)
def test_a_public_log_has_its_verdict(name, outside_data):
    report = json.loads(checked(outside_data / "logs" / name, *LOGS[name]).stdout)
    found = report["status"], [problem["line"] for problem in report["problems"]]
    assert found == (("misreported", [23]) if name == "3.log" else ("consistent", []))


@pytest.mark.parametrize(("third", "code"), [("A1", 1), ("A2", 2)])
def test_a_fault_above_a_line_in_doubt_is_reported_and_nothing_passes(third, code, tmp_path):
    shots = f"Ann A1 miss\nBo A1 miss\nAnn {third} miss\nBo A2 miss\nthen B7 is sunk, at last\n"
    (file := tmp_path / "game.log").write_text(shots)
    done = checked(file, "{seat} {cell} {answer}")
    assert (done.exit_code, "game.log:5: nothing reads" in done.stderr) == (code, True)
