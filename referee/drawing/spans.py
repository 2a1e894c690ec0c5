"""Lines of styled text, measured in a terminal's columns. Rich is imported only on use."""

from collections.abc import Iterable
from typing import TypeAlias

from referee.text import printable

Span: TypeAlias = tuple[str, str]
"""Text that is safe to print, and its style as Rich names it."""

Line: TypeAlias = list[Span]

# White is the terminal's own colour, which shows on a light background too.
_STYLES = {
    "red": "bright_red",
    "blue": "bright_blue",
    "green": "green",
    "gold": "bright_yellow",
    "sand": "yellow",
    "grey": "bright_black",
}


def style_of(colour: str) -> str:
    return _STYLES.get(colour, "")


def plain(text: object) -> str:
    return printable(str(text)).replace("\t", " ")


def length(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def span_of(line: Line) -> int:
    return sum(length(text) for text, _ in line)


def wrapped(text: object, room: int, style: str = "", indent: str = "") -> list[Line]:
    """Lines after the first start with `indent`."""
    return flowed([[(word, style)] for word in plain(text).split()], room, " ", indent)


def flowed(items: Iterable[Line], room: int, gap: str, indent: str = "") -> list[Line]:
    """Items one after another. One is broken only if it is too long for a line of its own."""
    lines: list[Line] = []
    used = 0
    for item in items:
        size = span_of(item)
        if lines and used + len(gap) + size <= room:
            lines[-1] += [(gap, ""), *item]
            used += len(gap) + size
            continue
        used = len(indent) if lines else 0
        lines.append([(indent[:used], "")])
        if used + size <= room:
            lines[-1] += item
            used += size
            continue
        for text, style in item:
            for piece in _pieces(text, room - len(indent)):
                if used + length(piece.rstrip()) > room:
                    lines.append([(indent, "")])
                    used = len(indent)
                lines[-1].append((piece, style))
                used += length(piece)
    return lines


def _pieces(text: str, room: int) -> list[str]:
    """Words with the space after them, or the letters of a word that is longer than a line."""
    words = text.replace(" ", " \n").split("\n")
    return [piece for word in words for piece in ([word] if length(word) <= room else word)]


def written(line: Line, colour: bool) -> str:
    from rich.color import ColorSystem
    from rich.style import Style

    spans = list(line)
    while spans and not spans[-1][0].strip():
        spans.pop()
    spans[-1:] = [(text.rstrip(), style) for text, style in spans[-1:]]
    # Wrapping may have moved a CI runner's command to the start of the line.
    if (safe := printable(whole := "".join(text for text, _ in spans))) != whole:
        return safe
    return "".join(
        Style.parse(style).render(text, color_system=ColorSystem.STANDARD)
        if colour and style.strip()
        else text
        for text, style in spans
    )
