"""A board as SVG: the sea, the ground, hulls and marks."""

from collections.abc import Iterable
from functools import partial
from math import atan2, degrees

from attrs import evolve

from referee.drawing import svg_cells
from referee.drawing.ink import (
    ACCENT,
    FAINT,
    FAULT,
    GLOW,
    INK,
    PHONE,
    SEA,
    SHORE,
    SMALLEST,
    WIDEST_FONT,
    Block,
    Sketchbook,
    badge,
    box,
    flowed,
    paint,
    paragraph,
    safe,
    stacked,
    tooltip,
)
from referee.drawing.landmarks import landmarks
from referee.drawing.svg_cells import LEFT, SQUARE, TOP, bearing, centre, size_of, tile, whole
from referee.grid import Cell, Grid, HexGrid
from referee.scene import Arrow, Board, Hull, Mark

_SWATCH = Grid(1, 1)


def board_width(board: Board) -> float:
    return LEFT + size_of(board.grid)[0]


def board_block(board: Board, clickable: bool, marked: Iterable[Cell], book: Sketchbook) -> Block:
    grid, (width, height) = board.grid, size_of(board.grid)
    marks, drawn = [mark for mark in board.marks if mark.cell in grid], book.of(_mark, grid)
    frame = f'stroke="{ACCENT}" stroke-width="2.5"' if board.active else f'stroke="{SHORE}"'
    parts = [
        book.of(whole, grid)(f'fill="{SEA}"'),
        *[drawn(mark) for mark in marks if mark.shape == "ground"],
        book.of(svg_cells.ruling)(grid),
        book.of(whole, grid)(f'fill="none" {frame}'),
        *map(book.of(_hull, grid), board.hulls),
        *[_glow(grid, mark.cell) for mark in marks if mark.latest],
        *[drawn(mark) for mark in marks if mark.shape != "ground"],
        *(_arrow(arrow, grid) for arrow in board.arrows if arrow.start in grid),
        *(_at_fault(grid, cell) for cell in marked),
        *(_targets(grid, marks) if clickable else ()),
        book.of(svg_cells.coordinates)(grid),
    ]
    sea = Block(LEFT + width, TOP + height, Block(width, height, parts).at(LEFT, TOP))
    key = _key(landmarks(marks, board.legend), min(max(width, 200), PHONE - LEFT))
    return stacked([sea, Block(LEFT + key.width, key.height, key.at(LEFT, 0))], 8)


def hull_path(stern: float, bow: float, beam: float) -> str:
    """A hull that lies along the x axis, with its bow to the right."""
    taper = min(beam * 1.7, (bow - stern) / 2)
    return (
        f"M{stern + beam * 0.7:g} {-beam:g}H{bow - taper:g}Q{bow - taper / 3:g} {-beam:g} {bow:g} 0"
        f"Q{bow - taper / 3:g} {beam:g} {bow - taper:g} {beam:g}H{stern + beam * 0.7:g}"
        f"Q{stern:g} {beam:g} {stern:g} 0Q{stern:g} {-beam:g} {stern + beam * 0.7:g} {-beam:g}Z"
    )


def _hull(grid: Grid, hull: Hull) -> str:
    cells, colour = sorted({cell for cell in hull.cells if cell in grid}), paint(hull.colour)
    if not cells:
        return ""
    fill, deck = (colour.wash, colour.fill) if hull.sunk else (colour.fill, colour.wash)
    style = f'fill="{fill}" stroke="{colour.edge}" stroke-width="1.2"'
    style += ' stroke-dasharray="4 2.5"' * hull.sunk
    first, last = cells[0], cells[-1]
    straight = grid.heading_to(first, last) and tuple(cells[1:-1]) == grid.between(first, last)
    if straight or first == last:
        (x, y), (far_x, far_y) = centre(grid, first), centre(grid, last)
        angle = round(degrees(atan2(far_y - y, far_x - x)))
        length = round(abs(complex(far_x - x, far_y - y)))
        shape = (
            f'<path transform="translate({x:g} {y:g}) rotate({angle})" '
            f'd="{hull_path(-15, length + 17, 12.5)}"/>'
        )
    else:
        links = (
            "M{:g} {:g}L{:g} {:g}".format(*centre(grid, cell), *centre(grid, near))
            for cell in cells
            for near in (cell, *_joined(grid, cell, cells))
        )
        line = f'<path d="{"".join(links)}" stroke-linecap="round" stroke-dasharray="none"'
        shape = f'{line} stroke-width="26"/>{line} stroke-width="23.6" stroke="{fill}"/>'
    holes = "".join('<circle cx="{:g}" cy="{:g}" r="3.5"/>'.format(*centre(grid, c)) for c in cells)
    name = tooltip(hull.name + " (sunk)" * hull.sunk)
    glow = "".join(_glow(grid, cell) for cell in cells) if hull.latest else ""
    holes = f'<g fill="{deck}" stroke="none" opacity=".6">{holes}</g>'
    return f"{glow}<g {style}>{name}{shape}{holes}</g>"


