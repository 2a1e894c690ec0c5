"""`referee play` in a pseudo-terminal."""

import os
import re
import signal
import sys

import pytest

import referee

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
pexpect = pytest.importorskip("pexpect")

TINY = ("battleship", "--option", "width=4", "--option", "height=4", "--option", "fleet=boat 2")
ENTER, LEAVE = "\x1b[?1049h", "\x1b[?1049l"
WIPE = "\x1b[2;1H\x1b[J\x1b[1;1H\x1b[K"
UP, CTRL_U, CTRL_Y = "\x1b[A", "\x15", "\x19"


def text_of(output):
    return " ".join(re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", " ", output).split())


class Table:
    def __init__(self, *arguments):
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "referee", "play", *map(str, arguments)],
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""},
            dimensions=(40, 100),
            encoding="utf-8",
            timeout=60,
        )
        self.child.delaybeforesend, self.output = None, ""

    def until(self, pattern):
        self.child.expect(pattern)
        new = self.child.before + (self.child.after if pattern is not pexpect.EOF else "")
        self.output += new
        return new

    def screen(self, prompt):
        """What is drawn from the next wipe up to the prompt."""
        self.until(re.escape(WIPE))
        return text_of(self.until(re.escape(prompt)).rpartition(WIPE)[2])

    def type(self, keys, prompt):
        self.child.send(keys + "\r")
        return self.screen(prompt)

    def end(self):
        """The exit code, and what is left on the ordinary screen."""
        self.until(pexpect.EOF)
        self.child.close()
        before, _, during = self.output.partition(ENTER)
        during, _, after = during.rpartition(LEAVE)
        assert during.endswith(WIPE)
        assert LEAVE not in during
        return self.child.exitstatus, text_of(before + after)


@pytest.fixture
def sit():
    tables = []
    yield lambda *arguments: tables.append(Table(*arguments)) or tables[-1]
    for table in tables:
        table.child.close(force=True)


def test_two_people_play_a_whole_game_and_neither_sees_the_others_secrets(sit, tmp_path):
    table = sit(*TINY, "--journal", tmp_path / "j.game")
    assert "Pass the keyboard to red" in table.screen("your screen:")
    table.type("", "red>")
    assert "battleship/ship-length" in table.type("place boat A1-A3", "red>")
    table.child.send(f"place boat A1-A2{CTRL_U}")
    assert "red places the boat on A1 A2" in table.type("pl\t\tA1-A2", "red>")
    start = len(table.output)
    # The second Enter is a slip of the finger, and must not open blue's screen.
    assert "as a spectator sees it" in table.type("\r", "your screen:")
    table.type("", "blue>")
    assert "as blue sees it" in table.type(f"{UP}{UP}{CTRL_Y}", "blue>")
    assert "blue places the boat on C3 D3" in table.type("place boat C3-D3", "blue>")
    table.type("", "your screen:")
    assert not re.search("A1|red places", table.output[start:].partition(WIPE)[2])
    assert "blue places" not in table.type("", "red>")
    assert "red fires at C3: hit boat" in table.type("fire C3", "your screen:")
    assert "blue fires at B1: miss" in table.type("blue: fire B1", "your screen:")
    table.type("", "red>")
    assert "Type rematch" in table.type("fire D3", "quit.")
    table.child.send("quit\r")
    code, left = table.end()
    assert code == 0
    assert "red wins: blue's whole fleet is sunk" in left
    assert "places" not in left
    assert re.search(r"\x1b\[[0-9;]*9[14]m", table.output), "the picture is in colour"
    (report,) = referee.check(tmp_path / "j.game")
    assert (report.status, report.winners) == ("valid", ("red",))


@pytest.mark.parametrize(("key", "expected"), [("\x03", 130), ("\x04", 0), (None, 143)])
def test_leaving_wipes_the_screen_and_keeps_the_game(sit, tmp_path, key, expected):
    table = sit("sea-battle", "--random", "blue", "--journal", tmp_path / "j.game")
    table.screen("red>")
    assert "red places the submarine on J10" in table.type("place submarine J10", "red>")
    if key:
        table.child.send(key)
    else:
        table.child.kill(signal.SIGTERM)
    code, left = table.end()
    assert code == expected
    assert not re.search("J10|Traceback", left)
    with referee.reopen(tmp_path / "j.game") as match:
        assert match.record().moves[0].action == "place submarine J10"


def test_a_secret_card_is_not_echoed_and_a_paste_stops_at_a_refusal(sit):
    table = sit("naval-panic", "--dice", "table")
    table.screen("d6>")
    pasted = table.type("\x1b[200~6\n9\n3\x1b[201~", "d6>")
    assert "never '9'" in pasted
    assert "1 line unplayed" in pasted
    table.type("2", "(hidden)>")
    table.child.send("destroyer")
    table.until(r"\*")
    assert "dealt to entente" in table.type("", "(hidden)>")
    table.child.send(f"{UP}\x04")
    assert table.end()[0] == 0
    assert "destroyer" not in table.output
