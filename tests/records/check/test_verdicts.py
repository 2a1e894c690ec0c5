import json

import pytest

import referee
from tests import pig
from tests.records.samples import CLEAN, DEALT, faults, report, reports


def test_a_report_has_the_fixed_keys():
    data = referee.to_data(report(CLEAN.replace("D7 A10 A3", "D7 A10 A3 A4")))
    (problem,) = data["problems"]
    assert problem["message"] == "you have 3 shots, not 4: your submarine is sunk"
    assert (problem["line"], problem["rule"]) == (13, "sea-battle/salvo-size")
    fixed = {"file": "<text>", "line": 1, "game": "sea-battle", "status": "illegal"}
    fixed |= {
        "finished": False,
        "winners": [],
        "scores": {"Zoë": 0, "blue team": 1},
        "warnings": [],
    }
    assert fixed.items() <= data.items()


def test_checking_goes_on_after_a_false_answer_and_lists_them_all():
    text = CLEAN.replace("-> cruiser 2", "-> none").replace("Zoë wins", "draw")
    assert faults(text) == ("misreported", [(11, "core/answer"), (14, "core/result")])
    assert report(text).winners == ("Zoë",)


def test_the_first_problem_sets_the_status():
    lie = CLEAN.replace("-> cruiser 2", "-> none")
    assert faults(lie.replace("D7 A10 A3", "B7 A10 A3")) == (
        "misreported",
        [(11, "core/answer"), (13, "sea-battle/fresh-target")],
    )
    assert faults(lie + "gibberish\n") == ("misreported", [(11, "core/answer"), (15, "unreadable")])
    illegal = CLEAN.replace("A1-C3", "A1-D4") + "gibberish\n"
    assert faults(illegal) == ("illegal", [(7, "sea-battle/ship-length")])


def test_play_after_the_end_is_illegal():
    assert faults(CLEAN + "blue team: fire A1\n") == ("illegal", [(15, "core/game-over")])


@pytest.mark.parametrize(
    ("moves", "result", "status"),
    [
        ("bo: resign", "odd wins", "valid"),
        ("bo: resign", "ANN wins", "valid"),
        ("bo: resign", "bo wins", "misreported"),
        ("bo: resign", "unfinished", "misreported"),
        ("table: draw", "draw", "valid"),
        ("table: draw", "complete", "misreported"),
        ("", "unfinished", "valid"),
        ("", "ann wins", "misreported"),
        ("ann: throw 1", "ann wins", "misreported"),
    ],
)
def test_the_result_is_checked(moves, result, status):
    assert report(f"{DEALT}{moves}\nresult: {result}\n").status == status


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("chance: d6 1, d6 7", 4),
        ("chance: d6 1\nchance: d8 1", 5),
        ("chance: d6 1, card hare", 4),
        ("chance: d6 1, d6 2\nchance: d6 3", 5),
        ("chance: d6 1\nbo: throw 2", 3),
        ("bo: resign", 3),
        ("chance: d6 1, d6 2\nbo: resign\nchance: d6 3", 6),
    ],
)
def test_an_impossible_missing_or_left_over_outcome_is_illegal(lines, line):
    assert faults(f"{DEALT}ann: throw 2\n{lines}\n") == ("illegal", [(line, "core/chance")])


def test_chance_in_the_set_up_is_checked_too():
    assert faults("game: pig\nchance: card owl, card owl\n") == ("illegal", [(2, "core/chance")])
    assert faults("game: pig\nann: throw 2\n") == ("illegal", [(1, "core/chance")])


@pytest.mark.parametrize("text", ["game: pig\n", f"{DEALT}ann: throw 2\nchance: D6 1\n"])
def test_a_record_that_stops_while_waiting_for_chance_is_unfinished(text):
    assert (report(text).status, report(text).finished) == ("valid", False)


def test_warnings_are_reported_on_their_lines():
    found = report("game: pig\noption: goal = 5\nchance: card owl, card fox\nann: throw 1\n")
    assert [(each.line, each.rule) for each in found.warnings] == [
        (1, "pig/short"),
        (4, "pig/timid"),
    ]


