"""The panels other than boards, as SVG. Each is given the width of its column."""

from functools import lru_cache
from math import ceil, cos, radians, sin

from referee.drawing.ink import (
    ACCENT,
    CARD,
    EDGE,
    FAINT,
    GLOW,
    HIT,
    INK,
    SEA,
    SHORE,
    WIDEST_FONT,
    Block,
    Run,
    badge,
    box,
    flowed,
    label,
    measure,
    paint,
    paragraph,
    stacked,
    wrapped,
)
from referee.drawing.svg_board import bearing, hull_path
from referee.grid import Heading
from referee.scene import Caption, Compass, Outline, Outlines, Piece, Zone, Zones

_SLOT = 23
_DIAL = 56
_LATEST = f'data-latest="" fill="{GLOW}" stroke="{ACCENT}" stroke-width="1.5"'


def outlines_block(panel: Outlines, room: float) -> Block:
    return _outlines(Run(panel.ships), room)


@lru_cache(maxsize=16)
def _outlines(ships: Run[Outline], room: float) -> Block:
    return flowed((_outline(ship, room) for ship in ships), room, 10, 8)


@lru_cache(maxsize=2048)
def _outline(ship: Outline, room: float) -> Block:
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


def zones_block(panel: Zones, room: float) -> Block:
    return stacked((_zone(zone, room) for zone in panel.zones), 6)


def _zone(zone: Zone, room: float) -> Block:
    inner = room - 20
    title = paragraph(zone.title, inner, 12, FAINT, bold=True)
    pieces = flowed((_piece(piece, inner) for piece in zone.pieces), inner, 6, 6)
    content = stacked([title, pieces], 5)
    height = content.height + (17 if zone.pieces else 14)
    style = f'fill="{CARD}"' if zone.pieces else 'fill="none" stroke-dasharray="4 3"'
    frame = box(0.5, 0.5, room - 1, height - 1, f'{style} stroke="{EDGE}"', 7)
    return Block(room, height, [frame, *content.at(10, 7)])


@lru_cache(maxsize=2048)
def _piece(piece: Piece, room: float) -> Block:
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
    if piece.face_down:
        back = f'fill="none" stroke="{colour.letters}" stroke-dasharray="2 2" opacity=".8"'
        parts.append(box(3.5, 3.5, width - 7, height - 7, back, 3))
    return _whole(Block(width, height, [*parts, *words.at(7, 6)]))


def compass_width(panel: Compass) -> float:
    widest = max((measure(text, 12, True) for text in panel.labels), default=0)
    return 2 * (_DIAL + 10 + round(min(widest, 110)))


def compass_block(panel: Compass, room: float) -> Block:
    parts = [f'<circle r="{_DIAL}" fill="{SEA}" stroke="{SHORE}" stroke-width="1.5"/>']
    most = 1
    for heading, text in zip(Heading, (*panel.labels, *[""] * 8), strict=False):
        across, down = sin(radians(bearing(heading))), -cos(radians(bearing(heading)))
        x, y = round(across * (_DIAL - 13), 1), round(down * (_DIAL - 13), 1)
        parts.append(label(x, y, heading.name, 9 if heading.diagonal else 11, FAINT, "middle"))
        anchor, lines = ("middle", "start", "end")[heading.across], wrapped(text, 110, 12, True)
        most = max(most, len(lines))
        x = round(across * (_DIAL + 8), 1)
        y = round(down * (_DIAL + 12), 1) + (len(lines) - 1) * 7 * (heading.down - 1)
        parts += [label(x, y + 14 * n, line, 12, INK, anchor, True) for n, line in enumerate(lines)]
    parts.append(
        f'<path transform="rotate({bearing(panel.needle)})" d="M0-35 10-13 3-16V27L0 23-3 27V-16'
        f'L-10-13Z" fill="{ACCENT}" stroke="#8a5d00" stroke-linejoin="round"/>'
        f'<circle r="2" fill="{INK}"/>'
    )
    half = _DIAL + 7 + 14 * most
    return Block(room, 2 * half, Block(0, 0, parts).at(room / 2, half))


def caption_block(panel: Caption, room: float) -> Block:
    return stacked((_line(line, room) for line in panel.lines), 3)


@lru_cache(maxsize=2048)
def _line(text: str, room: float) -> Block:
    return paragraph(text, room / WIDEST_FONT, 13) if str(text).strip() else Block(0, 6, [])


def _whole(block: Block) -> Block:
    """The block as one part, for something that a replay meets again and again."""
    return Block(block.width, block.height, ["".join(block.parts)])
