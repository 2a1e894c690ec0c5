"""Where forced moves, attempts, results and crashes meet."""

import pytest

import referee
from referee import HouseRule, TableDice
from referee.turns import Outcome
from tests.records.samples import DUEL, faults
from tests.records.test_forced_moves_in_any_game import PLUGINS, Hop, record


def hopping(text, *house_rules):
    (report,) = referee.check_text(text, plugins=PLUGINS, house_rules=house_rules)
    return report


@pytest.mark.parametrize(
    ("result", "status"),
    [("bo wins", "valid"), ("unfinished", "valid"), ("ann wins", "misreported")],
)
def test_the_result_says_whether_the_last_move_was_forced_or_chosen(result, status):
    rule = HouseRule("sprint", "Bo wins by a hop of its own.", games="hopping")

    @rule.ending("hopped", "Bo has hopped.")
    def hopped(view):
        return Outcome.win("bo", "it hopped") if view.public % 10 else None

    assert hopping(record("P2h") + f"result: {result}\n", rule).status == status


def test_a_check_that_crashes_on_an_attempt_is_reported():
    rule = HouseRule("broken", "Cannot judge a hop.", games="hopping")
    rule.check("fails", "Divides by zero.", on=Hop)(lambda view, hop: 1 / 0)
    assert hopping(f"{record('P2')}bo: (refused) hop\n", rule).status == "crashed"


@pytest.mark.parametrize(("seat", "status"), [("ann", "valid"), ("bo", "misreported")])
def test_an_attempt_after_a_written_forced_move_is_judged(seat, status):
    assert hopping(f"{record('Ph2')}{seat}: (refused) hop\n").status == status


def test_an_attempt_beyond_the_step_asked_for_is_not_judged():
    text = f"{record('P2x3')}bo: (refused) hop\n"
    assert hopping(text).status == "misreported"
    assert referee.resume(text, 2, plugins=PLUGINS, chance=TableDice()).view(None).public == 50


def test_an_attempt_after_an_illegal_move_is_not_judged():
    illegal = DUEL + "red: fire K1\n"
    assert faults(illegal + "red: (refused) fire A1\n") == faults(illegal)
