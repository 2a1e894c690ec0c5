import json
import re
from random import Random

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import referee
from tests.audit.oracle import hidden, judged, played
from tests.benchmarks.false_answers import games_with_a_false_answer

BOTH = "red: fleet unknown", "blue: fleet unknown"
CROWDED = "option: width = 2", "option: height = 2", "option: fleet = a 1, b 1"
HOUSE_RULES = (
    *("no-touching", "no-diagonals", "extra-shot", "repeat-shots"),
    *("salvo", "last-reply", "shot-limit", "solitaire"),
)


def record(*lines, game="battleship"):
    return "".join(f"{line}\n" for line in (f"game: {game}", *lines))


def solitaire(*shots, options=(), rules="solitaire", game="battleship"):
    header = f"house rules: {rules}", *(f"option: {option}" for option in options)
    fired = (shot if ":" in shot else f"red: fire {shot}" for shot in shots)
    return record(*header, "blue: fleet unknown", *fired, game=game)


def first_problem(text, **terms):
    report = judged(text, **terms)
    return report.status, report.problems[0].rule, report.problems[0].text


@settings(max_examples=30)
@given(
    game=st.sampled_from(["sea-battle", "battleship", "morskoi-boi"]),
    rules=st.sets(st.sampled_from(HOUSE_RULES), max_size=3),
    level=st.sampled_from(["ships", "sinkings", "plain", "hits"]),
    seats=st.sampled_from([["red"], ["blue"], ["red", "blue"]]),
    left_out=st.sampled_from(["$^", r"(?<=[a-z])-\d", r"(?<=\d) sunk", r"(?<=hit|unk) [\w-]+"]),
    seed=st.integers(0, 10**9),
)
def test_no_honest_game_is_accused_and_its_witness_is_valid(
    game, rules, level, seats, left_out, seed
):
    options = {} if game == "sea-battle" else {"announce": level}
    try:
        match = referee.start(game, house_rules=sorted(rules), options=options)
    except referee.BadSetup:
        assume(False)
    honest = played(match, Random(seed))
    assume(honest)
    honest = hidden(honest, ["blue"] if "solitaire" in rules else seats)
    moves = [
        attrs.evolve(m, answer=m.answer and re.sub(left_out, "", m.answer)) for m in honest.moves
    ]
    report = judged(attrs.evolve(honest, moves=tuple(moves)))
    assert (report.status, report.problems) == ("consistent", ())
    assert report.winners == (match.outcome.winners if match.outcome else ())
    assert judged(report.witness).status == "valid"
    assert [m for m in report.witness.moves if m.answer] == [m for m in moves if m.answer]


def test_games_from_another_program_are_consistent(outside_data):
    reports = list(referee.check(outside_data / "no-fleets.game"))
    assert [report.status for report in reports] == ["consistent", "consistent"]
    assert [judged(report.witness).status for report in reports] == ["valid", "valid"]


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_a_game_with_a_false_answer_is_consistent_up_to_the_line_named(game):
    reports = [(text, judged(text)) for text in games_with_a_false_answer(game, 6, seed=1)]
    accused = [(text, report) for text, report in reports if not report.ok]
    assert accused
    for text, report in accused:
        assert report.status in ("misreported", "illegal")
        before = text.splitlines(keepends=True)[: report.problems[0].line - 1]
        assert judged("".join(before)).status == "consistent"


@pytest.mark.parametrize(
    ("shots", "false"),
    [
        (["A1 -> hit", "A2 -> sunk"], None),
        (["A1 -> sunk", "A2 -> hit"], 0),
        (["A1 -> hit destroyer", "A2 -> hit destroyer"], 1),
        (["A1 -> hit", "A3 -> sunk", "A2 -> hit"], 1),
        (["A1 -> hit", "A3 -> hit", "A2 -> sunk"], None),
        (["A1 -> hit", "A2 -> sunk cruiser"], 1),
    ],
)
def test_sunk_falls_on_a_ships_last_hit(shots, false):
    report = judged(solitaire(*shots))
    expected = [] if false is None else [f"red: fire {shots[false]}"]
    assert [problem.text for problem in report.problems] == expected


def test_the_explanation_names_only_the_answers_that_clash():
    text = solitaire(
        "A1 A2 A3 A4 -> cruiser 1",
        "C1 C2 C3 C4 -> cruiser 1",
        "J7 J8 J9 J10 -> submarine 1",
        "E1 E2 E3 E4 -> cruiser 1",
        options=["fleet = cruiser 3, submarine 1"],
        game="sea-battle",
    )
    (problem,) = judged(text).problems
    assert (problem.line, problem.rule) == (8, "core/answer")
    assert "the cruiser was hit once in salvos 1 and 4, but no line of 3 cells" in problem.message
    assert "(lines 5 and 8)" in problem.message


def test_the_report_says_what_it_does_not_prove():
    assert "does not prove honesty" in str(judged(solitaire("A1 -> miss")))
    report = judged(solitaire("A1 -> hit carrier", "B7 -> miss", "J9 -> hit carrier"))
    assert "'hit carrier' at A1 and J9 cannot both be true" in report.problems[0].message
    assert "may lie earlier" in report.problems[0].message
    assert "does not prove honesty" in report.note
    assert report.witness is None


def test_the_first_problem_sets_the_status():
    lie, repeat = "J9 -> sunk", "A1 -> miss"
    assert first_problem(solitaire(repeat, lie, repeat))[:2] == ("misreported", "core/answer")
    assert first_problem(solitaire(repeat, repeat, lie))[:2] == (
        "illegal",
        "battleship/fresh-target",
    )
    assert first_problem(solitaire(repeat, "A1 -> hit"))[0] == "illegal"
    assert first_problem(solitaire("K1 -> hit"))[1] == "battleship/on-the-field"


