from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from attrs import evolve

import referee
from referee import Move, Record
from referee.testing import play_out
from tests.records.samples import CLEAN, DUEL

UNKNOWN = "game: battleship\noption: fleet = cruiser 3\nred: fleet unknown\nblue: fleet unknown\n"


def duel(*shots, top=DUEL):
    """Shots such as `r C3 hit`, the first of which is on line 5."""
    lines = (shot.split(" ", 2) for shot in shots)
    seats = {"r": "red", "b": "blue"}
    return top + "".join(f"{seats[s]}: fire {' -> '.join(rest)}\n" for s, *rest in lines)


def checked(record, **wishes):
    judge = referee.check if isinstance(record, Record) else referee.check_text
    (report,) = judge(record, **wishes)
    return report


def places(problems):
    return [(problem.line, problem.rule.rpartition("/")[2]) for problem in problems]


def played(game, seed):
    return play_out(referee.start(game, chance=referee.Seeded(seed)), Random(seed)).record()


def with_move(record, index, move, replacing=0):
    return evolve(record, moves=(*record.moves[:index], move, *record.moves[index + replacing :]))


def test_records_are_checked_among_paths(tmp_path):
    (path := tmp_path / "a.game").write_text(CLEAN, "utf-8")
    good = referee.resume(CLEAN).record()
    given = [good, path, Record("chess"), Record("battleship", moves=(Move("red", 7),))]
    with ThreadPoolExecutor(1) as executor:
        reports = list(referee.check(given, executor=executor))
    assert [(report.file, report.line, report.status) for report in reports] == [
        ("<record>", 1, "valid"),
        (str(path), 1, "valid"),
        ("<record>", 3, "unreadable"),
        ("<record>", 4, "unreadable"),
    ]
    assert "$.moves[0].action" in reports[3].problems[0].message


@pytest.mark.parametrize("game", ["battleship", "sea-battle", "morskoi-boi"])
def test_a_false_answer_has_its_index_and_both_answers(game):
    record = played(game, 1)
    shots = [(index, move) for index, move in enumerate(record.moves) if move.answer]
    index, move = shots[0]
    lie = next(other.answer for _, other in shots if other.answer != move.answer)
    record = with_move(record, index, evolve(move, answer=lie), replacing=1)
    for form in record, str(record):
        (problem,) = checked(form).problems
        assert (problem.index, problem.expected, problem.got) == (index, move.answer, lie)


def test_a_false_result_has_no_index_and_an_audit_tells_no_invented_truth():
    (problem,) = checked(CLEAN.replace("Zoë wins", "draw")).problems
    assert (problem.index, problem.expected, problem.got) == (None, "Zoë wins", "draw")
    (problem,) = checked(duel("r A1 sunk cruiser", top=UNKNOWN)).problems
    assert (problem.index, problem.expected, problem.got) == (2, None, "sunk cruiser")


@pytest.mark.parametrize("top", [DUEL, UNKNOWN])
def test_a_log_that_was_cut_short_fails_if_an_end_is_required(top):
    shots = "r C3 hit", "b J1 miss", "r D3 hit", "b J2 miss", "r E3 sunk"
    assert checked(duel(*shots, top=top), require_finished=True).ok
    for end, line in ("", 8), ("result: unfinished\n", 9):
        report = checked(duel(*shots[:-1], top=top) + end, require_finished=True)
        assert (report.status, places(report.problems)) == ("misreported", [(line, "result")])
    report = checked(duel("b A1 hit", top=top), require_finished=True)
    assert places(report.problems) == [(5, "turn")]


