"""A seat's choices as offers: things to pick and then finish by clicking cells.

Both kinds of offer tell which cells may come next, and spell an action from any cells at all.
Neither decides what is legal. That is left to the referee.
"""

from collections import defaultdict

from attrs import asdict, evolve

from referee import Unreadable
from referee.grid import Cell, Heading


class Chart:
    """What clicks can mean: the cells of the board by name, and the pieces on them."""

    def __init__(self, grid, view_data):
        self.cells = {str(cell): cell for cell in grid.cells} if grid else {}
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


def offers_in(choices, chart, is_legal):
    """The offers by their labels, and the listed actions that need no board."""
    named = {
        action: cells_named(action, chart) if chart.cells else {} for action in choices.actions
    }
    clicked = {(type(action), name) for action in named for name in named[action]}
    groups = defaultdict(dict)
    for action in filter(named.get, named):
        words = [
            str(value)
            for name, value in asdict(action, recurse=False).items()
            if (type(action), name) not in clicked and not isinstance(value, Heading | None)
        ]
        groups[" ".join([action.keyword(), *words, "…"])][action] = named[action]
    offers = {label: Listed(group) for label, group in groups.items()}
    for form in choices.forms:
        whole = form.fill(**{field.name: "…" for field in form.fields})
        short = "".join(whole.partition("…")[:2])
        offers[form.template if short in offers else short] = Blanks(form, chart, is_legal)
    return offers, [action for action in named if not named[action]]


def cells_named(action, chart):
    """For each field of an action that clicks can set, the cells that stand for its value."""
    named, piece, heading = {}, None, None
    for name, value in asdict(action, recurse=False).items():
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
            end = piece.step(heading, value)
            named[name] = [end] if value and end in chart.names else []
    return named


class Listed:
    """Listed actions that differ only in their cells and headings, such as all of `move …`."""

    fields = ()

    def __init__(self, named):
        self.paths = {
            action: [cell for cells in fields.values() for cell in cells]
            for action, fields in named.items()
        }
        # Clicks that spell no listed action are written into this one.
        self.model = max(self.paths, key=lambda action: len(self.paths[action]))
        self.clicked, self.size = named[self.model], len(self.paths[self.model])
        self.prompt = (self.model.__doc__ or "").partition("\n")[0]

    def after(self, cells):
        """The cells that may legally be clicked next."""
        n = len(cells)
        return {path[n] for path in self.paths.values() if len(path) > n and path[:n] == cells}

    def click(self, cells, cell):
        """The selection after a click. It goes on, changes its end, or starts again."""
        for kept in cells, cells[:-1], []:
            if cell in self.after(kept):
                return [*kept, cell]
        return [*cells, cell] if len(cells) < self.size else [cell]

    def exactly(self, cells):
        return [action for action, path in self.paths.items() if path == cells]

    def spell(self, cells, chart, values=()):
        """The model action on these cells. The last one stands in for any that are missing."""
        rest, changes = iter(cells + cells[-1:] * self.size), {}
        for name in self.clicked:
            value = getattr(self.model, name)
            if isinstance(value, Cell):
                changes[name] = next(rest)
            elif isinstance(value, tuple):
                changes[name] = tuple(next(rest) for _ in value)
            elif isinstance(value, Heading):
                changes[name] = heading_between(cells[0], cells[-1]) or value
            elif isinstance(value, int):
                changes[name] = cells[0].distance(cells[-1])
            elif self.clicked[name]:
                changes[name] = chart.piece_on(next(rest))
        return evolve(self.model, **changes)


def line_between(start, end):
    """Every cell from one to the other, or none if they are not in a line."""
    heading = start.heading_to(end)
    return [start.step(heading, n) for n in range(start.distance(end) + 1)] if heading else []


def heading_between(start, end):
    if start != end and not line_between(start, end):
        raise Unreadable("no straight line joins {cells}", code="no-line", cells=[start, end])
    return start.heading_to(end)


class Blanks:
    """A form. Clicks fill its fields of cells in order, and the page asks for the rest."""

    def __init__(self, form, chart, is_legal):
        self.form, self.prompt, self.is_legal = form, form.prompt, is_legal
        self.cells = chart.cells
        self.clicked = [f for f in form.fields if self.cells and f.kind in ("cells", "line")]
        self.fields = [field for field in form.fields if field not in self.clicked]
        # The field that each click goes to. A line takes only its two ends.
        self.slots = [
            field
            for field in self.clicked
            for _ in range(min(field.most, 2) if field.kind == "line" else field.most)
        ]
        self.size = len(self.slots)

    def shares(self, cells):
        """The cells that each field gets. Any too many go to the last."""
        shares = {field.name: [] for field in self.clicked}
        for n, cell in enumerate(cells):
            shares[self.slots[min(n, self.size - 1)].name].append(cell)
        for field in self.clicked:
            if field.kind == "line" and len(ends := shares[field.name]) == 2:
                shares[field.name] = line_between(*ends) or ends
        return shares

    def after(self, cells):
        """The cells that may legally be clicked next."""
        if len(cells) >= self.size:
            return set()
        field = self.slots[len(cells)]
        free = {self.cells[name] for name in field.options} - set(cells)
        if field.kind != "line" or not self.shares(cells)[field.name]:
            return free
        ends = {end for end in free if field.least <= cells[-1].distance(end) + 1 <= field.most}
        if len(self.form.fields) > 1:
            return ends
        return {end for end in ends if self.is_legal(self.spell([*cells, end], None))}

    def click(self, cells, cell):
        """The selection after a click. A set of cells only grows, and a line can be stretched."""
        last = self.slots[-1]
        if len(cells) < self.size or (last.kind == "cells" and last.most > 1):
            return [*cells, cell]
        if last.kind == "line" and last.most > 1:
            line = line_between(cells[-2], cell)
            if cell in self.after(cells[:-1]) or (cells[-1] in line and len(line) <= last.most):
                return [*cells[:-1], cell]
        return [cell]

    def spell(self, cells, chart, values=()):
        """The form's text. It raises `Unreadable` while a field without a default is empty."""
        given = dict(values) | self.shares(cells)
        optional = {f.name: f.default or "" for f in self.form.fields if f.options and not f.least}
        return self.form.fill(**optional | {name: v for name, v in given.items() if any(v)})
