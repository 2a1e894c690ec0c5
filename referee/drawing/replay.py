"""Frames as one HTML page with step controls, which needs no other file and no network."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise
from string import Template

from referee.drawing.frames import Frame
from referee.drawing.ink import safe
from referee.drawing.svg import svg_parts
from referee.text import printable


def replay_page(frames: Iterable[Frame], open_at_end: bool = False) -> str:
    """It opens at the first faulty frame, or else at the first or the last."""
    pool: dict[str, int] = {}
    before: list[int] = []
    steps, title = [], ""
    for frame in frames:
        now = [pool.setdefault(part, len(pool)) for part in svg_parts(frame.scene)]
        words, title = frame.words, frame.scene.title
        said = [[printable(line) for line in lines] for lines in (words.events, words.faults)]
        steps.append([_changes(before, now), printable(words.action), *said])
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
        still="".join(map(list(pool).__getitem__, before)),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _changes(before: list[int], now: list[int]) -> list[int | list[int]]:
    """`now` as numbers of parts, and as runs `[start, length]` to copy from the picture before."""
    starts = {pair: place for place, pair in enumerate(pairwise(before))}
    changes: list[int | list[int]] = []
    place = 0
    while place < len(now):
        start = starts.get(tuple(now[place : place + 2]))  # type: ignore[arg-type]
        if start is None:
            changes.append(now[place])
            place += 1
            continue
        size, most = 2, min(len(before) - start, len(now) - place)
        while size < most and before[start + size] == now[place + size]:
            size += 1
        changes.append([start, size])
        place += size
    return changes


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
