"""The panels other than boards, as SVG. Each is given the width of its column."""

from collections.abc import Container
from math import ceil, cos, radians, sin

from referee.drawing.ink import (
    ACCENT,
    CARD,
    EDGE,
    FAINT,
    FAULT,
    GLOW,
    HIT,
    INK,
    SEA,
    SHORE,
    WIDEST_FONT,
    Block,
    Sketchbook,
    badge,
    box,
    flowed,
    label,
    measure,
    paint,
    paragraph,
    safe,
    stacked,
    wrapped,
)
from referee.drawing.svg_board import hull_path
from referee.drawing.svg_cells import bearing
from referee.scene import Caption, Compass, Outline, Outlines, Piece, Zone, Zones

_SLOT = 23
_DIAL = 56
_LATEST = f'data-latest="" fill="{GLOW}" stroke="{ACCENT}" stroke-width="1.5"'


def outlines_block(
    panel: Outlines, room: float, marked: Container[object], book: Sketchbook
) -> Block:
    drawn = book.of(_outline, room)
    return flowed((drawn(ship, ship in marked) for ship in panel.ships), room, 10, 8)


def _outline(room: float, ship: Outline, marked: bool) -> Block:
    colour, across = paint(ship.colour), max(1, int((room - 20) // _SLOT))
    style = f'fill="{colour.wash if ship.sunk else colour.fill}" stroke="{colour.edge}"'
    style += ' stroke-dasharray="4 2.5"' * ship.sunk
    rows = []
    for start in range(0, len(ship.slots), across):
        slots = ship.slots[start : start + across]
        length = len(slots) * _SLOT + 15
        parts = [f'<path transform="translate(0 15)" d="{hull_path(1, length, 13.5)}" {style}/>']
        if ship.latest:
            parts.insert(0, box(1, 0, length + 1, 30, _LATEST, 6))
        if marked:
            parts.append(_at_fault(ship.name, 2, 1, length, 28))
        for place, hit in enumerate(slots):
            x, fill = 16 + place * _SLOT, HIT if hit else CARD
            parts.append(f'<circle cx="{x}" cy="15" r="9.5" fill="{fill}" stroke="{colour.edge}"/>')
            parts.append(badge(x, 15, hit, 16, 11.5, INK))
        rows.append(Block(length, 30, parts))
    name = paragraph(ship.name, room, 12, FAINT if ship.sunk else INK)
    if ship.sunk:
        struck = ['<g text-decoration="line-through">', *name.parts, "</g>"]
        name = Block(name.width, name.height, struck)
    return _whole(stacked([*rows, name], 2))


def zones_block(panel: Zones, room: float, marked: Container[object], book: Sketchbook) -> Block:
    return stacked((_zone(zone, room, marked, book) for zone in panel.zones), 6)


def _zone(zone: Zone, room: float, marked: Container[object], book: Sketchbook) -> Block:
    inner = room - 20
    title, drawn = paragraph(zone.title, inner, 12, FAINT, bold=True), book.of(_piece, inner)
    pieces = flowed((drawn(piece, piece in marked) for piece in zone.pieces), inner, 6, 6)
    content = stacked([title, pieces], 5)
    height = content.height + (17 if zone.pieces else 14)
    style = f'fill="{CARD}"' if zone.pieces else 'fill="none" stroke-dasharray="4 3"'
    frame = box(0.5, 0.5, room - 1, height - 1, f'{style} stroke="{EDGE}"', 7)
    return Block(room, height, [frame, *content.at(10, 7)])


def _piece(room: float, piece: Piece, marked: bool) -> Block:
    colour = paint(piece.colour)
    name = paragraph(piece.name, room - 18, 12, colour.letters, bold=True)
    detail = paragraph(piece.detail, min(room - 18, max(name.width, 124)), 11, colour.letters)
    words = stacked([name, detail], 0)
    # Widths go in sixths of the zone, so that the pieces line up.
    sixth = (room + 6) // 6
    # The viewer's bold may be wider than it was measured.
    sixths = min(6, ceil((words.width * 1.08 + 19) / sixth))
    width, height = sixths * sixth - 6, max(16, words.height) + 12
    style = f'fill="{colour.fill}" stroke="{colour.edge}"'
    parts = [box(0.5, 0.5, width - 1, height - 1, style, 5)]
    if piece.latest:
        parts.insert(0, box(-3, -3, width + 6, height + 6, _LATEST, 8))
    if marked:
        parts.append(_at_fault(piece.name, -2, -2, width + 4, height + 4))
    if piece.face_down:
        back = f'fill="none" stroke="{colour.letters}" stroke-dasharray="2 2" opacity=".8"'
        parts.append(box(3.5, 3.5, width - 7, height - 7, back, 3))
    return _whole(Block(width, height, [*parts, *words.at(7, 6)]))


def _at_fault(name: str, x: float, y: float, width: float, height: float) -> str:
    """A red frame, edged with white so that it shows on a red piece."""
    edging = box(x + 2, y + 2, width - 4, height - 4, 'stroke="#ffffff" stroke-width="3"', 5)
    frame = box(x, y, width, height, f'stroke="{FAULT}" stroke-width="3"', 7)
    return f'<g data-marked="{safe(name)}" fill="none">{edging}{frame}</g>'


def compass_width(panel: Compass) -> float:
    widest = max((measure(text, 12, True) for text in panel.labels), default=0)
    return 2 * (_DIAL + 10 + round(min(widest, 110)))


def compass_block(panel: Compass, room: float) -> Block:
    parts = [f'<circle r="{_DIAL}" fill="{SEA}" stroke="{SHORE}" stroke-width="1.5"/>']
    most = 1
    for heading, text in zip(panel.headings, (*panel.labels, *[""] * 8), strict=False):
        angle = radians(bearing(heading, panel.hexes))
        across, down = sin(angle), -cos(angle)
        x, y = round(across * (_DIAL - 13), 1), round(down * (_DIAL - 13), 1)
        parts.append(label(x, y, heading.name, 9 if heading.diagonal else 11, FAINT, "middle"))
        anchor, lines = ("middle", "start", "end")[heading.across], wrapped(text, 110, 12, True)
        most = max(most, len(lines))
        x = round(across * (_DIAL + 8), 1)
        y = round(down * (_DIAL + 12), 1) + (len(lines) - 1) * 7 * (heading.down - 1)
        parts += [label(x, y + 14 * n, line, 12, INK, anchor, True) for n, line in enumerate(lines)]
    parts.append(
        f'<path transform="rotate({bearing(panel.needle, panel.hexes)})" '
        'd="M0-35 10-13 3-16V27L0 23-3 27V-16L-10-13Z" '
        f'fill="{ACCENT}" stroke="#8a5d00" stroke-linejoin="round"/>'
        f'<circle r="2" fill="{INK}"/>'
    )
    half = _DIAL + 7 + 14 * most
    return Block(room, 2 * half, Block(0, 0, parts).at(room / 2, half))


def caption_block(panel: Caption, room: float, book: Sketchbook) -> Block:
    return stacked(map(book.of(_line, room), panel.lines), 3)


def _line(room: float, text: str) -> Block:
    return paragraph(text, room / WIDEST_FONT, 13) if str(text).strip() else Block(0, 6, [])


def _whole(block: Block) -> Block:
    """The block as one part, for something that a replay meets again and again."""
    return Block(block.width, block.height, ["".join(block.parts)])