@pytest.mark.parametrize(
    ("shots", "problems", "warnings"),
    [
        # The repeat took a turn; then it did not.
        (
            ["r J1 miss", "b J1 miss", "r J1 miss", "b A1 miss", "r J1 miss", "b A2 hit"],
            [(7, "fresh-target"), (8, "answer"), (9, "fresh-target")],
            [],
        ),
        (
            ["r J1 miss", "b J1 miss", "r J1", "r C3 hit", "b J2 miss", "b J3 miss", "r D3 hit"],
            [(7, "fresh-target"), (10, "turn")],
            [],
        ),
        # A shot out of turn that counted, so that the ship is indeed sunk.
        (["r C3 hit", "r D3 hit", "b J1 miss", "r E3 sunk"], [(6, "turn")], []),
        # Only the first move after the end is a fault of its own.
        (
            ["r C3", "b J1", "r D3", "b J2", "r E3", "b J3", "r J1"],
            [(10, "game-over")],
            [(10, "not-judged")],
        ),
        # Blue believes the false answer, and plays on.
        (
            ["r C3", "b J1", "r D3", "b J2", "r E3 hit", "b J3", "r J1"],
            [(9, "answer")],
            [(10, "game-over"), (10, "not-judged")],
        ),
    ],
)
def test_going_on_finds_each_fault_and_accuses_no_honest_move(shots, problems, warnings):
    report = checked(duel(*shots), keep_going=True)
    assert (places(report.problems), places(report.warnings)) == (problems, warnings)


def test_a_shot_that_wraps_round_the_board_makes_no_later_answer_false():
    top = DUEL.replace("C3-E3", "H3-J3")
    text = duel("r (0,3) hit", "b J1 miss", "r I3 hit", "b J2 miss", "r H3 sunk", top=top)
    report = checked(text, keep_going=True)
    assert places(report.problems) == [(5, "on-the-field")]
    assert [warning.rule for warning in report.warnings] == ["not-judged"]


@pytest.mark.parametrize("game", ["battleship", "sea-battle", "morskoi-boi", "broadside"])
def test_a_dropped_illegal_move_is_the_only_fault_of_an_honest_game(game):
    record, rng, tried = played(game, 2), Random(2), 0
    for _ in range(12):
        index = rng.randrange(1, min(60, len(record.moves)))
        stray = evolve(rng.choice(record.moves), answer=None, chance=())
        if not referee.resume(record, index).judge(stray.seat, stray.action).legal:
            report, tried = checked(with_move(record, index, stray), keep_going=True), tried + 1
            assert {problem.index for problem in report.problems} == {index}
    assert tried > 3


def test_going_on_finds_every_line_that_cannot_be_read():
    moves = Move("red", "fier"), Move("red", "resign"), Move("bleu", "resign")
    record = Record("battleship", moves=moves, result="tie")
    for form in record, str(record):
        assert [each.index for each in checked(form, keep_going=True).problems] == [0, 2, None]
        assert len(checked(form).problems) == 1


def test_a_repeated_shot_shrinks_to_the_fleets_and_three_shots():
    record = played("battleship", 3)
    repeat = evolve(record.moves[20], answer=None)
    report = checked(with_move(record, 90, repeat), shrink=True)
    shots = report.shrunk.moves[10:]
    assert (len(shots), shots[0].action, shots[2]) == (3, repeat.action, repeat)
    (first,), (again,) = report.problems, checked(report.shrunk).problems
    assert (again.rule, again.code) == (first.rule, first.code)


def test_shrinking_keeps_the_hits_that_a_false_answer_needs():
    text = duel("r J1", "b J1", "r C3", "b J2", "r J2", "b J3", "r D3", "b J4", "r E3 hit", "b J5")
    shrunk = checked(text, shrink=True).shrunk
    red = [move.action for move in shrunk.moves[2:] if move.seat == "red"]
    assert (red, len(shrunk.moves)) == (["fire C3", "fire D3", "fire E3"], 7)


def test_an_audit_shrinks_and_what_is_valid_or_unreadable_does_not():
    shots = "r J1 miss", "b J1 miss", "r A1 hit cruiser", "b J2 miss", "r E5 hit cruiser"
    assert len(checked(duel(*shots, top=UNKNOWN), shrink=True).shrunk.moves) == 5
    assert checked(CLEAN, shrink=True).shrunk is None
    assert checked(DUEL + "red: fier\n", shrink=True).shrunk is None
