import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import referee
from referee.testing import assert_breaks, assert_conforms, assert_legal

EXAMPLES = Path(__file__).parents[2] / "examples"
SCRIPT = EXAMPLES / "shots_to_records.py"
records = runpy.run_path(str(SCRIPT))["records"]


def test_the_example_house_rule_keeps_ships_off_every_edge():
    terms = {"plugins": [EXAMPLES / "house_rules/open_water.py"], "house_rules": ["open-water"]}
    match = referee.start("battleship", **terms)
    for cells in ("A5-B5", "I5-J5", "E1-E2", "E9-E10"):
        assert_breaks(match, "red", f"place destroyer {cells}", "off-the-edge")
    assert_legal(match, "red", "place destroyer B2-B3")
    assert assert_conforms("battleship", games=1, **terms).finished == 1


def test_the_example_game_passes_its_own_tests(pytester):
    quick = "-p", "no:cacheprovider", "-p", "no:hypothesispytest"
    pytester.inline_run(EXAMPLES / "liars_dice", *quick).assertoutcome(passed=9)


def test_the_log_of_shots_becomes_records_that_check():
    command = [sys.executable, SCRIPT, EXAMPLES / "shots.csv"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [report.status for report in referee.check_text(text)] == ["consistent"] * 2
    assert "Bo: fire C4 -> sunk destroyer\n" in text


def log(tmp_path, text):
    (tmp_path / "log.csv").write_text(text, "utf-8")
    return tmp_path / "log.csv"


def test_a_lie_in_the_log_is_left_for_the_referee_to_find(tmp_path):
    (record,) = records(log(tmp_path, "Shooter;Cell;Result\nAnn;a1;MISS\nBo;b 2;sunk\n"))
    (report,) = referee.check_text(str(record))
    assert (report.status, report.problems[0].text) == ("misreported", "Bo: fire B2 -> sunk")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cy,A2,miss", "row 4, column 'player': a game has two players"),
        (",A2,miss", "row 4, column 'player': it is empty"),
        ("Ann,there,miss", "row 4, column 'shot'"),
        ("Ann,A2,splash", "row 4, column 'answer': expected miss, hit or sunk"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(tmp_path, row, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        records(log(tmp_path, f"player,shot,answer\nAnn,A1,miss\nBo,A1,miss\n{row}\n"))
