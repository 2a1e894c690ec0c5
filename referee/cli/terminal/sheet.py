"""Fits a screen to the terminal: the picture or a page, which scrolls, above news and hints."""

from collections.abc import Iterable

from attrs import evolve

from referee.cli.terminal.screen import Line, Screen
from referee.drawing import to_text
from referee.drawing.spans import wrapped, written
from referee.match.match import Match

_STYLES = {"title": "bold", "refusal": "bright_red", "warning": "yellow", "quiet": "dim"}
_LEAST_NEWS, _MOST_NEWS = 2, 12


class Sheet:
    def __init__(self, match: Match, screen: Screen, heard: int, colour: bool) -> None:
        self._screen, self._colour = screen, colour
        scene = match.scene(screen.viewer)
        self._title, self._scene = scene.title, evolve(scene, title="")
        events = match.events(screen.listener)
        self.events = len(events)
        self._unheard = max(0, self.events - heard)
        first = max(0, self.events - _MOST_NEWS)
        self._news = [
            (str(event), "" if place >= heard else "quiet")
            for place, event in enumerate(events[first:], first)
        ]
        self._top, self._stride = 0, 1
        self._fitted: dict[int, list[str]] = {}

    def title(self, width: int) -> str:
        return self._wrap([(self._title, "title")], width)[0]

    def scroll(self, pages: int) -> None:
        self._top += pages * self._stride

    def lines(self, width: int, height: int) -> list[str]:
        screen = self._screen
        if width not in self._fitted:
            picture = to_text(self._scene, colour=self._colour, width=width).split("\n")
            self._fitted[width] = self._wrap(screen.page, width) or picture
        body = self._fitted[width]
        foot = self._wrap([*screen.notes, *screen.hints], width)[: max(1, height - 3)]
        if not screen.page:
            spare = height - len(body) - len(foot) - 1
            wanted = max(_LEAST_NEWS, min(self._unheard, height // 5))
            foot = self._latest(width, min(max(spare, wanted), height - len(foot) - 3)) + foot
        room = max(1, height - len(foot) - 1)
        self._top, self._stride = max(0, min(self._top, len(body) - room)), max(1, room - 1)
        shown = body[self._top : self._top + room]
        rule = ""
        if len(shown) < len(body):
            place = f"lines {self._top + 1} to {self._top + len(shown)} of {len(body)}"
            (rule, *_) = self._wrap([(f"--- {place}; PgUp and PgDn scroll ---", "quiet")], width)
        return [*shown, rule, *foot]

    def _latest(self, width: int, room: int) -> list[str]:
        """As many whole events as fit, and a word about any new ones that do not."""
        kept: list[list[str]] = []
        for line in reversed(self._news):
            lines = self._wrap([line], width)
            if kept and sum(map(len, kept)) + len(lines) > room:
                break
            kept.insert(0, lines)
        if (missed := self._unheard - len(kept)) > 0:
            kept.insert(
                0, self._wrap([(f"({missed} more before these: type log)", "quiet")], width)
            )
        return [line for lines in kept for line in lines] if room > 0 else []

    def _wrap(self, lines: Iterable[Line], width: int) -> list[str]:
        rows = []
        for text, tone in lines:
            margin = " " * (len(text) - len(text.lstrip(" ")))
            parts = wrapped(text, max(8, width - len(margin)), _STYLES.get(tone, ""), "  ")
            rows += [margin + written(part, self._colour) for part in parts] or [""]
        return rows
