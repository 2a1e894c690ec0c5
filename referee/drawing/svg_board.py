"""A board as SVG: the sea, the ground, hulls and marks."""

from collections.abc import Iterable
from functools import lru_cache, partial
from math import atan2, degrees
from typing import NamedTuple

from attrs import evolve

from referee.drawing.ink import (
    ACCENT,
    FAINT,
    GLOW,
    INK,
    PHONE,
    RULING,
    SEA,
    SHORE,
    SMALLEST,
    WIDEST_FONT,
    Block,
    Run,
    badge,
    box,
    flowed,
    label,
    paint,
    paragraph,
    safe,
    stacked,
    tooltip,
)
from referee.drawing.landmarks import landmarks, samples_of
from referee.grid import Cell, Grid, Heading, heading_of
from referee.scene import Arrow, Board, Hull, Mark

CELL = 34
_LEFT, _TOP = 24, 20
_FAULT = "#e0001b"
_RUN = 32


class _Drawn(NamedTuple):
    """Some marks as the layers of a board, and enough of them to make its key from."""

    ground: list[str]
    glows: list[str]
    tops: list[str]
    samples: list[Mark]


def board_width(board: Board) -> float:
    return _LEFT + board.grid.width * CELL


def board_block(board: Board, clickable: bool, marked: Iterable[Cell] = ()) -> Block:
    grid = board.grid
    width, height = grid.width * CELL, grid.height * CELL
    # In a replay most marks are those of the step before, and these are looked up all at once.
    old = len(board.marks) - len(board.marks) % _RUN
    ground, glows, tops, samples = _joined(
        [_runs(Run(board.marks[:old]), grid), _run(Run(board.marks[old:]), grid)]
    )
    frame = f'stroke="{ACCENT}" stroke-width="2.5"' if board.active else f'stroke="{SHORE}"'
    parts = [
        box(0, 0, width, height, f'fill="{SEA}"'),
        *ground,
        _ruling(grid),
        box(0, 0, width, height, f'fill="none" {frame}', 2),
        *_hulls(Run(board.hulls), grid),
        *glows,
        *tops,
        *(_arrow(arrow, grid) for arrow in board.arrows if arrow.start in grid),
        *map(_at_fault, marked),
        *(_targets(grid, board.marks) if clickable else ()),
    ]
    sea = Block(_LEFT + width, _TOP + height, Block(width, height, parts).at(_LEFT, _TOP))
    key = _key(landmarks(samples, board.legend), min(max(width, 200), PHONE - _LEFT))
    return stacked([sea, Block(_LEFT + key.width, key.height, key.at(_LEFT, 0))], 8)


def _joined(runs: Iterable[_Drawn]) -> _Drawn:
    whole = _Drawn([], [], [], [])
    for run in runs:
        whole.ground.extend(run.ground)
        whole.glows.extend(run.glows)
        whole.tops.extend(run.tops)
        whole.samples.extend(run.samples)
    return whole


@lru_cache(maxsize=8)
def _runs(marks: Run[Mark], grid: Grid) -> _Drawn:
    whole = _joined(_run(Run(marks[n : n + _RUN]), grid) for n in range(0, len(marks), _RUN))
    return _Drawn(whole.ground, whole.glows, whole.tops, samples_of(whole.samples))


@lru_cache(maxsize=1024)
def _run(run: Run[Mark], grid: Grid) -> _Drawn:
    marks, letters = [mark for mark in run if mark.cell in grid], grid.columns
    return _Drawn(
        [_mark(mark, letters) for mark in marks if mark.shape == "ground"],
        [_glow(mark.cell) for mark in marks if mark.latest],
        [_mark(mark, letters) for mark in marks if mark.shape != "ground"],
        samples_of(marks),
    )


@lru_cache(maxsize=16)
def _hulls(hulls: Run[Hull], grid: Grid) -> list[str]:
    return [_hull(hull, grid) for hull in hulls]


def bearing(heading: Heading) -> int:
    """Degrees clockwise from north."""
    return Heading.N.turn_to(heading) * 45


def _centre(cell: Cell) -> tuple[float, float]:
    return (cell.column - 0.5) * CELL, (cell.row - 0.5) * CELL


@lru_cache(maxsize=16)
def _ruling(grid: Grid) -> str:
    lines = [f"M{n * CELL} 0v{grid.height * CELL}" for n in range(1, grid.width)]
    lines += [f"M0 {n * CELL}h{grid.width * CELL}" for n in range(1, grid.height)]
    letters = (
        label((n + 0.5) * CELL, -11, grid.cell(n + 1, 1).letter, 12, FAINT, "middle")
        for n in range(grid.width)
    )
    numbers = (
        label(-7, (n + 0.5) * CELL, str(n + 1), 12, FAINT, "end") for n in range(grid.height)
    )
    path = f'<path d="{"".join(lines)}" fill="none" stroke="{RULING}"/>'
    return path + "".join(letters) + "".join(numbers)


