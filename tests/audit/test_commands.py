import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from tests.audit.test_verdicts import solitaire

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/audits").glob("*-unknown-fleet.game"))
HONEST = solitaire("A1 -> hit cruiser", "B1 -> miss")


def run(*arguments, text=HONEST):
    return CliRunner().invoke(main, [*arguments, "-"], input=text, catch_exceptions=False)


def test_check_says_what_consistent_does_not_prove():
    result = run("check")
    assert result.exit_code == 0
    assert "does not prove honesty" in result.stdout
    assert "1 consistent" in result.stdout


def test_witnesses_have_standard_output_to_themselves():
    result = run("check", "--witness", text=HONEST + solitaire("A1 -> sunk") + HONEST)
    assert result.exit_code == 1
    assert "core/answer" in result.stderr
    assert [report.status for report in referee.check_text(result.stdout)] == ["valid", "valid"]


def test_json_holds_the_witness_only_when_it_is_asked_for():
    assert json.loads(run("check", "--json").stdout)["witness"] is None
    witness = json.loads(run("check", "--json", "--witness").stdout)["witness"]
    assert [report.status for report in referee.check_text(json.dumps(witness))] == ["valid"]


def test_the_budget_can_be_set():
    result = run("check", "--budget", "5")
    assert (result.exit_code, "1 undecided" in result.stdout) == (2, True)


def test_coverage_counts_one_replay():
    counts = json.loads(run("check", "--json", "--coverage").stderr)["coverage"]
    assert counts["battleship/salvo-size"]["ran"] == 2


def test_convert_keeps_the_stand_in():
    as_json = run("convert", "--to", "json", text=HONEST + "red: fire J9 -> hit cruiser\n").stdout
    assert "blue: fleet unknown\n" in run("convert", "--to", "text", text=as_json).stdout
    assert "$.moves[3]: no fleet of blue's fits" in run("check", text=as_json).stdout


def test_the_hint_is_drawn_or_given_as_data():
    drawn = run("sea-battle", "hint", "--seat", "red").stdout
    assert "cruiser: 3 possible cells; certain: A1 A2 A3" in drawn
    assert "  1 (#)(.) +  + " in drawn
    data = json.loads(run("sea-battle", "hint", "--seat", "red", "--json").stdout)
    assert data["ships"]["cruiser"]["certain"] == ["A1", "A2", "A3"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_are_consistent(path):
    assert {report.status for report in referee.check(path)} == {"consistent"}
