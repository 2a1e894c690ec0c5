"""Small changes to an action, made from its typed fields. The rulebook says what each breaks."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from random import Random
from typing import Any

import attrs

from referee.dice import pick
from referee.errors import crashes
from referee.grid import Cell, Grid, Heading
from referee.rules.actions import Action, keywords_of
from referee.rules.fields import annotations_of

Cells = tuple[Cell, ...]
Slip = tuple[str, Callable[[], Any]]
"""What is changed, and a function that makes the changed value."""

_EDGES = {"left": (0, -1), "top": (1, -1), "right": (0, 1), "bottom": (1, 1)}
_NEAR = {
    "on": [(0, 0)],
    "beside": [(0, 1), (1, 0), (0, -1), (-1, 0)],
    "at a corner of": [(1, 1), (1, -1), (-1, 1), (-1, -1)],
}


def leaves(value: Any) -> Iterator[Any]:
    """The cells, names and numbers that an action holds, in the order of its fields."""
    if attrs.has(type(value)):
        value = tuple(getattr(value, field.name) for field in attrs.fields(type(value)))
    if type(value) is tuple:
        for item in value:
            yield from leaves(item)
    else:
        yield value


def cells_of(action: Action) -> list[Cell]:
    return [leaf for leaf in leaves(action) if isinstance(leaf, Cell)]


def shifted_onto(action: Action, cell: Cell) -> Action | None:
    """The action with all its cells moved together, so that the first is on `cell`."""
    if not (cells := cells_of(action)):
        return None
    across, down = cell.column - cells[0].column, cell.row - cells[0].row

    def shifted(value: Any) -> Any:
        if isinstance(value, Cell):
            return _shifted((value,), across, down)[0]
        if attrs.has(type(value)):
            own = (field for field in attrs.fields(type(value)) if field.init)
            return attrs.evolve(value, **{f.alias: shifted(getattr(value, f.name)) for f in own})
        return tuple(map(shifted, value)) if type(value) is tuple else value

    return shifted(action)  # type: ignore[no-any-return]


def made(make: Callable[[], Action | None]) -> Action | None:
    """The changed action, unless its class will not hold such values."""
    try:
        return make()
    except crashes():
        return None


@attrs.frozen
class Slips:
    """Changes that lead to the edges of the `grid`, to certain `cells`, and to other `names`."""

    rng: Random
    grid: Grid | None
    cells: Sequence[Cell]
    names: Sequence[str]

    def of(self, value: Any, hint: Any = None) -> Iterator[Slip]:
        if isinstance(value, Cell):
            for name, make in self._moved((value,)):
                yield name, partial(_only, make)
        elif attrs.has(type(value)):
            hints = annotations_of(type(value))
            for field in (field for field in attrs.fields(type(value)) if field.init):
                for name, make in self.of(getattr(value, field.name), hints.get(field.name)):
                    yield f"{field.name}: {name}", partial(_with_field, value, field.alias, make)
        elif type(value) is tuple and value:
            yield from self._of_several(value)
        elif words := keywords_of(type(value) if isinstance(value, Enum) else hint):
            yield "another", partial(pick, self.rng, list(words.values()))
        elif isinstance(value, bool):
            yield "the opposite", lambda: not value
        elif isinstance(value, int):
            for step in (-value, -2, -1, 1, 2, 3, 10, 100):
                yield "zero" if step == -value else f"{step:+}", partial(sum, (value, step))
        elif isinstance(value, str) and self.names:
            yield "another name", partial(pick, self.rng, self.names)

    def _of_several(self, items: tuple[Any, ...]) -> Iterator[Slip]:
        yield "one fewer", lambda: items[:-1]
        yield "one twice", lambda: (*items[:-1], items[0]) if items[1:] else items * 2
        if all(isinstance(item, Cell) for item in items):
            yield from self._moved(items)
            yield from self._reshaped(items)
            if len(items) == 1:
                return
        place = pick(self.rng, range(len(items)))
        for name, make in self.of(items[place]):
            yield f"one {name}", partial(_with_item, items, place, make)

    def _moved(self, cells: Cells) -> Iterator[Slip]:
        if self.grid:
            yield "anywhere", partial(self._onto, cells, self.grid.cells, "on")
            for edge in _EDGES:
                for depth in (1, 2):
                    yield f"{depth} past the {edge}", partial(self._past, cells, edge, depth)
        yield "a step away", partial(self._onto, cells, cells, "beside")
        for how in _NEAR if self.cells else ():
            yield f"{how} a known cell", partial(self._onto, cells, self.cells, how)

    def _reshaped(self, cells: Cells) -> Iterator[Slip]:
        first, last = cells[0], cells[-1]
        way = first.heading_to(last) or pick(self.rng, (Heading.E, Heading.S))
        yield "one more", lambda: (*cells, last.step(way))
        if len(cells) > 1:
            yield "a gap", lambda: (*cells[:-1], last.step(way))
            yield "a bend", lambda: (*cells[:-1], *_shifted(cells[-2:-1], way.down, way.across))
            for heading in (Heading.E, Heading.S, Heading.SE, Heading.NE):
                yield f"turned {heading}", partial(_line, first, heading, len(cells))

    def _past(self, cells: Cells, edge: str, depth: int) -> Cells:
        assert self.grid
        axis, sign = _EDGES[edge]
        along, size = [cell[axis] for cell in cells], (self.grid.width, self.grid.height)[axis]
        shift = size + depth - max(along) if sign > 0 else 1 - depth - min(along)
        return _shifted(cells, *((0, shift) if axis else (shift, 0)))

    def _onto(self, cells: Cells, targets: Sequence[Cell], how: str) -> Cells:
        own, target = pick(self.rng, cells), pick(self.rng, targets)
        across, down = pick(self.rng, _NEAR[how])
        return _shifted(cells, target.column + across - own.column, target.row + down - own.row)


def _shifted(cells: Cells, across: int, down: int) -> Cells:
    return tuple(type(cell)(cell.column + across, cell.row + down) for cell in cells)


def _line(first: Cell, heading: Heading, length: int) -> Cells:
    return tuple(first.step(heading, steps) for steps in range(length))


def _only(make: Callable[[], Cells]) -> Cell:
    return make()[0]


def _with_field(value: Any, name: str, make: Callable[[], Any]) -> Any:
    return attrs.evolve(value, **{name: make()})


def _with_item(items: tuple[Any, ...], place: int, make: Callable[[], Any]) -> tuple[Any, ...]:
    return (*items[:place], make(), *items[place + 1 :])
