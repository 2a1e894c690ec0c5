import json
from xml.etree import ElementTree

import click
import pytest
from click.testing import CliRunner

from referee import flags
from referee.cli import check
from tests.cli.test_commands import ILLEGAL, run
from tests.records.samples import CLEAN, DUEL

AWKWARD = DUEL + "red: fire K1 # 100% <b>&]]> \x1b[0m \ufffe ::error::\n"
LIE = """\
game: battleship
red: fleet unknown
blue: fleet unknown
red: fire A1 -> hit destroyer
blue: fire A1 -> miss
red: fire J10 -> hit destroyer
"""


def test_an_annotation_is_one_line_with_everything_escaped(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a,b%.game").write_text(AWKWARD + DUEL.rstrip(), "utf-8")
    done = run("check", "--github", "a,b%.game")
    error, warning, summary = done.stdout.splitlines()
    assert error.startswith(
        "::error title=battleship/on-the-field,file=a%2Cb%25.game,line=5::a,b%25"
    )
    assert error.endswith("%0Ared: fire K1 # 100%25 <b>&]]> \\x1b[0m \ufffe ::error::")
    assert warning.startswith("::warning title=cut-off,file=a%2Cb%25.game,line=9::")
    assert (done.exit_code, summary) == (1, "2 games: 1 valid, 1 illegal (1 unfinished)")


def test_junit_has_a_test_for_each_game_and_leaves_the_output_as_it_is(tmp_path):
    text, path = CLEAN + AWKWARD + "game: chëss\n", tmp_path / "new" / "report.xml"
    for _ in range(2):
        done = run("check", "-", "--junit", path, text=text)
    assert (done.exit_code, done.stdout) == (2, run("check", "-", text=text).stdout)
    (suite,) = ElementTree.parse(path).getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[part.tag for part in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[1][0].text.endswith(r"# 100% <b>&]]> \x1b[0m \ufffe ::error::")
    assert "chëss" in suite[2][0].get("message")
    assert run("check", "-", "--junit", "-", text=text).stdout == path.read_text()


@pytest.mark.parametrize("both", ["--json --github", "--json --junit -", "--shrink --junit -"])
def test_two_forms_cannot_share_standard_output(both):
    assert run("check", "-", *both.split(), text=CLEAN).exit_code == 2


def test_shrunk_records_can_be_checked_again():
    done = run("check", "-", "--shrink", "--jobs", 2, text=CLEAN + ILLEGAL)
    assert (done.exit_code, done.stderr.splitlines()[-1]) == (1, "2 games: 1 valid, 1 illegal")
    assert done.stdout.endswith("\n\nZoë: place cruiser A1-D4\n\n")
    assert "ship-length" in run("check", "-", text=done.stdout).stdout


def test_the_flags_for_suites_reach_the_verdict():
    assert run("check", "-", "--require-finished", text=DUEL).exit_code == 1
    done = run("check", "-", "--keep-going", "--json", text=DUEL + "red: a\nred: b\n")
    assert [problem["index"] for problem in json.loads(done.stdout)["problems"]] == [2, 3]


@click.command()
@flags.checking
def importer(judge, **terms):
    judge(LIE, "log.txt", {4: (20, "1st shot"), 5: (31, "2nd shot"), 6: (47, "3rd shot")})


def test_another_command_takes_every_flag_of_check():
    assert [p.opts for p in importer.params] == [p.opts for p in check.command.params[1:]]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_another_command_names_the_lines_of_its_own_file(jobs):
    done, plain = CliRunner().invoke(importer, ["--jobs", jobs]), run("check", "-", text=LIE)
    assert "(lines 4 and 6)" in plain.stdout
    expected = plain.stdout.replace("-:6:", "log.txt:47:").replace("4 and 6", "20 and 47")
    assert done.stdout == expected.replace(LIE.splitlines()[-1], "3rd shot")
    assert done.exit_code == 1
