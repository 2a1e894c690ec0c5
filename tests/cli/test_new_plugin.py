from pathlib import Path

import pytest
from click.testing import CliRunner

import referee.testing  # noqa: F401  pytester would unload it between runs, and its classes differ.
from referee.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(("flags", "tests"), [((), 3), (("--game",), 5)])
def test_the_tests_of_a_new_plugin_pass_as_written(flags, tests, pytester):
    assert run("new-plugin", "my-idea", *flags).exit_code == 0
    pytester.inline_run("my-idea", "-p", "no:hypothesispytest").assertoutcome(passed=tests)


def test_a_new_house_rule_is_one_file_that_the_commands_load():
    assert "--plugin my_idea.py --house-rule my-idea" in run("new-plugin", "my-idea").output
    Path("a.game").write_text(
        "game: battleship\nhouse rules: my-idea\nred: place destroyer J9-J10\n"
    )
    result = run("check", "a.game", "--plugin", "my-idea/my_idea.py")
    assert "a.game:3: my-idea/corner: J10 is a corner" in result.output


def test_a_name_is_read_as_people_type_it_and_goes_where_it_is_sent():
    assert run("new-plugin", "No Corners", "--into", "my/rules").exit_code == 0
    assert '"no-corners"' in Path("my/rules/no-corners/no_corners.py").read_text()


def test_nothing_is_ever_overwritten():
    Path("my-idea").mkdir()
    Path("my-idea/my_idea.py").write_text("mine")
    result = run("new-plugin", "my-idea")
    assert (result.exit_code, "exists already" in result.output) == (2, True)
    assert [file.read_text() for file in Path("my-idea").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "start with a letter"),
        ("7-seas", "start with a letter"),
        ("idée", "use a to z"),
        ("a--b", "start with a letter"),
        ('a"b', "start with a letter"),
        ("rules/mine", "--into"),
        ("x" * 33, "at most 32"),
        ("core", "reserved"),
        ("class", "keyword"),
        ("random", "module random"),
        ("attrs", "module attrs"),
        ("SeaBattle", "a game of that name"),
        ("no_touching", "a house rule of that name"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause_and_nothing_is_written(name, cause):
    result = run("new-plugin", name)
    assert result.exit_code == 2
    assert cause in result.output
    assert list(Path().iterdir()) == []


def test_a_write_that_fails_leaves_no_half_plugin(monkeypatch):
    def full(path, *arguments):
        raise OSError(28, "No space left on device", str(path))

    monkeypatch.setattr(Path, "write_text", full)
    result = run("new-plugin", "my-idea", "--game")
    assert "No space left" in result.output
    assert list(Path().iterdir()) == []
