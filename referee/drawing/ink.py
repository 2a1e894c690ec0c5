"""What every SVG panel is drawn with: the palette, lettering, and blocks that stack."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from html import escape
from typing import Any, NamedTuple, TypeVar

from referee.text import printable

T = TypeVar("T")

PAPER, CARD, EDGE = "#f7f4ec", "#ffffff", "#d9d3c3"
INK, FAINT, ACCENT = "#1c2b3a", "#5f6c79", "#e08a00"
SEA, RULING, SHORE = "#d9eaf4", "#b3cfe0", "#6f97b1"
HIT, GLOW = "#ffd24d", "#ffc266"
FAULT = "#e0001b"
FONT = (
    "Helvetica Neue,Helvetica,Arial,Liberation Sans,Arimo,Noto Sans,DejaVu Sans,FreeSans,sans-serif"
)
"""Converters such as resvg drop the lettering unless they have a font that is named here."""
SMALLEST = 9
"""No lettering is smaller, in pixels."""
PHONE = 350
"""The width that fits on a phone, with a margin."""
WIDEST_FONT = 1.15
"""How much wider than `measure` says a fallback font may be. A panel clips what sticks out."""


class Paint(NamedTuple):
    """A colour as a fill, its outline, a wash of it, and lettering that reads on the fill."""

    fill: str
    edge: str
    wash: str
    letters: str


_PAINTS = {
    "red": Paint("#c9453c", "#84241e", "#f3d2cd", "#ffffff"),
    "blue": Paint("#2d68b0", "#183f70", "#c3d8f0", "#ffffff"),
    "green": Paint("#3a8350", "#22542f", "#b4d4a0", "#ffffff"),
    "gold": Paint(HIT, "#8a5d00", "#fbe9ae", INK),
    "sand": Paint("#dcc48c", "#8f7640", "#ecdcb0", INK),
    "grey": Paint("#6b7885", "#414b55", "#ccd2d8", "#ffffff"),
    "white": Paint("#ffffff", "#7f9bb0", "#f8fbfd", INK),
}


def paint(colour: str) -> Paint:
    return _PAINTS.get(colour, _PAINTS["grey"])


class Block(NamedTuple):
    """Part of a picture, drawn from its own top left corner.

    Each of the `parts` is a short run of markup, so that a replay can store only those that change.
    """

    width: float
    height: float
    parts: list[str]

    def at(self, x: float, y: float) -> list[str]:
        return [f'<g transform="translate({x:g} {y:g})">', *self.parts, "</g>"]


class Sketchbook:
    """What has been drawn so far. A replay keeps one, since each step is much like the last."""

    def __init__(self) -> None:
        self._pages: dict[tuple[Any, ...], Callable[..., Any]] = {}

    def of(self, draw: Callable[..., T], *fixed: object) -> Callable[..., T]:
        """`draw` with its first arguments fixed, which draws nothing twice."""
        if (key := (draw, *fixed)) not in self._pages:
            self._pages[key] = cache(partial(draw, *fixed))
        return self._pages[key]


def stacked(blocks: Iterable[Block], gap: float) -> Block:
    width, y, parts = 0.0, 0.0, []
    for block in blocks:
        if block.height:
            parts += block.at(0, y)
            width, y = max(width, block.width), y + block.height + gap
    return Block(width, max(0, y - gap), parts)


def flowed(blocks: Iterable[Block], room: float, gap: float, leading: float) -> Block:
    """Blocks from left to right, starting a new row where there is no more room."""
    x = y = width = bottom = 0.0
    parts = []
    for block in blocks:
        if x and x + block.width > room:
            x, y = 0, bottom + leading
        parts += block.at(x, y)
        width, bottom = max(width, x + block.width), max(bottom, y + block.height)
        x += block.width + gap
    return Block(width, bottom, parts)


def safe(text: object) -> str:
    """Anyone's text, as markup that says it and does nothing else."""
    # XML has no way to write these two.
    return escape(printable(str(text)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd"))


def tooltip(text: str) -> str:
    return f"<title>{safe(text)}</title>" if text else ""


def box(x: float, y: float, width: float, height: float, style: str, radius: float = 0) -> str:
    corners = f' rx="{radius:g}"' if radius else ""
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{corners} {style}/>'


def label(
    x: float, y: float, text: str, size: float, fill: str, anchor: str = "start", bold: bool = False
) -> str:
    """One line of text, whose middle is at the height `y`."""
    if not text:
        return ""
    style = (f' text-anchor="{anchor}"' if anchor != "start" else "") + ' font-weight="700"' * bold
    place = f'x="{x:g}" y="{round(y + size * 0.35, 1):g}" font-size="{size:g}"'
    return f'<text {place} fill="{fill}"{style}>{safe(text)}</text>'


def badge(x: float, y: float, text: str, room: float, size: float, fill: str) -> str:
    """A few bold characters round a point, made smaller and then narrower until they fit."""
    fitting = round(room / max(0.1, measure(text, 1, True)), 1)
    markup = label(x, y, text, max(SMALLEST, min(size, fitting)), fill, "middle", True)
    if fitting >= SMALLEST:
        return markup
    return markup.replace(">", f' textLength="{room:g}" lengthAdjust="spacingAndGlyphs">', 1)


@lru_cache(maxsize=1024)
def _advance(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.2 if letter > "\uffff" else 1
    if letter in " ijlftI.,:;'!|/[]":
        return 0.29
    if letter in 'r()-"*':
        return 0.36
    if letter in "mwMW@%—…→жмшщыюфЖМШЩЫЮФ":
        return 0.92
    return 0.72 if letter.isupper() else 0.56 if letter.isascii() else 0.62


def measure(text: str, size: float, bold: bool = False) -> float:
    """About how wide the text is. The viewer chooses the font, so this errs on the wide side."""
    return sum(map(_advance, printable(str(text)))) * size * (1.08 if bold else 1.02)


def wrapped(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    lines, line = [], ""
    for word in printable(str(text)).split():
        if line and measure(f"{line} {word}", size, bold) <= room:
            line += f" {word}"
            continue
        lines += [line] if line else []
        line, used = "", 0.0
        for letter in word:
            step = measure(letter, size, bold)
            if line and used + step > room + 0.01:
                lines.append(line)
                line, used = "", 0
            line, used = line + letter, used + step
    return [*lines, line] if line else lines


def paragraph(text: str, room: float, size: float, fill: str = INK, bold: bool = False) -> Block:
    lines, leading = wrapped(text, room, size, bold), round(size * 1.35)
    parts = [
        label(0, (place + 0.5) * leading, line, size, fill, bold=bold)
        for place, line in enumerate(lines)
    ]
    width = max((measure(line, size, bold) for line in lines), default=0)
    return Block(int(width) + 1, len(lines) * leading, parts)
