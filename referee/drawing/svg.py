"""A scene as SVG, whole or panel by panel. It needs no style sheet, script or font of its own."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil

from referee.drawing import svg_panels
from referee.drawing.ink import (
    EDGE,
    FAINT,
    FONT,
    INK,
    PAPER,
    PHONE,
    Block,
    Sketchbook,
    box,
    flowed,
    measure,
    paragraph,
    safe,
    stacked,
)
from referee.drawing.marking import UNMARKED, Markable, Marking
from referee.drawing.svg_board import board_block, board_width
from referee.grid import Cell
from referee.scene import Board, Compass, Outlines, Panel, Scene, Zones

_MARGIN, _GUTTER = 22, 30
_WIDEST_ROW = 1300


def to_svg(scene: Scene) -> str:
    """The scene as an SVG document, which may also stand inside HTML.

    Each cell of an active board has an element whose `data-cell` is the cell's name.
    """
    return "".join(svg_parts(scene, clickable=True)) + "\n"


def to_panels(
    scene: Scene, *, clickable: bool = False, marked: Iterable[str] = (), owner: str | None = None
) -> list[list[str]]:
    """The scene's columns, with an SVG element for each panel, for a page to lay out.

    Only a board can be wider than a phone. It has its owner in `data-owner`, and with `clickable`
    each of its cells has an element whose `data-cell` is the cell's name. The `marked` cells, such
    as a fault's `facts["cells"]`, are framed in red: on the board of `owner`, or else on the only
    board or the active ones. The scene's `title` and `status` are left to the page.
    """
    columns = panel_parts(scene, clickable, Marking(tuple(marked), owner), Sketchbook())
    return [["".join(parts) for parts in column] for column in columns]


def panel_parts(
    scene: Scene, clickable: bool, marking: Marking, book: Sketchbook
) -> list[list[list[str]]]:
    """Columns of panels, each as markup in short runs."""
    marked = marking.found_in(scene)

    def drawn(panel: Panel) -> list[str]:
        room = PHONE if isinstance(panel, Outlines) else min(_wanted(panel), PHONE)
        block = _titled(panel, room, clickable, marked.get(id(panel), ()), book)
        # The frame of a board, and a marked cell at its edge, stand out a little.
        width, height = ceil(max(room, block.width)) + 2, ceil(block.height) + 2
        names = f'data-panel="{type(panel).__name__.lower()}" aria-label="{safe(panel.title)}"'
        if isinstance(panel, Board):
            names += f' data-owner="{safe(panel.owner)}"' + ' data-active=""' * panel.active
        return [_opening(width, height, "group"), f"{names}>", *block.parts, "</svg>"]

    return [list(map(drawn, panels)) for panels in scene.columns if panels]


def svg_parts(
    scene: Scene,
    clickable: bool = False,
    footer: Callable[[float], Block] | None = None,
    marking: Marking = UNMARKED,
) -> list[str]:
    """The markup in short runs. `footer` is given the width that it may fill."""
    marked, book = marking.found_in(scene), Sketchbook()
    columns = [_column(panels, clickable, marked, book) for panels in scene.columns if panels]
    widest = max((column.width for column in columns), default=0)
    body = flowed(columns, max(_WIDEST_ROW, 2 * widest + _GUTTER), _GUTTER, _GUTTER)
    room = max(body.width, 380)
    head = stacked(
        [paragraph(scene.title, room, 18, INK, True), paragraph(scene.status, room, 14, FAINT)], 2
    )
    line = Block(room, 1 if head.height else 0, [box(0, 0, room, 1, f'fill="{EDGE}"')])
    page = stacked([head, line, body, *([footer(room)] if footer else [])], 12)
    width, height = ceil(room + 2 * _MARGIN), ceil(page.height + 2 * _MARGIN)
    return [
        _opening(width, height, "img"),
        f'aria-label="{safe(scene.title)}">',
        box(0, 0, width, height, f'fill="{PAPER}"', 10),
        *page.at(_MARGIN, _MARGIN - 2),
        "</svg>",
    ]


def _opening(width: int, height: int, role: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" role="{role}" '
    )


def _column(
    panels: Sequence[Panel], clickable: bool, marked: dict[int, list[Markable]], book: Sketchbook
) -> Block:
    room = max(map(_wanted, panels))
    blocks = (
        _titled(
            each, room, clickable and getattr(each, "active", False), marked.get(id(each), ()), book
        )
        for each in panels
    )
    column = stacked(blocks, 16)
    return Block(max(room, column.width), column.height, column.parts)


def _wanted(panel: Panel) -> float:
    """The width that suits a panel. It depends little on the position, so a replay holds still."""
    if isinstance(panel, Board):
        return max(200, board_width(panel))
    if isinstance(panel, Compass):
        return max(200, svg_panels.compass_width(panel))
    if isinstance(panel, Zones):
        return 440
    if isinstance(panel, Outlines):
        return 330
    return 380 if any(measure(line, 13) > 520 for line in panel.lines) else 260


def _titled(
    panel: Panel, room: float, clickable: bool, marked: Sequence[Markable], book: Sketchbook
) -> Block:
    if isinstance(panel, Board):
        cells = [each for each in marked if isinstance(each, Cell)]
        body = board_block(panel, clickable, cells, book)
    elif isinstance(panel, Compass):
        body = svg_panels.compass_block(panel, room)
    elif isinstance(panel, Zones):
        body = svg_panels.zones_block(panel, room, marked, book)
    elif isinstance(panel, Outlines):
        body = svg_panels.outlines_block(panel, room, marked, book)
    else:
        body = svg_panels.caption_block(panel, room, book)
    return stacked([paragraph(panel.title, room, 14, INK, True), body], 6)
