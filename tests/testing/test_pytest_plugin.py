import json

import referee
from referee.audit.checker import Checker
from tests.records.read.test_streams import NO_ROW_10
from tests.records.samples import CLEAN

ILLEGAL = CLEAN.replace("A1-C3", "A1-D4")
ONLY_OURS = ("--disable-plugin-autoload", "-p", "pytest_referee")


def expecting(verdict, text):
    return text.replace("tag:", f"tag: expect = {verdict}\ntag:")


def test_each_game_is_a_test_that_fails_with_its_line_and_rule(pytester):
    (pytester.path / "club.game").write_text(CLEAN + ILLEGAL, "utf-8")
    result = pytester.runpytest(*ONLY_OURS)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["club.game:21: sea-battle/ship-length: *", "*cruiser A1-D4"])


def test_a_record_can_declare_its_verdict(pytester):
    right = [("illegal", ILLEGAL), ("Illegal sea-battle/ship-length", ILLEGAL), ("valid", CLEAN)]
    wrong = [("illegal", CLEAN), ("illegal no-overlap", ILLEGAL), ("ilegal", ILLEGAL)]
    for name, games in ("right", right), ("wrong", wrong):
        text = "".join(expecting(*game) for game in games)
        (pytester.path / f"{name}.game").write_text(text, "utf-8")
    pytester.runpytest(*ONLY_OURS, "right.game").assert_outcomes(passed=3)
    pytester.runpytest(*ONLY_OURS, "wrong.game").assert_outcomes(failed=3)


def test_records_get_their_plugins_from_the_configuration(pytester):
    pytester.makepyfile(rule=NO_ROW_10)
    text = expecting("illegal no-row-10/clear", CLEAN.replace("no-touching", "no-row-10"))
    (pytester.path / "bug.game").write_text(text, "utf-8")
    pytester.runpytest(*ONLY_OURS).assert_outcomes(failed=1)
    pytester.runpytest(*ONLY_OURS, "--referee-plugin=rule.py").assert_outcomes(passed=1)
    pytester.makeini("[pytest]\nreferee_plugins = rule.py")
    pytester.runpytest(*ONLY_OURS).assert_outcomes(passed=1)


def test_json_records_are_collected_and_other_json_is_left_alone(pytester):
    written = json.dumps(referee.to_data(referee.resume(CLEAN).record()))
    (pytester.path / "lie.jsonl").write_text(written.replace("cruiser 2", "none"))
    (pytester.path / "typed.game.json").write_text('{"game": "battleship"}')
    (pytester.path / "scores.json").write_text('{"game": "chess", "score": 1}')
    pytester.runpytest(*ONLY_OURS).assert_outcomes(passed=1, failed=1)


def test_a_run_without_records_does_not_import_referee(pytester):
    pytester.makepyfile(
        "import sys\ndef test_it():\n"
        "    assert 'pytest_referee' in sys.modules and 'referee' not in sys.modules"
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_suite_can_require_an_end_and_see_every_fault(pytester):
    (pytester.path / "short.game").write_text("game: battleship\n")
    (pytester.path / "slips.game").write_text("game: battleship\nred: a\nred: b\n")
    result = pytester.runpytest(*ONLY_OURS, "--referee-require-finished")
    result.assert_outcomes(failed=2)
    result.stdout.no_fnmatch_line("slips.game:3: *")
    pytester.makeini("[pytest]\nreferee_keep_going = true")
    result = pytester.runpytest(*ONLY_OURS)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["slips.game:2: *", "slips.game:3: *"])


def test_a_game_is_judged_only_when_its_test_runs(pytester, monkeypatch):
    written = referee.to_data(referee.resume(CLEAN).record())
    (pytester.path / "club.game").write_text(CLEAN + ILLEGAL, "utf-8")
    (pytester.path / "list.game.json").write_text(json.dumps([written] * 3))
    judged, report = [], Checker.report
    monkeypatch.setattr(Checker, "report", lambda *given: judged.append(1) or report(*given))
    pytester.runpytest(*ONLY_OURS, "-k", "nothing").assert_outcomes(deselected=5)
    assert not judged
    pytester.runpytest(*ONLY_OURS, "-k", "game-2").assert_outcomes(passed=1, failed=1, deselected=3)
    assert len(judged) == 2
