"""Fills the blanks of a form: in every way, or in one at random. `judge` has the last word."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product, takewhile
from math import prod
from random import Random

from referee.dice import pick, sample
from referee.grid import Grid, Heading
from referee.rules.forms import Field, Form

_ONWARD = Heading.E, Heading.S, Heading.SE, Heading.NE

Way = tuple[str, ...]
"""The values that one field is given."""


def filled(form: Form, ways: tuple[Way, ...]) -> str:
    return form.fill(**{field.name: way for field, way in zip(form.fields, ways, strict=True)})


def every_filling(form: Form, grid: Grid | None, most: int) -> Iterator[tuple[Way, ...]] | None:
    """A way for each field, in all combinations, unless there are more than `most` or no end."""
    if any(field.kind == "text" for field in form.fields):
        return None
    ways = [list(islice(_ways(field, grid), most + 1)) for field in form.fields]
    return product(*ways) if prod(map(len, ways)) <= most else None


def random_filling(form: Form, grid: Grid | None, rng: Random) -> tuple[Way, ...]:
    return tuple(_random_way(field, grid, rng) for field in form.fields)


def _ways(field: Field, grid: Grid | None) -> Iterator[Way]:
    sizes = range(field.least, field.most + 1)
    if field.kind == "number":
        return ((str(size),) for size in sizes)
    if field.kind == "line" and field.most > 1 and grid is not None:
        return _lines(field, grid, field.options)
    sizes = sizes[: len(field.options) + 1]
    return (way for size in sizes for way in combinations(field.options, size))


def _random_way(field: Field, grid: Grid | None, rng: Random) -> Way:
    size = pick(rng, range(field.least, field.most + 1))
    if field.kind in ("number", "text"):
        return (str(size) if field.kind == "number" else field.example,)
    if field.kind == "line" and grid is not None:
        return pick(rng, list(_lines(field, grid, sample(rng, field.options, 1))) or [()])
    return tuple(sample(rng, field.options, size))


def _lines(field: Field, grid: Grid, starts: Iterable[str]) -> Iterator[Way]:
    offered, cells = set(field.options), grid.by_name
    headings = [way for way in _ONWARD if way in grid.headings]
    for start, heading in product(filter(None, map(cells.get, starts)), headings):
        ahead = map(str, (start, *grid.ray(start, heading))[: field.most])
        line = tuple(takewhile(offered.__contains__, ahead))
        yield from (line[:size] for size in range(max(1, field.least), len(line) + 1))