def hull_path(stern: float, bow: float, beam: float) -> str:
    """A hull that lies along the x axis, with its bow to the right."""
    taper = min(beam * 1.7, (bow - stern) / 2)
    return (
        f"M{stern + beam * 0.7:g} {-beam:g}H{bow - taper:g}Q{bow - taper / 3:g} {-beam:g} {bow:g} 0"
        f"Q{bow - taper / 3:g} {beam:g} {bow - taper:g} {beam:g}H{stern + beam * 0.7:g}"
        f"Q{stern:g} {beam:g} {stern:g} 0Q{stern:g} {-beam:g} {stern + beam * 0.7:g} {-beam:g}Z"
    )


@lru_cache(maxsize=2048)
def _hull(hull: Hull, grid: Grid) -> str:
    cells, colour = sorted({cell for cell in hull.cells if cell in grid}), paint(hull.colour)
    if not cells:
        return ""
    fill, deck = (colour.wash, colour.fill) if hull.sunk else (colour.fill, colour.wash)
    style = f'fill="{fill}" stroke="{colour.edge}" stroke-width="1.2"'
    style += ' stroke-dasharray="4 2.5"' * hull.sunk
    if len(cells) == 1 or heading_of(cells):
        (x, y), (far_x, far_y) = _centre(cells[0]), _centre(cells[-1])
        angle = round(degrees(atan2(far_y - y, far_x - x)))
        length = round(abs(complex(far_x - x, far_y - y)))
        shape = (
            f'<path transform="translate({x:g} {y:g}) rotate({angle})" '
            f'd="{hull_path(-15, length + 17, 12.5)}"/>'
        )
    else:
        # A house rule may bend a ship, or scatter it.
        links = (
            "M{:g} {:g}L{:g} {:g}".format(*_centre(cell), *_centre(near))
            for cell in cells
            for near in (cell, *grid.around(cell))
            if near in cells
        )
        line = f'<path d="{"".join(links)}" stroke-linecap="round" stroke-dasharray="none"'
        shape = f'{line} stroke-width="26"/>{line} stroke-width="23.6" stroke="{fill}"/>'
    holes = "".join('<circle cx="{:g}" cy="{:g}" r="3.5"/>'.format(*_centre(c)) for c in cells)
    name = tooltip(hull.name + " (sunk)" * hull.sunk)
    glow = "".join(map(_glow, cells)) if hull.latest else ""
    holes = f'<g fill="{deck}" stroke="none" opacity=".6">{holes}</g>'
    return f"{glow}<g {style}>{name}{shape}{holes}</g>"


# Cells of two alphabets can be equal, so the grid's letters are part of what is remembered.
@lru_cache(maxsize=1 << 15)
def _mark(mark: Mark, letters: str) -> str:
    x, y = _centre(mark.cell)
    hint = tooltip(f"{mark.cell}: {mark.hint}" if mark.hint else "")
    return f'<g transform="translate({x:g} {y:g})">{hint}{_shape(mark)}</g>'


def _glow(cell: Cell) -> str:
    x, y = _centre(cell)
    style = f'data-latest="" fill="{GLOW}" fill-opacity=".45" stroke="#c26a00" stroke-width="2.5"'
    return box(x - CELL / 2, y - CELL / 2, CELL, CELL, style, 3)


def _arrow(arrow: Arrow, grid: Grid) -> str:
    """It stops short of the middle of its last cell, so that what lies there can be read."""
    start, end = complex(*_centre(arrow.start)), complex(*_centre(arrow.end))
    x, y = min(max(end.real, 0), grid.width * CELL), min(max(end.imag, 0), grid.height * CELL)
    way = complex(x, y) - start
    if not way:
        return ""
    tip = round(abs(way) - 9 * (arrow.end in grid))
    # Ships that fire at each other get a lane each.
    lane, tail, ink = (7, 10, _FAULT) if arrow.shot else (0, 0, INK)
    turn = round(degrees(atan2(way.imag, way.real)), 1)
    path = f'<path d="M{tail} {lane}H{tip - 7}l-1-3.5 7 3.5-7 3.5 1-3.5"'
    return (
        f'<g data-latest="" transform="translate({start.real:g} {start.imag:g}) rotate({turn:g})" '
        f'stroke-linejoin="round" stroke-linecap="round">{tooltip(arrow.hint)}'
        f'{path} stroke="#ffffff" stroke-width="5"/>'
        f'{path} stroke="{ink}" fill="{ink}" stroke-width="2.2"/></g>'
    )