def test_a_crash_names_the_plugin_and_spares_the_next_game():
    faulty = referee.HouseRule("faulty", "Crashes.")
    faulty.check("x", "X.", on="throw")(lambda view, action: {}["key"])
    text = f"game: pig\nhouse rules: faulty\nchance: card owl, card fox\nann: throw 2\n{CLEAN}"
    first, second = referee.check_text(text, plugins=[pig, faulty])
    assert (first.status, first.problems[0].line, second.status) == ("crashed", 4, "valid")
    assert "the plugin faulty failed in faulty/x: KeyError" in first.problems[0].message


def test_house_rules_and_options_can_be_laid_over_records():
    assert next(referee.check_text(CLEAN, house_rules=["no-diagonals"])).problems[0].line == 7
    assert next(referee.check_text(CLEAN, options={"width": 9})).problems[0].line == 8


def data(**changes):
    return referee.to_data(referee.resume(CLEAN).record()) | changes


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": 7}, "at $.game: expected text, not 7"),
        ({"format": True}, "at $.format: expected a whole number or null, not true"),
        ({"format": 1.0}, "at $.format: expected a whole number or null, not 1.0"),
        ({"format": 2, "novelty": 1}, "format 2, which is later"),
        ({"seats": "AB"}, "at $.seats: expected a list, not 'AB'"),
        ({"seats": ["a", "b\nc"]}, "at $.seats: it cannot hold a line break"),
        ({"options": {"width": 10}}, "at $.options['width']: expected text, not 10"),
        ({"options": {"widht": "9"}}, "at $.options: unknown option 'widht'; did you mean 'width'"),
        ({"mvoes": []}, "unknown key 'mvoes'; did you mean 'moves'"),
        ({"moves": [{"seat": "Zoë"}]}, "at $.moves[0].action: this key is missing"),
        ({"moves": ["Zoë: resign"]}, "at $.moves[0]: expected an object"),
        ({"moves": [{"seat": "Zoë", "action": "resin"}]}, "at $.moves[0]: unknown action"),
        ({"moves": [{"seat": "Zoë", "action": "resign # x"}]}, "at $.moves[0].action"),
        ({"moves": [{"seat": "Zoë", "action": "fire A1", "answer": " "}]}, "answer is empty"),
        ({"moves": [{"seat": "result", "action": "draw"}]}, "at $.moves[0].seat"),
        ({"tags": [[[[]]]] * 2 + [json.loads("[" * 31 + "]" * 31)]}, "32 levels"),
    ],
)
def test_a_fault_in_json_has_its_place_and_its_cause(changes, cause):
    first, found, last = reports("\n".join(map(json.dumps, [data(), data(**changes), data()])))
    assert (first.status, found.status, found.line, last.status) == (
        "valid",
        "unreadable",
        2,
        "valid",
    )
    assert cause in found.problems[0].message


def test_a_space_before_an_outcome_in_json_is_no_fault_in_reading():
    [found] = reports(json.dumps(data(chance=[" d6 4"])))
    assert "'d6 4' is left over" in found.problems[0].message


def test_json_is_judged_like_the_notation():
    record = data()
    record["moves"][4]["answer"] = "none"
    found = reports(json.dumps([data(), record], indent=1))
    assert [each.status for each in found] == ["valid", "misreported"]
    assert found[1].problems[0].message.startswith("at $.moves[4]: the true answer is")
    assert found[1].line == 2 + len(json.dumps(data(), indent=1).splitlines())


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{\n"game": "pig",\n"seats": }', 3, "not JSON"),
        ('{"game": "pig", "game": "pig"}', 1, "given twice"),
        ('{"format": 1' + "0" * 5000 + "}", 1, "too long"),
    ],
)
def test_broken_json_is_unreadable(text, line, cause):
    (problem,) = report(text).problems
    assert (problem.line, cause in problem.message) == (line, True)
