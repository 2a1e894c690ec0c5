"""Converts to JSON-ready data and back, with cattrs made strict."""

import types
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from referee.cards import Deck, Pile
from referee.dice import Die
from referee.errors import Illegal, PluginError, Unreadable
from referee.fleet import Fleet
from referee.frozen import FrozenMap, Log
from referee.grid import Cell, CellSet, Grid, Terrain
from referee.hidden import EVERYONE, NOBODY
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.rules.events import Event
from referee.rules.forms import Form
from referee.rules.parts import event_name
from referee.rules.ruling import Ruling
from referee.rules.view import AnyView, View
from referee.text import listing, shown, unknown
from referee.turns import TABLE

if TYPE_CHECKING:
    import cattrs

T = TypeVar("T")

_origin: Callable[[Any], Any] = get_origin


def to_data(thing: object) -> Any:
    """JSON-ready data for a view, event, action, ruling, report or record, or a list of them."""
    return _converter().unstructure(thing)


def from_data(data: object, kind: type[T]) -> T:
    """An object from its data. A wrong type or an unknown key is `Unreadable`, with its place."""
    import cattrs

    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as error:
        problems = cattrs.transform_error(error, format_exception=_problem)
    except Unreadable:
        raise
    except (TypeError, ValueError) as error:
        problems = [f"{_problem(error, kind)} @ $"]
    places = (problem.rpartition(" @ ") for problem in problems[:5])
    raise Unreadable("; ".join(f"at {place}: {cause}" for cause, _, place in places))


def _problem(error: BaseException, kind: Any) -> str:
    import cattrs

    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = [field.name for field in attrs.fields(error.cl)]
        return unknown("key", min(map(str, error.extra_fields)), known)
    return "this key is missing" if isinstance(error, KeyError) else str(error)


@cache
def _converter() -> "cattrs.Converter":
    # Imported here, since a program that only plays has no need of it.
    import cattrs

    converter = cattrs.Converter(forbid_extra_keys=True)
    _teach_writing(converter)
    _teach_reading(converter)
    return converter


def _is_a(*classes: type) -> Callable[[Any], bool]:
    return lambda kind: isinstance(kind, type) and issubclass(kind, classes)


def public_fields(kind: type) -> list[str]:
    """The fields of an attrs class that its data holds: those whose names are not private."""
    return [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]


def _teach_writing(converter: "cattrs.Converter") -> None:
    """Every value is written by the class that it really has, whatever its annotation says."""

    def data(value: object) -> Any:
        return converter.unstructure(value)

    def fields(thing: Any) -> dict[str, Any]:
        return {name: data(getattr(thing, name)) for name in public_fields(type(thing))}

    def key(value: object) -> str:
        return str(value.value if isinstance(value, Enum) else value)

    def unordered(items: Any) -> list[Any]:
        return sorted(map(data, items), key=repr)

    # A later line overrides an earlier one.
    writers: list[tuple[Any, Callable[[Any], Any]]] = [
        (attrs.has, fields),
        (_is_a(tuple, list, Log, CellSet, Fleet, Pile, range), lambda all: [data(x) for x in all]),
        (_is_a(set, frozenset), unordered),
        (_is_a(Mapping), lambda mapping: {key(k): data(v) for k, v in mapping.items()}),
        (_is_a(Enum), lambda member: data(member.value)),
        (_is_a(Cell, Die), str),
        (_is_a(Deck), lambda deck: list(deck.cards)),
        (_is_a(Terrain), lambda terrain: list(terrain.rows)),
        (_is_a(Grid), _grid),
        (_is_a(Event), lambda e: {"event": event_name(type(e)), **fields(e), "text": str(e)}),
        (_is_a(Action), lambda a: {"action": a.keyword(), **fields(a), "text": str(a)}),
        (_is_a(Form), lambda form: {**fields(form), "action": form.action.keyword()}),
        (_is_a(Ruling), lambda ruling: {"legal": ruling.legal, **fields(ruling)}),
        (_is_a(ChanceRequest), lambda r: {**fields(r), "possible": sorted(set(r.possible))}),
        (_is_a(View), lambda view: data(_view(view))),
        (_is_a(Illegal), lambda error: {"violations": data(error.violations)}),
        (_is_a(Unreadable), lambda error: {"message": error.message, "line": error.line}),
        (_is_a(PluginError), lambda e: {"plugin": e.plugin, "rule": e.rule, "message": e.message}),
    ]
    for fits, write in writers:
        converter.register_unstructure_hook_func(fits, write)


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


_JSON_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
    type(None): "null",
}


def _exactly(value: Any, wanted: type) -> Any:
    """cattrs would turn true into 1, 3.7 into 3 and "A1" into a list of letters."""
    if type(value) is not wanted:
        found = shown(value) if isinstance(value, str) else _JSON_NAMES.get(type(value), "that")
        if type(value) in (bool, int, float):
            found = str(value).lower()[:40]
        raise TypeError(f"expected {_JSON_NAMES[wanted]}, not {found}")
    return value


def _teach_reading(converter: "cattrs.Converter") -> None:
    from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
    from cattrs.gen import make_dict_structure_fn

    def guarded(wanted: type, hook: Callable[..., Any]) -> Callable[[Any, Any], Any]:
        return lambda value, kind: hook(_exactly(value, wanted), kind)

    def an_object(kind: Any) -> Callable[[Any, Any], Any]:
        attrs.resolve_types(kind)
        return guarded(dict, make_dict_structure_fn(kind, converter))

    def a_mapping(kind: Any) -> Callable[[Any, Any], Any]:
        plain: Any = types.GenericAlias(dict, get_args(kind))
        hook: Any = mapping_structure_factory(plain, converter)
        return guarded(dict, lambda value, _: FrozenMap(hook(value, plain)))

    def one_of(value: Any, kind: Any) -> Any:
        members = kind if _is_a(Enum)(kind) else get_args(kind)
        allowed = {getattr(member, "value", member): member for member in members}
        for plain, member in allowed.items():
            if type(plain) is type(value) and plain == value:
                return member
        raise ValueError(f"expected {listing(allowed, 'or')}, not {value!r:.60}")

    def either(value: Any, kind: Any) -> Any:
        parts = [part for part in get_args(kind) if part is not type(None)]
        if value is None and len(parts) < len(get_args(kind)):
            return None
        for part in parts[:-1]:
            try:
                return converter.structure(value, part)
            except Exception:
                continue
        return converter.structure(value, parts[-1])

    def a_cell(value: Any, _: Any) -> Cell:
        try:
            return Cell.parse(_exactly(value, str))
        except Unreadable as error:
            raise ValueError(error.message) from None

    for plain in (bool, int, str):
        converter.register_structure_hook(plain, _exactly)
    converter.register_structure_hook_factory(attrs.has, an_object)
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) is tuple and ... in get_args(kind),
        lambda kind: guarded(list, homogenous_tuple_structure_factory(kind, converter)),
    )
    converter.register_structure_hook_factory(lambda k: _origin(k) is FrozenMap, a_mapping)
    converter.register_structure_hook_func(
        lambda kind: _origin(kind) is Literal or _is_a(Enum)(kind), one_of
    )
    converter.register_structure_hook_func(
        lambda kind: _origin(kind) in (Union, types.UnionType), either
    )
    converter.register_structure_hook_func(_is_a(Cell), a_cell)
