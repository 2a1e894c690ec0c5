"""A record that someone typed loses nothing by becoming a journal."""

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main

PLACED = "game: battleship\noption: fleet = boat 2\nred: place boat A1-A2\nblue: place boat B7-B8\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "typed.game"


def test_a_winning_move_without_its_newline_is_kept(path):
    path.write_text(typed := PLACED + "red: fire B7\nblue: fire C1\nred: fire B8")
    assert CliRunner().invoke(main, ["play", "--journal", str(path)]).exit_code == 0
    assert path.read_text() == typed + "\nresult: red wins\n"


def test_any_other_move_without_its_newline_is_asked_about(path):
    path.write_text(typed := PLACED + "red: fire A1")
    done = CliRunner().invoke(main, ["play", "--journal", str(path)])
    assert (done.exit_code, path.read_text()) == (2, typed)
    assert "line 5: the last line has no end" in done.stderr


@pytest.mark.parametrize(
    "typed", ["game: battleship\noption: width = 7", PLACED + "red: fire A1 # hm"]
)
def test_a_header_or_a_move_with_a_comment_is_whole_without_its_newline(path, typed):
    path.write_text(typed)
    referee.reopen(path).close()
    assert path.read_text() == typed + "\n"


def test_resume_warns_of_a_line_that_may_be_cut_off():
    with pytest.warns(UserWarning, match="line 5: .* may be cut off") as heard:
        referee.resume(PLACED + "red: fire A1")
    assert heard[0].filename == __file__


def test_undo_keeps_comments_tags_and_refused_attempts(path):
    path.write_text(
        "# my notes\n" + PLACED + "red: (refused) fire Z99\n"
        "red: fire C1  # a guess\n# tea\ntag: mood = good\n"
        "red: (refused) fire C2\nblue: (refused unreadable) pew\n"
    )
    with referee.reopen(path) as match:
        match.undo(force=True)
        match.play("red", "fire B7")
    assert path.read_text().splitlines() == [
        "# my notes",
        *PLACED.splitlines()[:2],
        "to resume: take-backs by action 2: red 1, blue 1, table 1",
        *PLACED.splitlines()[2:],
        "red: (refused) fire Z99",
        "# a guess",
        "# tea",
        "tag: mood = good",
        "# before a take-back: red: (refused) fire C2",
        "blue: (refused unreadable) pew",
        "red: fire B7 -> hit boat",
    ]
    assert [report.status for report in referee.check(path)] == ["valid"]


def test_undo_keeps_an_attempt_that_followed_the_move_and_is_still_refused(path):
    path.write_text(PLACED + "red: (refused) fire Z99\n")
    with referee.reopen(path) as match:
        match.undo()
    assert path.read_text().endswith("red: place boat A1-A2\nred: (refused) fire Z99\n")
    assert [report.status for report in referee.check(path)] == ["valid"]
