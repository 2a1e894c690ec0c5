"""A file that may end in the middle of a move never passes as another move."""

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main

PLACED = "game: battleship\noption: fleet = boat 1\nred: place boat A1\nblue: place boat {}\n"


def saved(tmp_path, last, boat="J9"):
    (file := tmp_path / "a.game").write_text(PLACED.format(boat) + last)
    return file


@pytest.mark.parametrize("last", ["red: fire A1", "1. red: fire c 1"])
def test_a_move_that_could_go_on_is_asked_about(tmp_path, last):
    (report,) = referee.check(file := saved(tmp_path, last))
    assert (report.status, report.problems[0].line) == ("unreadable", 5)
    assert "10'; if it is whole, add a newline" in report.problems[0].message
    converted = CliRunner().invoke(main, ["convert", str(file), "--to", "text"])
    assert (converted.exit_code, converted.stdout) == (2, "")


@pytest.mark.parametrize("last", ["A1\n", "A2", "B 7", "A10", "A1 -> miss", "A1 # turn 1"])
def test_any_other_is_judged(tmp_path, last):
    (report,) = referee.check(saved(tmp_path, f"red: fire {last}"))
    assert report.status == "valid"


def test_a_move_that_ends_the_game_is_whole(tmp_path):
    (report,) = referee.check(saved(tmp_path, "red: fire A1", boat="A1"))
    assert (report.status, report.winners) == ("valid", ("red",))


def test_a_text_from_a_program_needs_no_final_newline():
    (report,) = referee.check_text(PLACED.format("J9") + "red: fire A1")
    assert report.status == "valid"