def _joined(grid: Grid, cell: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells of a hull that touch `cell`, less those at a corner that it turns anyway."""
    beside = [near for near in grid.beside(cell) if near in cells]
    round_the_corner = {far for near in beside for far in grid.beside(near)}
    return [near for near in grid.around(cell) if near in cells and near not in round_the_corner]


def _mark(grid: Grid, mark: Mark) -> str:
    x, y = centre(grid, mark.cell)
    hint = tooltip(f"{mark.cell}: {mark.hint}" if mark.hint else "")
    return f'<g transform="translate({x:g} {y:g})">{hint}{_shape(grid, mark)}</g>'


def _glow(grid: Grid, cell: Cell) -> str:
    style = f'data-latest="" fill="{GLOW}" fill-opacity=".45" stroke="#c26a00" stroke-width="2.5"'
    return tile(grid, centre(grid, cell), style)


def _arrow(arrow: Arrow, grid: Grid) -> str:
    """It stops short of the middle of its last cell, so that what lies there can be read."""
    start, end = complex(*centre(grid, arrow.start)), complex(*centre(grid, arrow.end))
    width, height = size_of(grid)
    x, y = min(max(end.real, 0), width), min(max(end.imag, 0), height)
    way = complex(x, y) - start
    if not way:
        return ""
    tip = round(abs(way) - 9 * (arrow.end in grid))
    # Ships that fire at each other get a lane each.
    lane, tail, ink = (7, 10, FAULT) if arrow.shot else (0, 0, INK)
    turn = round(degrees(atan2(way.imag, way.real)), 1)
    path = f'<path d="M{tail} {lane}H{tip - 7}l-1-3.5 7 3.5-7 3.5 1-3.5"'
    return (
        f'<g data-latest="" transform="translate({start.real:g} {start.imag:g}) rotate({turn:g})" '
        f'stroke-linejoin="round" stroke-linecap="round">{tooltip(arrow.hint)}'
        f'{path} stroke="#ffffff" stroke-width="5"/>'
        f'{path} stroke="{ink}" fill="{ink}" stroke-width="2.2"/></g>'
    )


def _at_fault(grid: Grid, cell: Cell) -> str:
    """A red frame, edged with white so that it shows on a red ship."""
    ring = partial(tile, grid, centre(grid, cell), inset=1.5)
    return (
        f'<g data-marked="{safe(cell)}" fill="none">'
        + ring('stroke="#ffffff" stroke-width="6"')
        + ring(f'stroke="{FAULT}" stroke-width="3" fill="{FAULT}" fill-opacity=".15"')
        + "</g>"
    )


_BURST = (
    "M0-15 3.2-9.9 8.8-12.1 8.4-6.1 14.3-4.6 10.4 0 14.3 4.6 8.4 6.1 8.8 12.1 3.2 9.9 0 15"
    "-3.2 9.9-8.8 12.1-8.4 6.1-14.3 4.6-10.4 0-14.3-4.6-8.4-6.1-8.8-12.1-3.2-9.9Z"
)


def _shape(grid: Grid, mark: Mark) -> str:
    colour, text = paint(mark.colour), str(mark.text)
    style = f'fill="{colour.fill}" stroke="{colour.edge}"'
    letters = badge(0, 0, text, 18, 12.5, colour.letters)
    if mark.shape == "ground":
        return tile(grid, (0, 0), f'fill="{colour.wash}"') + badge(0, 0, text, 26, 11, colour.edge)
    if mark.shape == "dot":
        return f'<circle r="5" {style}/>' + badge(0, 11, text, 26, SMALLEST, INK)
    if mark.shape == "cross":
        cross = f'<path d="M-4-4 4 4M4-4-4 4" stroke="{colour.letters}" stroke-width="2.4"/>'
        return f'<path d="{_BURST}" {style} stroke-linejoin="round"/>' + (letters or cross)
    if mark.shape != "counter":
        return f'<circle r="11" {style}/>{letters}'
    if mark.heading is None:
        return box(-13, -13, 26, 26, style, 5) + badge(0, 0, text, 22, 12.5, colour.letters)
    turn = f'transform="rotate({bearing(mark.heading, isinstance(grid, HexGrid))})"'
    hull = "M0-19Q12-9 12 2L9.5 14H-9.5L-12 2Q-12-9 0-19Z"
    name = badge(0, 0, text, 16, 12, colour.letters)
    bow = f'<path d="M0-16 3.4-11.5H-3.4Z" fill="{colour.letters}"/>'
    return f'<g {turn}><path d="{hull}" {style} stroke-linejoin="round"/>{bow}</g>{name}'


def _targets(grid: Grid, marks: Iterable[Mark]) -> list[str]:
    """An unseen tile over each cell, which a page can listen to."""
    hints: dict[Cell, str] = {mark.cell: f": {mark.hint}" for mark in marks if mark.hint}
    tiles = (
        tile(grid, centre(grid, cell), f'data-cell="{safe(cell)}"', inner=tooltip(hint))
        for cell in grid.cells
        for hint in [f"{cell}{hints.get(cell, '')}"]
    )
    return ['<g fill="none" pointer-events="all">', *tiles, "</g>"]


def _key(marks: Iterable[Mark], room: float) -> Block:
    entries = []
    for mark in marks:
        scale = 16 / SQUARE if mark.shape == "ground" else 0.6 if mark.shape != "dot" else 0.9
        # The sample is too small for its lettering, which is written over it at a legible size.
        colour = paint(mark.colour)
        ink = {"ground": colour.edge, "dot": INK}.get(mark.shape, colour.letters)
        sample = _shape(_SWATCH, evolve(mark, text=" " * bool(mark.text)))
        words = paragraph(mark.hint, (room - 22) / WIDEST_FONT, 12, FAINT)
        parts = [
            box(0, 0, 16, 16, f'fill="{SEA}" stroke="{SHORE}" stroke-width="2"', 1),
            f'<g transform="translate(8 8) scale({scale:.3f})">{sample}</g>',
            badge(8, 8, str(mark.text), 13, SMALLEST, ink),
            *words.at(22, 0),
        ]
        entries.append(Block(22 + round(words.width * WIDEST_FONT), words.height, parts))
    return flowed(entries, room, 14, 5)