def _at_fault(cell: Cell) -> str:
    """A red frame, edged with white so that it shows on a red ship."""
    x, y = _centre(cell)
    ring = partial(box, x - CELL / 2 + 1.5, y - CELL / 2 + 1.5, CELL - 3, CELL - 3, radius=4)
    return (
        f'<g data-marked="{safe(cell)}" fill="none">'
        + ring('stroke="#ffffff" stroke-width="6"')
        + ring(f'stroke="{_FAULT}" stroke-width="3" fill="{_FAULT}" fill-opacity=".15"')
        + "</g>"
    )


_BURST = (
    "M0-15 3.2-9.9 8.8-12.1 8.4-6.1 14.3-4.6 10.4 0 14.3 4.6 8.4 6.1 8.8 12.1 3.2 9.9 0 15"
    "-3.2 9.9-8.8 12.1-8.4 6.1-14.3 4.6-10.4 0-14.3-4.6-8.4-6.1-8.8-12.1-3.2-9.9Z"
)


def _shape(mark: Mark) -> str:
    colour, text = paint(mark.colour), str(mark.text)
    style = f'fill="{colour.fill}" stroke="{colour.edge}"'
    letters = badge(0, 0, text, 18, 12.5, colour.letters)
    if mark.shape == "ground":
        fill = f'fill="{colour.wash}" shape-rendering="crispEdges"'
        return box(-CELL / 2, -CELL / 2, CELL, CELL, fill) + badge(0, 0, text, 26, 11, colour.edge)
    if mark.shape == "dot":
        return f'<circle r="5" {style}/>' + badge(0, 11, text, 26, SMALLEST, INK)
    if mark.shape == "cross":
        cross = f'<path d="M-4-4 4 4M4-4-4 4" stroke="{colour.letters}" stroke-width="2.4"/>'
        return f'<path d="{_BURST}" {style} stroke-linejoin="round"/>' + (letters or cross)
    if mark.shape != "counter":
        return f'<circle r="11" {style}/>{letters}'
    if mark.heading is None:
        return box(-13, -13, 26, 26, style, 5) + badge(0, 0, text, 22, 12.5, colour.letters)
    turn = f'transform="rotate({bearing(mark.heading)})"'
    hull = "M0-19Q12-9 12 2L9.5 14H-9.5L-12 2Q-12-9 0-19Z"
    name = badge(0, 0, text, 16, 12, colour.letters)
    bow = f'<path d="M0-16 3.4-11.5H-3.4Z" fill="{colour.letters}"/>'
    return f'<g {turn}><path d="{hull}" {style} stroke-linejoin="round"/>{bow}</g>{name}'


def _targets(grid: Grid, marks: Iterable[Mark]) -> list[str]:
    """An unseen square over each cell, which a page can listen to."""
    hints: dict[Cell, str] = {mark.cell: f": {mark.hint}" for mark in marks if mark.hint}
    squares = (
        f'<rect data-cell="{safe(cell)}" x="{(cell.column - 1) * CELL}" y="{(cell.row - 1) * CELL}"'
        f' width="{CELL}" height="{CELL}">{tooltip(f"{cell}" + hints.get(cell, ""))}</rect>'
        for cell in grid.cells
    )
    return ['<g fill="none" pointer-events="all">', *squares, "</g>"]


def _key(marks: Iterable[Mark], room: float) -> Block:
    entries = []
    for mark in marks:
        scale = 16 / CELL if mark.shape == "ground" else 0.6 if mark.shape != "dot" else 0.9
        # The sample is too small for its lettering, which is written over it at a legible size.
        colour = paint(mark.colour)
        ink = {"ground": colour.edge, "dot": INK}.get(mark.shape, colour.letters)
        sample = _shape(evolve(mark, text=" " * bool(mark.text)))
        words = paragraph(mark.hint, (room - 22) / WIDEST_FONT, 12, FAINT)
        parts = [
            box(0, 0, 16, 16, f'fill="{SEA}" stroke="{SHORE}" stroke-width="2"', 1),
            f'<g transform="translate(8 8) scale({scale:.3f})">{sample}</g>',
            badge(8, 8, str(mark.text), 13, SMALLEST, ink),
            *words.at(22, 0),
        ]
        entries.append(Block(22 + round(words.width * WIDEST_FONT), words.height, parts))
    return flowed(entries, room, 14, 5)
