"""An offer of listed actions that differ in what is clicked, such as all of `move …`."""

from attrs import asdict, evolve

from referee import Unreadable, to_data
from referee.grid import Cell, Heading


def cells_named(action, chart):
    """For each field of an action that clicks can set, the cells that stand for its value."""
    named, piece, heading = {}, None, None
    for name, value in asdict(action, recurse=False).items() if chart.cells else ():
        if isinstance(value, Cell):
            named[name] = [value]
        elif isinstance(value, tuple) and value and all(isinstance(v, Cell) for v in value):
            named[name] = list(value)
        elif isinstance(value, str) and value in chart.pieces:
            named[name] = [piece := chart.pieces[value]]
        # After a piece, a heading and then a number are a course, which ends on a cell.
        elif piece and isinstance(value, Heading):
            named[name], heading = [], value
        elif heading and isinstance(value, int):
            end = chart.grid.step(piece, heading, value)
            named[name] = [end] if value and end in chart.names else []
    return named


class Listed:
    fields = ()

    def __init__(self, label, owner, named, seat):
        self.label, self.owner, self.seat = label, owner, seat
        self.paths = {
            action: [cell for cells in fields.values() for cell in cells]
            for action, fields in named.items()
        }
        # Clicks that spell no listed action are written into this one.
        self.model = max(self.paths, key=lambda action: len(self.paths[action]))
        self.clicked, self.size = named[self.model], len(self.paths[self.model])
        self.kind, self.prompt = type(self.model), (self.model.__doc__ or "").partition("\n")[0]

    def after(self, cells):
        """The cells that may legally be clicked next."""
        n = len(cells)
        return {path[n] for path in self.paths.values() if len(path) > n and path[:n] == cells}

    def click(self, cells, cell):
        """The selection after a click. It goes back, goes on, changes its end, or starts again."""
        if cell in cells:
            return cells[: cells.index(cell)]
        for kept in cells, cells[:-1], []:
            if cell in self.after(kept):
                return [*kept, cell]
        return [*cells, cell] if len(cells) < self.size else [cell]

    def judge(self, cells, values):
        fitting = [action for action, path in self.paths.items() if path == cells]
        if not cells or self.after(cells) or len(fitting) > 1:
            # What no further click can say, such as a turn on the spot, gets a button.
            return {"finishes": [str(action) for action in fitting]}
        try:
            action = fitting[0] if fitting else self.spell(cells)
        except Unreadable as error:
            return {"violations": [to_data(error)]}
        ruling = self.seat.ruling(action)
        if fitting or len(cells) == self.size:
            return ruling | {"action": str(action)}
        # Later violations would be about the stand-in for the cell that is still to come.
        return {"violations": ruling["violations"][:1]}

    def spell(self, cells):
        """The model action on these cells. The last one stands in for any that are missing."""
        chart, rest, changes = self.seat.chart, iter(cells + cells[-1:] * self.size), {}
        for name in self.clicked:
            value = getattr(self.model, name)
            if isinstance(value, Cell):
                changes[name] = next(rest)
            elif isinstance(value, tuple):
                changes[name] = tuple(next(rest) for _ in value)
            elif isinstance(value, Heading):
                changes[name] = chart.heading(cells[0], cells[-1]) or value
            elif isinstance(value, int):
                changes[name] = chart.grid.distance(cells[0], cells[-1])
            elif self.clicked[name]:
                changes[name] = chart.piece_on(next(rest))
        return evolve(self.model, **changes)
