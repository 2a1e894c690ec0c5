"""A board as text. Colour adds nothing that the characters and the key do not say."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from attrs import frozen

from referee.drawing.landmarks import landmarks
from referee.drawing.spans import Line, Span, flowed, length, plain, style_of, wrapped
from referee.grid import Cell, Heading, HexGrid
from referee.scene import Board, Hull, Mark

ARROWS = dict(zip(Heading, "↑↗→↘↓↙←↖", strict=True))

_GROUND = {"sand": ":", "green": "#", "grey": "%", "blue": "~", "red": "=", "gold": "+"}


@frozen
class Strip:
    """Where some `columns` of a board are drawn: under their `letters`, on the line `top`."""

    board: Board
    columns: range
    letters: str
    top: int

    def line_of(self, cell: Cell) -> int:
        if isinstance(self.board.grid, HexGrid):
            return self.top + 2 * cell.row + 1 - cell.column % 2
        return self.top + cell.row


def board_lines(board: Board, room: int) -> tuple[list[Line], list[Strip]]:
    """A board that is too wide is drawn in several strips, one under another."""
    grid, letters = board.grid, _letters(board.hulls)
    marks = [mark for mark in board.marks if mark.cell in grid]
    shown: dict[Cell, Span] = {m.cell: _symbol(m) for m in marks if m.shape == "ground"}
    for hull in board.hulls:
        symbol = letters[_kind(hull)], f"bold reverse {style_of(hull.colour)}"
        shown |= dict.fromkeys(hull.cells, symbol)
    shown |= {mark.cell: _symbol(mark) for mark in marks if mark.shape != "ground"}
    widest = max(2, *(length(text) for text, _ in shown.values()), 0)
    size, margin, hexes = widest + 1, len(str(grid.height)), isinstance(grid, HexGrid)
    across = max(1, (room - margin - hexes) // size)
    lines: list[Line] = []
    strips = []
    for first in range(1, grid.width + 1, across):
        columns = range(first, min(grid.width + 1, first + across))
        heads = "".join(plain(grid.cell(column, 1).letter).rjust(size) for column in columns)
        lines += [[]] * (first > 1) + [[(" " * margin + heads, "dim")]]
        strips.append(Strip(board, columns, " " * margin + heads, len(lines) - 1))
        for number, line in (_hexes if hexes else _squares)(shown, columns, grid.height, widest):
            lines.append([(number.rjust(margin), "dim"), *line])
    room = min(room, max(36, margin + size * grid.width))
    key = _key(board, letters, marks)
    return lines + flowed(key, room, "  ") + list(_roll_call(marks, room)), strips


def _squares(
    shown: dict[Cell, Span], columns: range, height: int, width: int
) -> Iterator[tuple[str, Line]]:
    """Each row's number, and its line."""
    for row in range(1, height + 1):
        line: Line = []
        for column in columns:
            line += _padded(shown.get(Cell(column, row), (".", "dim")), width + 1)
        yield str(row), line


def _hexes(
    shown: dict[Cell, Span], columns: range, height: int, width: int
) -> Iterator[tuple[str, Line]]:
    """The same, with two lines to a hex: what lies on it, and its foot. Even columns lag by one."""
    for place in range(2 * height + 2):
        line: Line = []
        edge = " "
        for column in columns:
            row, is_foot = divmod(place + column % 2, 2)
            if 1 <= row <= height:
                left, right = "\\/" if is_foot else "/\\"
                inside = ("_" * width, "dim") if is_foot else shown.get(Cell(column, row), ("", ""))
            else:
                left, right, inside = edge, " ", ("_" * width * (row == 0 and is_foot), "dim")
            line += [(left, "dim"), *_padded(inside, width)]
            edge = right
        yield (
            str(place // 2 + 1) if place % 2 and place < 2 * height else "",
            [*line, (edge, "dim")],
        )


def _padded(span: Span, width: int) -> Line:
    return [(" " * (width - length(span[0])), ""), span]


def _symbol(mark: Mark) -> Span:
    text, style = plain(mark.text), style_of(mark.colour) + " underline" * mark.latest
    if mark.shape == "ground":
        return text or _GROUND.get(mark.colour, "_") * 2, style
    if mark.shape == "cross":
        return f"X{text}", f"bold {style}"
    if mark.shape == "counter":
        return (text or "@") + (ARROWS[mark.heading] if mark.heading else ""), f"bold {style}"
    return text or ("o" if mark.shape == "dot" else "O"), style


def _kind(hull: Hull) -> str:
    return plain(hull.name).rstrip("0123456789 -") or plain(hull.name)


def _letters(hulls: Iterable[Hull]) -> dict[str, str]:
    """A different letter for each kind of ship, from its name if possible. X and O are taken."""
    letters: dict[str, str] = {}
    for kind in sorted({_kind(hull) for hull in hulls}):
        taken = {"X", "O", *letters.values()}
        free = (c for c in kind.upper() + ascii_uppercase if c.isalpha() and c not in taken)
        letters[kind] = next(free, "#")
    return letters


def _key(board: Board, letters: dict[str, str], marks: list[Mark]) -> list[Line]:
    hulls, explained = board.hulls, landmarks(marks, board.legend)
    entries = {(letters[_kind(hull)], style_of(hull.colour)): _kind(hull) for hull in hulls}
    entries |= {("X", style_of(mark.colour)): "hit" for mark in marks if mark.shape == "cross"}
    key = [*entries.items(), *dict.fromkeys((_symbol(m), m.hint) for m in explained)]
    return [[symbol, (f" {plain(meaning)}", "dim")] for symbol, meaning in key]


def _roll_call(marks: Iterable[Mark], room: int) -> Iterator[Line]:
    """Whose each counter is, since on the board only its colour tells."""
    for mark in marks:
        if mark.shape == "counter":
            said = f"{mark.cell} {mark.colour} {_symbol(mark)[0]}: {mark.hint}".removesuffix(": ")
            yield from wrapped(said, room, style_of(mark.colour), "  ")
