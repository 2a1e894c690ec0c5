"""What commands write destroys nothing, and a user's text in it stays text."""

import io
import json

import pytest

from referee.reports.lines import print_record
from tests.cli.test_commands import run
from tests.records.samples import DUEL

THEIRS = {
    "a.game": DUEL,
    "pom.xml": '<?xml version="1.0"?>\n<project/>\n',
    "index.html": '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n</head>',
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
}
FLAGS = [("show", "--svg"), ("show", "--html"), ("check", "--junit")]


@pytest.mark.parametrize(("command", "flag"), FLAGS)
def test_an_output_flag_replaces_only_what_it_writes(tmp_path, command, flag):
    for name, text in THEIRS.items():
        (file := tmp_path / name).write_text(text)
        done = run(command, flag, file, "-", text=DUEL)
        assert (done.exit_code, file.read_text()) == (2, text)
        assert f"{name} holds something other" in done.stderr
    assert run(command, flag, tmp_path / "out", "-", text=DUEL).exit_code == 0
    first = (tmp_path / "out").read_bytes()
    for other in FLAGS:
        done = run(*other, tmp_path / "out", "-", text=DUEL * 2 if "check" in other else DUEL)
        assert done.exit_code == (0 if other == (command, flag) else 2)
    assert ((tmp_path / "out").read_bytes() != first) == (command == "check")


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --json",
        "check --github",
        "check --keep-going --junit -",
        "convert --to json",
        "show --reveal",
    ],
)
@pytest.mark.parametrize(
    "line",
    [
        " ::error file=a::gotcha",
        "red: fire K1 # \u202e \u2067 \u200f ##[error]gotcha",
        "tag: ::error = \u202e ##[error]gotcha",
        'red: "\u202e##[error]"',
    ],
    ids=range(4),
)
def test_a_records_text_drives_no_terminal_and_no_runner(command, line):
    output = run(*command.split(), "-", text=f"{DUEL}{line}\n").output
    assert output and not any(each in output for each in ("\u202e", "\u2067", "\u200f", "##["))
    commands = [each for each in output.splitlines() if each.lstrip().startswith("::")]
    assert all(each.startswith("::error title=") and "--github" in command for each in commands)


@pytest.mark.parametrize("gap", ["", " "])
def test_wrapping_puts_no_command_at_the_start_of_a_line(gap):
    text = (
        f'game: battleship\nseats: "Ada_the_First_of_Lovelace{gap}::error::x", Ben\nBen: resign\n'
    )
    pictures = [run("show", "-", "--width", width, text=text) for width in range(20, 30)]
    lines = [line.lstrip() for each in pictures for line in each.stdout.splitlines()]
    assert any("error" in line for line in lines)
    assert not any(line.startswith("::") for line in lines)


def test_escaping_changes_no_record():
    value = "\u202e ##[error]"
    text = f"{DUEL}tag: note = {value}\n"
    data = json.loads(run("convert", "-", "--to", "json", text=text).stdout)
    assert data["tags"] == [{"name": "note", "value": value}]
    assert value in run("convert", "-", "--to", "text", text=text).stdout


def test_a_record_on_a_terminal_is_spelt_out():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    print_record("tag: a = \u202e\n", terminal := Terminal())
    assert terminal.getvalue() == "tag: a = \\u202e\n"