def test_the_earlier_of_two_liars_is_named():
    shots = "red: fire A1 -> miss", "blue: fire A1 -> sunk", "red: fire J9 -> sunk"
    assert first_problem(record(*BOTH, *shots)) == ("misreported", "core/answer", shots[1])


def test_a_known_fleets_answers_are_checked_as_usual():
    text = record(
        "option: fleet = boat 2",
        "red: place boat A1-A2",
        "blue: fleet unknown",
        "red: fire C3 -> hit",
        "blue: fire A1 -> miss",
        "red: fire H8 -> miss",
        "blue: fire B1",
        "red: fire J9 -> hit",
    )
    report = judged(text)
    assert [(problem.line, problem.rule) for problem in report.problems] == [
        (6, "core/answer"),
        (9, "core/answer"),
    ]
    assert "the true answer is 'hit boat'" in report.problems[0].message


@pytest.mark.parametrize(
    ("result", "status"),
    [("red wins", "consistent"), ("draw", "consistent"), ("blue wins", "misreported")],
)
def test_a_result_is_false_only_if_no_fleet_gives_it(result, status):
    options = "announce = hits", "shots = 2"
    shots = "A1 -> hit", "A2 -> hit"
    text = solitaire(*shots, f"result: {result}", options=options, rules="solitaire, shot-limit")
    assert judged(text).status == status


def test_a_winner_that_depends_on_the_fleet_is_not_guessed():
    terms = {"options": ["announce = hits", "shots = 2"], "rules": "solitaire, shot-limit"}
    report = judged(solitaire("A1 -> hit", "A2 -> hit", **terms))
    assert (report.status, report.finished, report.winners) == ("consistent", True, ())
    assert [warning.rule for warning in report.warnings] == ["core/result"]
    assert judged(solitaire("A1 -> hit", "A3 -> hit", **terms)).warnings == ()


def test_with_only_hits_announced_the_last_cell_ends_the_game():
    options, shots = ["announce = hits", "fleet = boat 2"], ["A1 -> hit", "A2 -> hit"]
    assert judged(solitaire(*shots, options=options)).winners == ("red",)
    assert first_problem(solitaire(*shots, "B1 -> miss", options=options))[1] == "core/game-over"


@pytest.mark.parametrize(
    ("lines", "status", "words"),
    [
        (["red: place cruiser A1-A3", BOTH[0]], "illegal", "red has placed the cruiser"),
        ([BOTH[0], BOTH[0]], "illegal", "given already"),
        ([*BOTH, "red: fire A1 -> miss", BOTH[1]], "illegal", "given already"),
        (["house rules: solitaire", BOTH[0]], "illegal", "red has no fleet"),
        (["table: fleet unknown"], "illegal", "only a seat"),
        (["red: resign", BOTH[1]], "illegal", "the game is over"),
        ([BOTH[0], "red: place cruiser A1-A3"], "illegal", "not red's turn"),
        ([BOTH[0], "red: fire A1 -> miss"], "illegal", "placing ships"),
        ([*BOTH, "red: fire A1"], "unreadable", "needs its answer"),
        ([*BOTH, "blue: fire A1"], "illegal", "not blue's turn"),
        ([*BOTH, "red: fire A1 -> hit, hit"], "misreported", "1 shot cannot have 2 answers"),
        ([*BOTH, "red: fyre A1"], "unreadable", "fire"),
        (
            [*CROWDED, "house rules: no-touching", BOTH[0]],
            "misreported",
            "no way to place",
        ),
    ],
)
def test_a_line_that_cannot_stand_gets_a_clear_verdict(lines, status, words):
    report = judged(record(*lines))
    (problem,) = report.problems
    assert (report.status, problem.text) == (status, lines[-1])
    assert words in problem.message


def test_a_match_refuses_the_stand_in_and_never_offers_it():
    match = referee.start("battleship")
    with pytest.raises(referee.Illegal, match="only for checking a record"):
        match.play("red", "fleet unknown")
    assert "unknown" not in json.dumps(referee.to_data(match.choices("red")))
    with pytest.raises(referee.Illegal, match=r"line 2.*--witness"):
        referee.resume(record(*BOTH))


# Two corners of one colour are gone, so no 31 dominoes cover the rest; a search cannot see why.
DOMINOES = "width = 8", "height = 8", "fleet = " + ", ".join(["boat 2"] * 31)


def test_a_record_built_to_be_hard_is_undecided():
    text = solitaire("A1 -> miss", "H8 -> miss", options=DOMINOES)
    assert first_problem(text) == ("undecided", "undecided", "red: fire H8 -> miss")


def test_an_illegal_move_before_the_hard_part_is_still_found():
    text = solitaire("A1 -> miss", "A1 -> miss", "H8 -> miss", options=DOMINOES)
    assert first_problem(text, budget=200_000)[:2] == ("illegal", "battleship/fresh-target")


def test_no_budget_makes_a_verdict_wrong():
    honest = solitaire("A1 -> hit", "A2 -> sunk", "C5 -> hit")
    false = honest + "red: fire B1 -> sunk\n"
    budgets = [2**n for n in range(16)]
    assert {judged(honest, budget=n).status for n in budgets} == {"undecided", "consistent"}
    assert {judged(false, budget=n).status for n in budgets} == {"undecided", "misreported"}
    with pytest.raises(referee.Unreadable, match="whole number of steps"):
        referee.check_text(honest, budget=0)
