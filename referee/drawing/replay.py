"""Frames as one HTML page with step controls, which needs no other file and no network."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from itertools import count
from string import Template

from referee.drawing.frames import Frame
from referee.drawing.ink import safe
from referee.drawing.svg import svg_parts
from referee.text import printable


def replay_page(frames: Iterable[Frame], open_at_end: bool = False) -> str:
    """It opens at the first faulty frame, or else at the first or the last."""
    pool: dict[str, int] = {}
    before: list[str] = []
    steps, title = [], ""
    for frame in frames:
        now = svg_parts(frame.scene)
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


def _changes(before: list[str], now: list[str], pool: dict[str, int]) -> list[int | list[int]]:
    """`now` as parts of the pool, and as runs `[start, length]` to copy from the picture before."""
    starts = dict(zip(before, count()))
    changes: list[int | list[int]] = []
    place = 0
    while place < len(now):
        start, size, stride = starts.get(now[place], len(before)), 0, 64
        while stride:
            run = now[place + size : place + size + stride]
            if run and run == before[start + size : start + size + len(run)]:
                size += len(run)
            else:
                stride //= 4
        changes.append([start, size] if size > 1 else pool.setdefault(now[place], len(pool)))
        place += max(1, size)
    return changes


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
