"""Fits a screen to the terminal: the picture or a page, which scrolls, above news and hints."""

import re
from collections.abc import Iterable

from attrs import evolve

from referee.cli.terminal.screen import Message, Screen
from referee.drawing.spans import wrapped, written
from referee.drawing.window import Picture
from referee.match.match import Match

_STYLES = {"title": "bold", "refusal": "bright_red", "warning": "yellow", "quiet": "dim"}
_LEAST_NEWS, _MOST_NEWS = 2, 12


class Fitted:
    """`earlier` is the last screen that the same viewer had, from which the news is counted."""

    def __init__(
        self, match: Match, screen: Screen, earlier: "Fitted | None", colour: bool
    ) -> None:
        self.match, self._screen, self._colour = match, screen, colour
        self._scene, self.events = match.scene(screen.viewer), match.events(screen.listener)
        earlier = earlier if earlier and earlier.match is match else None
        self._heard: int = min(len(earlier.events), len(self.events)) if earlier else 0
        self.drawn: list[str] = earlier.drawn if earlier else []
        self.top: int = earlier.top if earlier else 0
        self._picture: Picture | None = None
        self._width = self._page_top = self._pages_to_scroll = 0

    def title(self, width: int) -> str:
        return self._wrap([(self._scene.title, "title")], width)[0]

    def scroll(self, pages: int) -> None:
        self._pages_to_scroll += pages

    def lines(self, width: int, height: int) -> list[str]:
        screen = self._screen
        foot = self._wrap([*screen.notes, *screen.hints], width)[: max(1, height - 3)]
        if screen.page:
            page, room = self._wrap(screen.page, width), max(1, height - len(foot) - 1)
            top = self._page_top = self._scrolled(self._page_top, room, len(page))
            return [*page[top : top + room], self._rule(top, room, len(page), width), *foot]
        is_new = width != self._width
        if self._picture is None or is_new:
            bare = evolve(self._scene, title="", status="")
            self._picture = Picture(bare, width, height - len(foot), self._colour)
        body, free = self._picture.lines, height - len(foot) - 1
        status = self._wrap([(self._scene.status, "")], width)[: max(0, free - 4)]
        wanted = max(_LEAST_NEWS, min(len(self.events) - self._heard, height // 5))
        free -= len(status)
        news = self._latest(width, min(max(free - len(body), wanted), free - 3))
        room = max(1, free - len(news))
        if is_new and (body != self.drawn or self._heard < len(self.events)):
            told = set(re.findall(r"\w+", " ".join(map(str, self.events[self._heard :][-wanted:]))))
            self.top = self._picture.best_top(room, self.top, screen.needed, told, self.drawn)
        self.top = self._scrolled(self.top, room, len(body))
        self._width, self.drawn = width, body
        rule = self._rule(self.top, room, len(body), width)
        return [*status, *self._picture.window(self.top, room), rule, *news, *foot]

    def _scrolled(self, top: int, room: int, length: int) -> int:
        pages, self._pages_to_scroll = self._pages_to_scroll, 0
        return max(0, min(top + pages * max(1, room - 2), length - room))

    def _rule(self, top: int, room: int, length: int, width: int) -> str:
        rule = f"--- lines {top + 1} to {top + room} of {length}; PgUp and PgDn scroll ---"
        return self._wrap([(rule * (room < length), "quiet")], width)[0]

    def _latest(self, width: int, room: int) -> list[str]:
        """As many whole events as fit, and a word about any new ones that do not."""
        kept: list[list[str]] = []
        unheard = len(self.events) - self._heard
        for age, event in enumerate(reversed(self.events[-_MOST_NEWS:])):
            lines = self._wrap([(self._screen.say(event), "" if age < unheard else "quiet")], width)
            if kept and sum(map(len, kept)) + len(lines) > room:
                break
            kept.insert(0, lines)
        if (missed := unheard - len(kept)) > 0:
            kept.insert(0, self._wrap([(f"({missed} more before: type log)", "quiet")], width))
        return [line for lines in kept for line in lines] if room > 0 else []

    def _wrap(self, lines: Iterable[Message], width: int) -> list[str]:
        rows = []
        for text, tone in lines:
            margin = " " * (len(text) - len(text.lstrip(" ")))
            parts = wrapped(text, max(8, width - len(margin)), _STYLES.get(tone, ""), "  ")
            rows += [margin + written(part, self._colour) for part in parts] or [""]
        return rows
