"""Frames as one HTML page with step controls, which needs no other file and no network."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from itertools import count
from string import Template

from referee.drawing.frames import Frame
from referee.drawing.ink import Sketchbook, safe
from referee.drawing.marking import UNMARKED, Marking
from referee.drawing.svg import panel_parts
from referee.scene import Scene
from referee.text import printable

_NEAR = 24


def replay_page(frames: Iterable[Frame], open_at_end: bool = False) -> str:
    """It opens at the first faulty frame, or else at the first or the last."""
    pool: dict[str, int] = {}
    before: list[str] = []
    steps, title, book = [], "", Sketchbook()
    for frame in frames:
        now = page_parts(frame.scene, frame.narration.marking, book)
        words, title = frame.narration, frame.scene.title
        said = [[printable(line) for line in lines] for lines in (words.events, words.faults)]
        steps.append([_changes(before, now, pool), printable(words.action), *said])
        before = now
    last = len(steps) - 1
    faulty = (number for number, step in enumerate(steps) if step[-1])
    start = last if open_at_end else next(faulty, 0)
    data = {"parts": list(pool), "steps": steps, "start": start}
    style, script = _asset("replay.css"), _asset("replay.js")
    return Template(_asset("replay.html")).substitute(
        title=safe(title),
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        script=script,
        last=last,
        still="".join(before),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def page_parts(
    scene: Scene, marking: Marking = UNMARKED, book: Sketchbook | None = None
) -> list[str]:
    """A scene as HTML in short runs, which the style sheet lays out to suit the screen."""
    parts = [f"<h1>{safe(scene.title)}</h1>", f'<p class="status">{safe(scene.status)}</p>']
    parts.append('<div class="scene">')
    for column in panel_parts(scene, False, marking, book or Sketchbook()):
        parts.append('<div class="column">')
        for panel in column:
            parts += ['<div class="panel">', *panel, "</div>"]
        parts.append("</div>")
    return [*parts, "</div>"]


def _changes(before: list[str], now: list[str], pool: dict[str, int]) -> list[int | list[int]]:
    """`now` as parts of the pool, and as runs `[start, length]` to copy from the picture before."""
    changes: list[int | list[int]] = []
    place = cursor = lost = 0
    starts: dict[str, int] = {}
    while place < len(now):
        # Pictures differ in a few places, so `before` is indexed only if the thread is lost.
        part = now[place]
        if lost > _NEAR and not starts:
            starts = dict(zip(before, count()))
        near = before[cursor : cursor + _NEAR]
        start = cursor + near.index(part) if part in near else starts.get(part, len(before))
        size = _shared(now, place, before, start)
        changes.append([start, size] if size > 1 else pool.setdefault(part, len(pool)))
        place += max(1, size)
        cursor, lost = (start + size, 0) if size > 2 else (cursor, lost + 1)
    return changes


def _shared(now: list[str], place: int, before: list[str], start: int) -> int:
    """How many parts are alike from those two places on."""
    size, most = 0, min(len(now) - place, len(before) - start)
    while size < most and now[place + size] == before[start + size]:
        size += 1
    return size


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
