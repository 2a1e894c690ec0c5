"""A record is read as it was meant, from Python and by the commands."""

import errno

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee.encoding import decode_blocks

RUSSIAN = "game: morskoi-boi\nseats: Аня, Боря\nБоря: resign\n"
POLISH = "game: battleship\nseats: Michał, Paweł\n"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.game"


@pytest.mark.parametrize("named", [None, "cp1251"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be"]
)
def test_unicode_is_read_as_it_is_in_blocks_of_any_size(encoding, named):
    data = RUSSIAN.replace("\n", "\r\n").encode(encoding)
    for size in range(1, 30):
        blocks = [data[start : start + size] for start in range(0, len(data), size)]
        assert "".join(decode_blocks(blocks, named)) == RUSSIAN


@pytest.mark.parametrize(
    ("text", "encoding", "line"),
    [
        (RUSSIAN, "cp1251", 2),
        ("game: battleship\r\nred: resign\r\ntag: place = Café", "cp1252", 3),
        ('{"game": "battleship",\n\n"seats": ["Michał", "Ola"]}', "cp1250", 3),
    ],
)
def test_anything_else_is_refused_with_its_line_and_the_cure(text, encoding, line):
    (report,) = referee.check_text(text.encode(encoding))
    assert (report.status, report.problems[0].line) == ("unreadable", line)
    assert "--encoding" in report.problems[0].message


@pytest.mark.parametrize("encoding", ["koi8-r", "cp866", "utf-32-le", "iso2022-jp"])
def test_a_named_encoding_is_followed(file, encoding):
    file.write_bytes(RUSSIAN.encode(encoding))
    (report,) = referee.check(file, encoding=encoding)
    assert (report.winners, report.warnings) == (("Аня",), ())


def test_the_first_line_that_is_not_in_the_named_encoding_is_refused():
    (report,) = referee.check_text(RUSSIAN.encode("cp1251"), encoding="utf-8")
    assert (report.problems[0].line, report.problems[0].code) == (2, "wrong-encoding")


@pytest.mark.parametrize("command", [["check"], ["show"], ["convert", "--to", "text"]])
def test_commands_ask_for_the_encoding(file, command):
    file.write_bytes(POLISH.encode("cp1250"))
    asked = run(*command, file)
    assert asked.exit_code == 2 and "a.game:2" in asked.output and "--encoding" in asked.output
    settled = run(*command, file, "--encoding", "cp1250")
    assert settled.exit_code == 0 and "warning" not in settled.output
    assert command == ["check"] or "Michał" in settled.stdout
    assert run(*command, file, "--encoding", "polish").exit_code == 2


def test_the_file_of_an_option_follows_the_flag(tmp_path):
    cards = tmp_path / "cards.csv"
    cards.write_bytes("name,type,points\nBłyskawica,destroyer,9\n".encode("cp1250"))
    words = ["rules", "war-at-sea", "--option", f"collection={cards}"]
    assert "cards.csv, line 2: this is not text in UTF-8" in run(*words).stderr
    settled = run(*words, "--encoding", "cp1250")
    assert (settled.exit_code, settled.stderr) == (0, "")


def test_reopen_keeps_the_names_and_the_original(file):
    file.write_bytes(RUSSIAN.encode("cp1251"))
    referee.reopen(file, encoding="cp1251").close()
    assert file.read_text("utf-8").startswith(RUSSIAN)
    referee.reopen(file).close()
    (original,) = file.parent.glob("*.original*")
    assert original.read_bytes() == RUSSIAN.encode("cp1251")
    assert original.stat().st_mode & 0o077 == 0


def test_a_wrong_encoding_loses_nothing_and_overwrites_no_earlier_original(file):
    earlier = file.with_name("a.game.original")
    earlier.write_text("earlier")
    file.write_bytes(POLISH.encode("cp1250"))
    with pytest.raises(referee.Unreadable, match="line 2"):
        referee.reopen(file)
    referee.reopen(file, encoding="cp1252").close()
    assert earlier.read_text() == "earlier"
    with referee.reopen(file.with_name("a.game.original-2"), encoding="cp1250") as match:
        assert match.seats == ("Michał", "Paweł")


def test_a_journal_whose_original_cannot_be_kept_stays_as_it_is(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_bytes(POLISH.encode("cp1250"))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(referee.JournalError, match="original cannot be kept beside it: No space"):
        referee.reopen(file, encoding="cp1250")
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == POLISH.encode("cp1250")


@pytest.mark.parametrize("named", ["utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("spaces", range(4))
def test_a_narrow_file_that_is_said_to_be_wide_is_refused(named, spaces):
    text = f"game: battleship\n# café{' ' * spaces}\n"
    (report,) = referee.check_text(text.encode("cp1252"), encoding=named)
    assert report.status == "unreadable"
