"""What a click can mean: the boards of a scene, their cells by name, and the pieces on them."""

from referee import Unreadable
from referee.scene import Board


class Chart:
    def __init__(self, scene, view_data, side):
        boards = [panel for column in scene.columns for panel in column if isinstance(panel, Board)]
        active = [board for board in boards if board.active]
        usual = active or [board for board in boards if board.owner == side] or boards
        # A board is known by its owner, which is "" where all share one.
        self.owners = [board.owner for board in boards]
        self.usual = [board.owner for board in usual]
        self.grid = usual[0].grid if usual else None
        self.cells = {str(cell): cell for cell in self.grid.cells} if self.grid else {}
        self.names = {cell: name for name, cell in self.cells.items()}
        self.pieces = dict(self.pieces_in(view_data))

    def pieces_in(self, data):
        """A piece is whatever the view keeps under a name and gives a `cell`."""
        for name, inner in data.items():
            if isinstance(inner, dict):
                if cell := self.cells.get(str(inner.get("cell"))):
                    yield name, cell
                yield from self.pieces_in(inner)

    def piece_on(self, cell):
        for name, place in self.pieces.items():
            if place == cell:
                return name
        raise Unreadable("there is no piece on {cells}", code="no-piece", cells=[cell])

    def line(self, start, end):
        """Every cell from one to the other, or none if they are not in a line."""
        is_straight = self.grid.heading_to(start, end)
        return [start, *self.grid.between(start, end), end] if is_straight else []

    def heading(self, start, end):
        if start != end and not self.line(start, end):
            raise Unreadable("no straight line joins {cells}", code="no-line", cells=[start, end])
        return self.grid.heading_to(start, end)
