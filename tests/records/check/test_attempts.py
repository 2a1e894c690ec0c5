import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import referee
import referee_sea_battle
from referee import Move, Record, to_data
from referee.cli import main
from tests.records.samples import DUEL, faults, report

TRIED = [
    "blue: (refused core/turn) fire A1\n",
    "red: (refused battleship/on-the-field) fire (0,3)\n",
    'red: (refused unreadable) "fire #3 -> ""now"""\n',
]
SHOTS = "red: fire C3 -> hit cruiser\nblue: fire J10 -> miss\n"
LOG = DUEL + "".join(TRIED) + SHOTS + "red: (refused) fire C3\n"
UNKNOWN = "game: battleship\nred: fleet unknown\nblue: fleet unknown\n"


def run(*arguments, text):
    return CliRunner().invoke(main, [*arguments, "-"], input=text, catch_exceptions=False)


def test_attempts_that_are_refused_leave_a_game_valid_and_change_nothing():
    assert faults(LOG) == ("valid", [])
    assert referee.resume(LOG).record() == referee.resume(DUEL + SHOTS).record()
    assert run("show", text=LOG).output == run("show", text=DUEL + SHOTS).output


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [
        ("red: (refused) fire A1", "misreported", "not-refused"),
        ("red: (refused turn) fire K1", "misreported", "other-rule"),
        ("red: (refused unreadable) fire K1", "misreported", "other-rule"),
        ("red: (refused) fier A1", "unreadable", "unknown-action"),
        ("red: (refused on-the-feild) fire K1", "unreadable", "unknown-rule"),
        ("red: (refused) fire K1 -> miss", "unreadable", "attempt-with-effect"),
        ("red: (refused) fire K1\nchance: d6 1", "unreadable", "attempt-with-effect"),
    ],
)
def test_a_wrong_attempt_is_a_fault_everywhere(line, status, code):
    text = f"{DUEL}{line}\n{SHOTS}"
    (problem,) = (found := report(text)).problems
    assert (found.status, problem.code, problem.index) == (status, code, 2)
    with pytest.raises(referee.Illegal if status == "misreported" else referee.Unreadable):
        referee.resume(text)
    assert status in run("show", text=text).stderr


@pytest.mark.parametrize("mark", ["(Refused: On the field)", "( refused  on_the_field )"])
def test_the_mark_is_read_as_people_type_it(mark):
    assert faults(f"{DUEL}3. RED:{mark}fire k1 # oops\n") == ("valid", [])


def test_attempts_go_through_both_forms():
    data = run("convert", "--to", "json", text=LOG).stdout
    moves = json.loads(data)["moves"]
    assert (moves[0]["refused"], moves[0]["rule"]) == (False, None)
    assert (moves[2]["refused"], moves[2]["rule"]) == (True, "core/turn")
    assert faults(data) == ("valid", [])
    assert run("convert", "--to", "text", text=data).stdout.endswith(LOG[LOG.index("red:") :])


@given(st.lists(st.sampled_from([*'x #"“”:()é\t', "->"]), max_size=8).map("".join))
def test_any_unreadable_words_are_kept(words):
    record = Record("battleship", moves=(Move("red", words, refused=True, rule="unreadable"),))
    data = json.loads(run("convert", "--to", "json", text=str(record)).stdout)
    assert data["moves"] == to_data(record.moves)
    assert next(referee.check(record)).ok


def test_a_journal_keeps_its_attempts(tmp_path):
    (path := tmp_path / "log.game").write_text(LOG)
    with referee.reopen(path) as match:
        match.play("red", "fire D3")
    assert path.read_text() == LOG + "red: fire D3 -> hit cruiser\n"


def test_an_attempt_cannot_stand_in_for_a_roll():
    text = "game: pig\nchance: card owl\ntable: (refused unreadable) hm\n"
    assert faults(text) == ("illegal", [(3, "core/chance")])


def test_an_audit_judges_attempts_and_keeps_them_in_its_witness():
    text = UNKNOWN + TRIED[0] + SHOTS + "red: (refused fresh-target) fire C3\n"
    witness = report(text).witness
    assert [move.refused for move in witness.moves[-4:]] == [True, False, False, True]
    assert next(referee.check(witness)).status == "valid"
    assert faults(text + "red: (refused) fire D3\n") == ("misreported", [(8, "core/refusal")])


def test_an_attempt_is_not_judged_by_an_invented_fleet():
    rule = referee.HouseRule("clear-decks", "No shot goes where one's own fleet lies.")

    @rule.check("own", "As the house rule says.", on=referee_sea_battle.Fire)
    def own(view, fire):
        return "your ship is there" if "A1" in repr(view.private) else None

    text = UNKNOWN + "red: (refused own) fire A1\n"
    assert next(referee.check_text(text, house_rules=[rule])).status == "undecided"
