"""Where a grid's squares or hexes lie in a picture, with their ruling and their coordinates."""

from referee.drawing.ink import FAINT, RULING, box, label
from referee.grid import Cell, Grid, Heading, HexGrid

SQUARE = 34
LEFT, TOP = 24, 20
"""The room for the coordinates."""

_HEX_HEIGHT, _HEX_SIDE = 38, 22
_HEX_PITCH = 1.5 * _HEX_SIDE

Point = tuple[float, float]


def bearing(heading: Heading, hexes: bool) -> int:
    """Degrees clockwise from north. Hexes turn the diagonals a little towards east and west."""
    if hexes and heading in HexGrid.headings:
        return HexGrid.headings.index(heading) * 60
    return Grid.headings.index(heading) * 45


def size_of(grid: Grid) -> Point:
    if isinstance(grid, HexGrid):
        lowered = 0.5 if grid.width > 1 else 0
        return grid.width * _HEX_PITCH + _HEX_SIDE / 2, (grid.height + lowered) * _HEX_HEIGHT
    return grid.width * SQUARE, grid.height * SQUARE


def centre(grid: Grid, cell: Cell) -> Point:
    column, row = cell
    if isinstance(grid, HexGrid):
        return _HEX_SIDE + (column - 1) * _HEX_PITCH, (row - column % 2 / 2) * _HEX_HEIGHT
    return (column - 0.5) * SQUARE, (row - 0.5) * SQUARE


def tile(grid: Grid, at: Point, style: str, inset: float = 0, inner: str = "") -> str:
    """An element in the shape of a cell, round a point."""
    x, y = at
    if isinstance(grid, HexGrid):
        tag, shape = "path", f'd="{_hexagon(x, y, inset)}" stroke-linejoin="round"'
    else:
        tag, half = "rect", SQUARE / 2 - inset
        shape = f'x="{x - half:g}" y="{y - half:g}" width="{2 * half:g}" height="{2 * half:g}"'
    return f"<{tag} {style} {shape}" + (f">{inner}</{tag}>" if inner else "/>")


def _hexagon(x: float, y: float, inset: float = 0) -> str:
    half = _HEX_HEIGHT / 2 - inset
    side = round(_HEX_SIDE * half / (_HEX_HEIGHT / 2), 1)
    slope = f"{side / 2:g} {half:g}"
    return f"M{x - side:g} {y:g}l{side / 2:g} {-half:g}h{side:g}l{slope}l-{slope}h-{side:g}z"


def whole(grid: Grid, style: str) -> str:
    """An element in the shape of the whole board."""
    if not isinstance(grid, HexGrid):
        return box(0, 0, *size_of(grid), style, 2)
    # The corners of each hex on the rim, clockwise from the north-west of A1.
    side, half = _HEX_SIDE, _HEX_HEIGHT / 2
    rim = [
        (grid.row(1), [(-side / 2, -half), (side / 2, -half)]),
        (grid.cells[grid.width - 1 :: grid.width], [(side, 0), (side / 2, half)]),
        (grid.row(grid.height)[::-1], [(side / 2, half), (-side / 2, half)]),
        (grid.cells[:: grid.width][::-1], [(-side, 0), (-side / 2, -half)]),
    ]
    corners = (
        f"{x + across:g} {y + down:g}"
        for cells, outer in rim
        for x, y in (centre(grid, cell) for cell in cells)
        for across, down in outer
    )
    return f'<path d="M{"L".join(corners)}z" stroke-linejoin="round" {style}/>'


def ruling(grid: Grid) -> str:
    width, height = size_of(grid)
    if isinstance(grid, HexGrid):
        lines = [_hexagon(*centre(grid, cell)) for cell in grid.cells]
    else:
        lines = [f"M{n * SQUARE} 0v{height}" for n in range(1, grid.width)]
        lines += [f"M0 {n * SQUARE}h{width}" for n in range(1, grid.height)]
    return f'<path d="{"".join(lines)}" fill="none" stroke="{RULING}"/>'


def coordinates(grid: Grid) -> str:
    """Each axis is a group with a clear strip behind it, so that a page can keep it in sight."""
    width, height = size_of(grid)
    letters = (
        label(centre(grid, cell)[0], -11, cell.letter, 12, FAINT, "middle") for cell in grid.row(1)
    )
    numbers = (
        label(-7, centre(grid, cell)[1], str(cell.row), 12, FAINT, "end")
        for cell in grid.cells[:: grid.width]
    )
    down = box(-LEFT - 1, -2, LEFT - 1, height + 4, 'fill="none"')
    across = box(-LEFT - 1, -TOP - 1, LEFT + width + 3, TOP - 1, 'fill="none"')
    return (
        f'<g data-axis="rows">{down}{"".join(numbers)}</g>'
        f'<g data-axis="columns">{across}{"".join(letters)}</g>'
    )
