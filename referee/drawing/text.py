"""A scene as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from attrs import evolve

from referee.drawing.spans import Line, flowed, length, plain, span_of, style_of, wrapped, written
from referee.drawing.text_board import ARROWS, Strip, board_lines
from referee.scene import Board, Compass, Outlines, Panel, Piece, Scene, Zones

_GUTTER = 4
_NARROWEST, _SQUEEZED = 34, 20

Drawn = tuple[list[Line], list[Strip]]
"""Lines, and where among them the boards lie."""


def to_text(scene: Scene, *, colour: bool = False, width: int = 100) -> str:
    """The scene in lines of at most `width` columns, with ANSI codes if `colour` is asked for.

    Columns that do not fit side by side go one under another. There is no final newline.
    """
    return "\n".join(written(line, colour) for line in laid_out(scene, width)[0])


def laid_out(scene: Scene, width: int, squeezed: bool = False) -> Drawn:
    width = max(width, 12)
    heading = wrapped(scene.title, width, "bold") + wrapped(scene.status, width)
    rows = _rows([panels for panels in scene.columns if panels], width, squeezed)
    return _stacked([(heading, []), *(_side_by_side(row, width) for row in rows)])


def _stacked(parts: Iterable[Drawn]) -> Drawn:
    """One under another, with an empty line between."""
    lines: list[Line] = []
    strips: list[Strip] = []
    for more, among_them in parts:
        lines += [[]] * bool(lines)
        strips += (evolve(strip, top=len(lines) + strip.top) for strip in among_them)
        lines += more
    return lines, strips


def _least(panels: Sequence[Panel], width: int, squeezed: bool) -> int:
    """The room that a column needs: words can be wrapped, but a board or a dial cannot."""
    rigid = (panel for panel in panels if isinstance(panel, Board if squeezed else Board | Compass))
    lines = (line for each in rigid for line in _panel(each, width)[0])
    return max([_SQUEEZED if squeezed else _NARROWEST, *map(span_of, lines)])


def _rows(
    columns: list[tuple[Panel, ...]], width: int, squeezed: bool
) -> list[list[tuple[tuple[Panel, ...], int]]]:
    rows: list[list[tuple[tuple[Panel, ...], int]]] = []
    used = width
    for panels in columns:
        least = min(width, _least(panels, width, squeezed))
        used += _GUTTER + least
        if used > width:
            rows.append([])
            used = least
        rows[-1].append((panels, least))
    return rows


def _side_by_side(row: list[tuple[tuple[Panel, ...], int]], width: int) -> Drawn:
    spare = width + _GUTTER - sum(least + _GUTTER for _, least in row)
    columns, strips, starts = [], [], [0]
    for place, (panels, least) in enumerate(row):
        room = least + spare // (len(row) - place)
        lines, among_them = _stacked(_titled(panel, room) for panel in panels)
        strips += among_them
        taken = min(room, max([least, *map(span_of, lines)]))
        spare -= taken - least
        columns.append(lines)
        starts.append(starts[-1] + taken + _GUTTER)
    joined = []
    for parts in zip_longest(*columns):
        line: Line = []
        for start, part in zip(starts, parts, strict=False):
            line += [(" " * (start - span_of(line)), ""), *(part or ())]
        joined.append(line)
    return joined, strips


def _titled(panel: Panel, room: int) -> Drawn:
    title, (lines, strips) = wrapped(panel.title, room, "bold"), _panel(panel, room)
    return title + lines, [evolve(strip, top=len(title) + strip.top) for strip in strips]


def _panel(panel: Panel, room: int) -> Drawn:
    if isinstance(panel, Board):
        return board_lines(panel, room)
    if isinstance(panel, Outlines):
        return list(_outlines(panel, room)), []
    if isinstance(panel, Zones):
        return list(_zones(panel, room)), []
    if isinstance(panel, Compass):
        return _compass(panel, room), []
    return [line for text in panel.lines for line in wrapped(text, room, "", "  ") or [[]]], []


def _outlines(panel: Outlines, room: int) -> Iterator[Line]:
    names = [plain(ship.name) for ship in panel.ships]
    widest = min(room // 2, max(map(length, names), default=0))
    for name, ship in zip(names, panel.ships, strict=True):
        style = style_of(ship.colour)
        slots = [
            [("[", style), (plain(hit) or " ", f"bold {style_of('gold')}"), ("]", style)]
            for hit in ship.slots
        ]
        head = [(name + " " * max(1, widest + 1 - length(name)), "dim" * ship.sunk)]
        yield from flowed([head, *slots, *[[(" sunk", "dim")]] * ship.sunk], room, "", "  ")


def _zones(panel: Zones, room: int) -> Iterator[Line]:
    for zone in panel.zones:
        head = [[(f"{plain(zone.title)}:", "")]] if zone.title else []
        pieces = [_piece(piece, len(list(alike))) for piece, alike in groupby(zone.pieces)]
        yield from flowed(head + (pieces or [[("-", "dim")]]), room, " ", "  ")


def _piece(piece: Piece, copies: int) -> Line:
    notes = [plain(note) for note in (piece.detail, "face down" * piece.face_down) if note]
    name, style = plain(piece.name), style_of(piece.colour)
    small = ": " * bool(name and notes) + ", ".join(notes)
    times = f" x{copies}" if copies > 1 else ""
    return [("[", style), (name, f"bold {style}"), (small, ""), ("]", style), (times, "")]


def _compass(panel: Compass, room: int) -> list[Line]:
    labels = dict(zip(panel.headings, (*map(plain, panel.labels), *[""] * 8), strict=False))
    points = {(h.across, h.down): f"{h.name} {text}".strip() for h, text in labels.items()}
    needle = f"{ARROWS[panel.needle]} {panel.needle.name}"
    size = max(7, *map(length, points.values())) + 2
    if 3 * size > room:
        listed = [[(text + ",", "")] for text in points.values()]
        return flowed([[(needle + ":", "bold")], *listed[:-1], [(points[-1, -1], "")]], room, " ")
    lines = []
    for down in (-1, 0, 1):
        line: Line = []
        for across in (-1, 0, 1):
            text = points.get((across, down), "") if across or down else f"({needle})"
            line += [(text, "" if across or down else "bold"), (" " * (size - length(text)), "")]
        lines.append(line)
    return lines
