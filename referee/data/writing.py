"""From objects to JSON-ready data."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, get_args

import attrs

from referee.cards import Deck, Pile
from referee.dice import Die
from referee.errors import Illegal, PluginError, Unreadable
from referee.fleet import Fleet
from referee.frozen import Log
from referee.grid import Cell, CellSet, Grid, Terrain
from referee.hidden import EVERYONE, NOBODY
from referee.rulebook.active import event_name
from referee.rulebook.ruling import Ruling
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.rules.events import Event
from referee.rules.forms import Form
from referee.rules.view import AnyView, View
from referee.turns import TABLE

if TYPE_CHECKING:
    import cattrs


def to_data(thing: object) -> Any:
    """JSON-ready data for a view, event, action, ruling, report or record, or a list of them."""
    return _converter().unstructure(thing)


def is_a(*classes: type) -> Callable[[Any], bool]:
    return lambda kind: isinstance(kind, type) and issubclass(kind, classes)


@lru_cache(maxsize=512)
def keys_of(kind: type) -> "tuple[tuple[str, attrs.Attribute[Any]], ...]":
    """The fields of an attrs class that are not private, each after its key in the data.

    A field that is called like one of an action's or an event's own keys gets an underscore.
    """
    tag = "action" if issubclass(kind, Action) else "event" if issubclass(kind, Event) else None
    return tuple(
        (f"{field.name}_" if tag and field.name in (tag, "text") else field.name, field)
        for field in attrs.fields(kind)
        if not field.name.startswith("_")
    )


@cache
def _converter() -> "cattrs.Converter":
    """Every value is written by the class that it really has, whatever its annotation says."""
    # Imported here, since a program that only plays has no need of it.
    import cattrs

    from referee.scene import Panel

    converter = cattrs.Converter()

    def data(value: object) -> Any:
        return converter.unstructure(value)

    def fields(thing: object) -> dict[str, Any]:
        kind: type = type(thing)
        return {key: data(getattr(thing, field.name)) for key, field in keys_of(kind)}

    def key(value: object) -> str:
        return str(value.value if isinstance(value, Enum) else value)

    def unordered(items: Any) -> list[Any]:
        return sorted(map(data, items), key=repr)

    # A later line overrides an earlier one.
    writers: list[tuple[Any, Callable[[Any], Any]]] = [
        (attrs.has, fields),
        (is_a(tuple, list, Log, CellSet, Fleet, Pile, range), lambda all: [data(x) for x in all]),
        (is_a(set, frozenset), unordered),
        (is_a(Mapping), lambda mapping: {key(k): data(v) for k, v in mapping.items()}),
        (is_a(Enum), lambda member: data(member.value)),
        (is_a(Cell, Die), str),
        (is_a(Deck), lambda deck: list(deck.cards)),
        (is_a(Terrain), lambda terrain: list(terrain.rows)),
        (is_a(Grid), _grid),
        (is_a(Event), lambda e: {"event": event_name(type(e)), **fields(e), "text": str(e)}),
        (is_a(Action), lambda a: {"action": a.keyword(), **fields(a), "text": str(a)}),
        (is_a(*get_args(Panel)), lambda p: {"panel": type(p).__name__.lower(), **fields(p)}),
        (is_a(Form), lambda form: {**fields(form), "action": form.action.keyword()}),
        (is_a(Ruling), lambda ruling: {"legal": ruling.legal, **fields(ruling)}),
        (is_a(ChanceRequest), lambda r: {**fields(r), "possible": sorted(set(r.possible))}),
        (is_a(View), lambda view: data(_view(view))),
        (is_a(Illegal), lambda error: {"violations": data(error.violations)}),
        (is_a(Unreadable), lambda error: {"message": error.message, "line": error.line}),
        (is_a(PluginError), lambda e: {"plugin": e.plugin, "rule": e.rule, "message": e.message}),
    ]
    for fits, write in writers:
        converter.register_unstructure_hook_func(fits, write)
    return converter


def _grid(grid: Grid) -> dict[str, Any]:
    columns = [cell.letter for cell in grid.cells[: grid.width]]
    return {"width": grid.width, "height": grid.height, "columns": columns}


def _view(view: AnyView) -> dict[str, Any]:
    setup = view.setup
    data = {
        "game": setup.game,
        "seat": view.seat,
        "seats": setup.seats,
        "sides": setup.sides,
        "house_rules": setup.house_rules,
        "options": setup.options,
        "settings": setup.settings,
        "turn": view.turn,
        "public": view.public,
        "private": view.private,
        "notes": {**view._notes.get(EVERYONE, {}), **view._notes.get(view.seat, {})},
        "outcome": view.outcome,
    }
    if view.seat == TABLE:
        data["hidden"] = {
            "private": view._privates,
            "secret": view.secret,
            "private_notes": {seat: view._notes.get(seat, {}) for seat in setup.seats},
            "secret_notes": view._notes.get(NOBODY, {}),
        }
    return data
