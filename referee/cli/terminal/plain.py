"""Play in plain lines, for pipes and for terminals that cannot be drawn on."""

import shutil
import sys
from collections.abc import Iterator
from getpass import getpass

from referee import limits
from referee.cli.output import say, wants_colour
from referee.cli.terminal.screen import Device, Message, Screen
from referee.drawing import to_text
from referee.errors import Unreadable
from referee.match.match import Match
from referee.records.read.files import blocks_of_file

_STYLES = {"title": "bold", "refusal": "red", "warning": "yellow", "quiet": "dim"}


def print_line(line: Message) -> None:
    say((line[0], _STYLES.get(line[1], "")))


def print_picture(match: Match, viewer: str | None) -> None:
    width = shutil.get_terminal_size((100, 24)).columns if sys.stdout.isatty() else 100
    sys.stdout.write(to_text(match.scene(viewer), colour=wants_colour(), width=width) + "\n")


class Plain(Device):
    """Prints each event once. All who play read the one output, so it has one point of view."""

    can_hide = False

    def __init__(self) -> None:
        self._told = 0
        self._hints: list[Message] = []
        self._lines = _lines()
        self._typed = sys.stdin is not None and sys.stdin.isatty()
        self._number = 0

    def ask(self, match: Match, screen: Screen) -> str:
        self.tell(match, screen)
        for line in (*screen.page, *(hint for hint in screen.hints if hint not in self._hints)):
            print_line(line)
        self._hints = list(screen.hints)
        sys.stdout.flush()
        if self._typed and screen.masked:
            return getpass(screen.prompt)
        self._number += 1
        for text in self._lines:
            return text
        raise EOFError

    def tell(self, match: Match, screen: Screen) -> None:
        for event in match.events(screen.viewer, self._told):
            self._told += 1
            say(screen.say(event))
        for text, tone in screen.notes:
            place = f"line {self._number}: " if tone == "refusal" and not self._typed else ""
            print_line((place + text, tone))

    def show(self, match: Match, viewer: str | None) -> None:
        print_picture(match, viewer)

    def mark_told(self, events: int) -> None:
        self._told = events


def _lines() -> Iterator[str]:
    """Standard input, read like a record: any line ending, and any of the usual encodings."""
    if sys.stdin is None:
        return
    rest = ""
    for block in blocks_of_file("-"):
        *whole, rest = (rest + block).split("\n")
        for line in whole:
            _refuse_if_too_long(line)
            yield line
        _refuse_if_too_long(rest)
    if rest:
        yield rest


def _refuse_if_too_long(line: str) -> None:
    if len(line) > limits.LINE_BYTES:
        raise Unreadable(limits.LINE_TOO_LONG, code="line-too-long", most=limits.LINE_BYTES >> 10)
