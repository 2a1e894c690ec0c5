"""Forms that the core works out: from an action's fields, and narrowed by what the rules refuse."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from attrs import evolve

from referee.data import to_data
from referee.errors import Unreadable
from referee.grid import Cell, Heading
from referee.rulebook.filling import Way, every_filling, filled
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action, keywords_of, namings_of
from referee.rules.fields import annotations_of
from referee.rules.forms import Field, Form, list_or_forms
from referee.rules.view import AnyView
from referee.text import quote

# Past this, judging every way to fill a form would keep a player waiting.
_MOST_WAYS = 12_000
_FEW_CELLS = 4
_SMALL_NUMBERS = range(13)


def plain_offers(view: AnyView, action: type[Action]) -> Iterable[Action | Form]:
    """What can be told from an action's fields alone. Words to choose from are listed, if few."""
    if not annotations_of(action):
        return [action()]
    fields, namings = [], namings_of(action)
    values: dict[str, Iterable[object]] = {}
    for name, kind in annotations_of(action).items():
        cells = view.setup.grid.cells if view.setup.grid else ()
        if cells and kind in (Cell, tuple[Cell, ...]):
            fields.append(Field(name, "cells", cells, most=1 if kind is Cell else len(cells)))
        elif name in namings and (names := list(namings[name].listed(view.setup))):
            fields.append(Field(name, "words", map(quote, names)))
            values[name] = names
        elif cells and kind is Heading:
            fields.append(Field(name, "words", view.grid.headings))
            values[name] = view.grid.headings
        elif (keywords := keywords_of(kind)) is not None:
            fields.append(Field(name, "words", keywords))
            values[name] = keywords.values()
        else:
            fields.append(Field(name, "text", example="1" if kind is int else name))
    form = Form(action, action.words, (action.__doc__ or "").partition("\n")[0], tuple(fields))
    if len(values) < len(fields):
        return [form]
    return list_or_forms(_every(action, values), [form])


def _every(action: type[Action], values: Mapping[str, Iterable[object]]) -> Iterator[Action]:
    for way in product(*values.values()):
        # An action may refuse some combinations as it is made.
        with suppress(Unreadable):
            yield action(**dict(zip(values, way, strict=True)))


def guessable(form: Form, view: AnyView) -> Form:
    """A plain form as random play fills it: with few cells, small numbers, and names in sight."""
    kinds = annotations_of(form.action)

    def guesses(field: Field) -> Field:
        if field.kind != "text":
            return evolve(field, most=min(field.most, _FEW_CELLS))
        if kinds[field.name] is int:
            return Field(field.name, "words", _SMALL_NUMBERS)
        names = dict.fromkeys(
            [field.example, *view.seats, *_names_in(to_data([view.private, view.public]))]
        )
        return Field(field.name, "words", map(quote, names))

    return evolve(form, fields=tuple(map(guesses, form.fields)))


def _names_in(data: Any) -> Iterator[str]:
    if isinstance(data, dict) and isinstance(data.get("name"), str):
        yield data["name"]
    for inner in data.values() if isinstance(data, dict) else data if type(data) is list else ():
        yield from _names_in(inner)


def narrowed(book: Rulebook, view: AnyView, form: Form) -> Form | None:
    """The form without the values that no legal action has, or None if it has no legal action."""
    # Several picks may depend on their order, or repeat, which makes the ways too many.
    is_simple = all(field.most <= 1 or field.kind in ("line", "number") for field in form.fields)
    fillings = every_filling(form, view.setup.grid, _MOST_WAYS) if is_simple else None
    if fillings is None:
        return _without_forbidden_cells(book, view, form)
    used: list[set[str]] = [set() for _ in form.fields]
    possible = False
    for way in fillings:
        proves_more = not possible or not all(map(set.issuperset, used, way))
        if proves_more and _broken_rules(book, view, form, way) == []:
            possible = True
            for values, more in zip(used, way, strict=True):
                values.update(more)
    return evolve(form, fields=tuple(map(_cut_down, form.fields, used))) if possible else None


def _cut_down(field: Field, used: set[str]) -> Field:
    if field.kind == "number":
        return evolve(field, least=min(map(int, used)), most=max(map(int, used)))
    return evolve(field, options=[option for option in field.options if option in used])


def _broken_rules(
    book: Rulebook, view: AnyView, form: Form, ways: tuple[Way, ...]
) -> list[str] | None:
    """The rules that one filling breaks, or None if it cannot be read."""
    try:
        action = book.language.action(view.seat, filled(form, ways))
    except Unreadable:
        return None
    return [each.rule for each in book.objections(view, action) if not each.warns]


def _without_forbidden_cells(book: Rulebook, view: AnyView, form: Form) -> Form:
    """For a choice of several cells, whose ways are too many to try.

    Each cell is tried in three ways: alone, with cells that are allowed alone, and with its nearest
    neighbours. It is dropped if a foreign rule refuses all three, yet allows some other cell alone.
    """
    field, active, grid = form.fields[0], book.active, view.setup.grid
    if len(form.fields) > 1 or field.kind != "cells" or grid is None:
        return form
    offered = set(field.options)
    cells = {name: cell for cell in grid.cells if (name := str(cell)) in offered}
    if len(cells) > _MOST_WAYS // 4:
        return form

    def passes(*names: str) -> bool:
        broken = _broken_rules(book, view, form, (names,)) or ()
        return not any(active.is_foreign(active.plugins.get(rule, "referee")) for rule in broken)

    fine, company = [name for name in cells if passes(name)], max(1, field.least - 1)

    def passes_in_company(name: str) -> bool:
        nearest = sorted(cells, key=lambda other: cells[name].distance(cells[other]))
        return passes(name, *fine[:company]) or passes(*nearest[: company + 1])

    kept = {*fine, *(name for name in cells.keys() - fine if not fine or passes_in_company(name))}
    return evolve(form, fields=(_cut_down(field, kept),))
