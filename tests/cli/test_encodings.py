"""A record is read as it was meant, from Python and by the commands."""

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.tables import EncodingGuessed

RUSSIAN = "game: morskoi-boi\nseats: Аня, Боря\nБоря: resign\n"
POLISH = "game: battleship\nseats: Michał, Paweł\n"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.game"


def test_windows_1251_is_read_without_a_warning():
    (report,) = referee.check_text(f"# АБВГДЕЖЗИК\n{RUSSIAN}".encode("cp1251"))
    assert (report.status, report.winners, report.warnings) == ("valid", ("Аня",), ())


def test_a_last_accent_of_windows_1252_is_no_cut():
    text = "game: battleship\nred: resign\ntag: place = Café"
    (report,) = referee.check_text(text.encode("cp1252"))
    assert (report.status, report.tags[0].value) == ("valid", "Café")
    (warning,) = report.warnings
    assert (warning.line, warning.code) == (3, "encoding-guessed")
    assert warning.facts == {"encoding": "Windows-1252"}


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "utf-32-le", "iso2022-jp"])
def test_a_named_encoding_is_followed(file, encoding):
    file.write_bytes(RUSSIAN.encode(encoding))
    (report,) = referee.check(file, encoding=encoding)
    assert (report.winners, report.warnings) == (("Аня",), ())


def test_the_first_line_that_is_not_in_the_named_encoding_is_refused():
    (report,) = referee.check_text(RUSSIAN.encode("cp1251"), encoding="utf-8")
    assert (report.problems[0].line, report.problems[0].code) == (2, "wrong-encoding")


@pytest.mark.parametrize("command", [["check"], ["show"], ["convert", "--to", "text"]])
def test_commands_warn_of_a_guess_until_it_is_settled(file, command):
    file.write_bytes(POLISH.encode("cp1250"))
    assert "read as Windows-1252" in run(*command, file).output
    settled = run(*command, file, "--encoding", "cp1250")
    assert settled.exit_code == 0 and "warning" not in settled.output
    assert command == ["check"] or "Michał" in settled.stdout
    assert run(*command, file, "--encoding", "polish").exit_code == 2


def test_the_file_of_an_option_follows_the_flag(tmp_path):
    cards = tmp_path / "cards.csv"
    cards.write_bytes("name,type,points\nBłyskawica,destroyer,9\n".encode("cp1250"))
    words = ["rules", "war-at-sea", "--option", f"collection={cards}"]
    assert "cards.csv:2: the text is not UTF-8" in run(*words).stderr
    settled = run(*words, "--encoding", "cp1250")
    assert (settled.exit_code, settled.stderr) == (0, "")


def test_reopen_keeps_the_names_and_the_original(file):
    file.write_bytes(RUSSIAN.encode("cp1251"))
    referee.reopen(file).close()
    assert file.read_text("utf-8").startswith(RUSSIAN)
    referee.reopen(file).close()
    (original,) = file.parent.glob("*.original*")
    assert original.read_bytes() == RUSSIAN.encode("cp1251")
    assert original.stat().st_mode & 0o077 == 0


def test_a_wrong_guess_loses_nothing_and_overwrites_no_earlier_original(file):
    earlier = file.with_name("a.game.original")
    earlier.write_text("earlier")
    file.write_bytes(POLISH.encode("cp1250"))
    with pytest.warns(EncodingGuessed, match="a.game:2"):
        referee.reopen(file).close()
    assert earlier.read_text() == "earlier"
    with referee.reopen(file.with_name("a.game.original-2"), encoding="cp1250") as match:
        assert match.seats == ("Michał", "Paweł")


@pytest.mark.parametrize("named", ["utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("spaces", range(4))
def test_a_narrow_file_that_is_said_to_be_wide_is_refused_at_its_line(named, spaces):
    text = f"game: battleship\n# café{' ' * spaces}\n"
    (report,) = referee.check_text(text.encode("cp1252"), encoding=named)
    assert [(each.line, each.code) for each in report.problems] == [(2, "wrong-encoding")]
