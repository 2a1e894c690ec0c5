"""The table of types, by which data is written, read and described in schemas."""

import math
import re
import sys
from collections import abc
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from referee.cards import Deck, Pile
from referee.dice import Die
from referee.errors import BadSetup, Illegal, PluginError, Unreadable, Violation
from referee.fleet import Fleet, Ship
from referee.frozen import Log
from referee.grid import Cell, CellSet, Grid, HexGrid, Terrain
from referee.hidden import EVERYONE, NOBODY
from referee.rulebook.ruling import Ruling
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.rules.events import Event, event_name
from referee.rules.forms import Form
from referee.rules.view import AnyView, View, notes_of
from referee.turns import TABLE, Outcome, Turn

WITH_TEXT = Action, Event
"""Their last key is `text`, with what `str()` gives."""

# What is written as it is. A float is not, since it may be infinite.
_PLAIN = frozenset((bool, int, str, NoneType))

Shape = Enum("Shape", "PLAIN UNION CHOICE CELL ARRAY MAPPING OBJECT")

VIEW: dict[str, Any] = {
    "game": str,
    "seat": str | None,
    "seats": list[str],
    "sides": dict[str, list[str]],
    "house_rules": list[str],
    "options": dict[str, Any],
    "settings": Any,
    "turn": Turn,
    "public": Any,
    "private": Any,
    "notes": dict[str, Any],
    "outcome": Outcome | None,
    "hidden?": dict[str, Any],
}
_RULING = {"legal": bool, "violations": list[Violation], "warnings": list[Violation]}
_REQUEST = {
    "kind": Literal["roll", "draw"],
    "what": str,
    "why": str,
    "seen_by": str | list[str],
    "possible": list[int | str],
    "seat": str,
}


@attrs.frozen(eq=False, repr=False)
class Kind:
    """The annotations that `fits` accepts, and the data that `write` makes of their values.

    The `shape` of that data decides its schema and how it is read. In place of a `Shape`, a type
    may give the annotation of its data, or one for each key, with `?` after an optional key. Such
    a type is only written, unless `read` makes its value from what that annotation holds.
    """

    fits: Callable[[Any], bool]
    shape: Any
    write: Callable[[Any], Any] | None = None
    read: Callable[[Any], Any] | None = None


def to_data(thing: object) -> Any:
    """JSON-ready data for a view, event, action, ruling, report or record, or a list of them.

    Infinity or NaN in what a plugin made is a `PluginError`.
    """
    return thing if type(thing) in _PLAIN else _WRITERS[type(thing)](thing)


class _NotJson(ValueError):
    """Raised for a number, until the object that holds it tells which plugin is to blame."""


class _Writers(dict[type, Callable[[Any], Any]]):
    """Every value is written by the class that it really has, whatever its annotation says."""

    def __missing__(self, cls: Any) -> Callable[[Any], Any]:
        # Each alphabet has its own class of cells, which must not be held on to.
        if issubclass(cls, Cell) and cls is not Cell:
            return str
        write = next((kind.write for kind in KINDS if kind.write and kind.fits(cls)), None)
        if write is None or issubclass(cls, str | bytes):
            write = _other_writer()
        elif write is _object:
            write = _object_writer(cls)
        if len(self) > 512:
            self.clear()
        self[cls] = write
        return write


_WRITERS = _Writers()


@cache
def _other_writer() -> Callable[[Any], Any]:
    """For what the table leaves to cattrs, such as a plugin's dataclass or a path."""
    # Imported here, since most programs have no need of it.
    import cattrs

    converter = cattrs.Converter()
    for kind in reversed(KINDS):
        if kind.write:
            converter.register_unstructure_hook_func(kind.fits, kind.write)
    return converter.unstructure


def kind_of(hint: Any) -> Kind:
    return next(kind for kind in KINDS if kind.fits(hint))


def shape_of(hint: Any) -> Any:
    return kind_of(hint).shape


def class_of(hint: Any) -> Any:
    return get_origin(hint) or hint


def is_a(*classes: type) -> Callable[[Any], bool]:
    return lambda hint: isinstance(class_of(hint), type) and issubclass(class_of(hint), classes)


def tag_of(cls: type) -> dict[str, str]:
    """The key that comes first and says which action, event or panel this is."""
    if issubclass(cls, Action):
        return {"action": cls.keyword()}
    if issubclass(cls, Event):
        return {"event": event_name(cls)}
    from referee.scene import Panel  # Pictures would slow every start.

    return {"panel": cls.__name__.lower()} if issubclass(cls, get_args(Panel)) else {}


def keys_of(cls: type) -> "dict[str, attrs.Attribute[Any]]":
    """The fields that are not private. One whose name is taken gets an underscore."""
    tag = tag_of(cls)
    taken = (*tag, "text") if issubclass(cls, WITH_TEXT) else ()
    return {
        f"{field.name}_" if field.name in taken else field.name: field
        for field in attrs.fields(cls)
        if not field.name.startswith("_")
    }


def _object(thing: object) -> dict[str, Any]:
    cls: type = type(thing)
    return _object_writer(cls)(thing)


@lru_cache(maxsize=512)
def _object_writer(cls: type) -> Callable[[Any], dict[str, Any]]:
    tag, keys, has_text = tag_of(cls), keys_of(cls).items(), issubclass(cls, WITH_TEXT)
    names = [(key, field.name) for key, field in keys]

    def write(thing: object) -> dict[str, Any]:
        data: dict[str, Any] = tag.copy()
        try:
            for key, name in names:
                value = getattr(thing, name)
                data[key] = value if type(value) in _PLAIN else _WRITERS[type(value)](value)
        except _NotJson as error:
            if (plugin := _plugin_of(cls)) == "referee":
                raise
            raise PluginError(plugin, str(error), f"{cls.__name__}.{name}") from None
        if has_text:
            data["text"] = str(thing)
        return data

    return write


def _plugin_of(cls: type) -> str:
    """The package that defines a class, or the file of a single-file plugin."""
    if cls.__module__.startswith("referee_plugin_"):
        return getattr(sys.modules.get(cls.__module__), "__file__", cls.__module__)
    return cls.__module__.partition(".")[0]


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise _NotJson(f"it holds {number}, which JSON cannot hold; use None or a number")
    return float(number)


def _attributes(*names: str) -> Callable[[Any], Any]:
    return lambda thing: {name: to_data(getattr(thing, name)) for name in names}


def _list(items: abc.Iterable[Any]) -> list[Any]:
    data = []
    for item in items:
        data.append(item if type(item) in _PLAIN else _WRITERS[type(item)](item))
    return data


def _mapping(mapping: abc.Mapping[Any, Any]) -> dict[str, Any]:
    return {
        key if type(key) is str else _key(key): value if type(value) in _PLAIN else to_data(value)
        for key, value in mapping.items()
    }


def _key(key: object) -> str:
    return str(key.value if isinstance(key, Enum) else key)


def _die(name: str) -> Die:
    if not re.fullmatch(r"d[1-9][0-9]{0,8}", name):
        raise Unreadable("expected a die such as d6, not {got:quoted}", code="bad-die", got=name)
    return Die(int(name[1:]))


def _grid(grid: Grid) -> dict[str, Any]:
    columns = [cell.letter for cell in grid.row(1)]
    hexes = {"hexes": True} if isinstance(grid, HexGrid) else {}
    return {"width": grid.width, "height": grid.height, "columns": columns, **hexes}


def _request(request: ChanceRequest) -> dict[str, Any]:
    return _object(request) | {"possible": sorted(set(request.possible))}


def _written_by(plugin: str, what: str, thing: object) -> Any:
    try:
        return to_data(thing)
    except _NotJson as error:
        raise PluginError(plugin, str(error), what) from None


def _notes(notes: abc.Mapping[str, object]) -> dict[str, Any]:
    """A note's key starts with the name of its house rule."""
    return {key: _written_by(key.partition("/")[0], key, value) for key, value in notes.items()}


def _view(view: AnyView) -> Any:
    setup, notes = view.setup, notes_of(view)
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
        "notes": _notes({**notes.get(EVERYONE, {}), **notes.get(view.seat, {})}),
        "outcome": view.outcome,
    }
    if view.seat == TABLE:
        data["hidden"] = {
            "private": view._privates,
            "secret": view.secret,
            "private_notes": {seat: _notes(notes.get(seat, {})) for seat in setup.seats},
            "secret_notes": _notes(notes.get(NOBODY, {})),
        }
    return _written_by(setup.game, "the view", data)


# The first that fits counts.
KINDS = (
    Kind(lambda hint: hint in (*_PLAIN, None), Shape.PLAIN),
    Kind(lambda hint: is_a(float)(hint) and not is_a(Enum)(hint), Shape.PLAIN, _finite),
    Kind(lambda hint: get_origin(hint) in (Union, UnionType), Shape.UNION),
    Kind(lambda hint: get_origin(hint) is Literal, Shape.CHOICE),
    Kind(is_a(Enum), Shape.CHOICE, lambda member: to_data(member.value)),
    Kind(is_a(Cell), Shape.CELL, lru_cache(maxsize=10_000)(str)),
    Kind(is_a(Die), str, str, _die),
    Kind(is_a(Grid), {"width": int, "height": int, "columns": list[str], "hexes?": bool}, _grid),
    Kind(is_a(CellSet), list[Cell], _list),
    Kind(is_a(Fleet), tuple[Ship, ...], _list, Fleet),
    Kind(is_a(Pile), list[str], _list),
    Kind(is_a(Deck), tuple[str, ...], lambda deck: list(deck.cards), Deck),
    Kind(is_a(Terrain), tuple[str, ...], lambda terrain: list(terrain.rows), Terrain),
    Kind(is_a(range), list[int], list),
    Kind(lambda hint: hint == type[Action], str),
    Kind(is_a(Form), Shape.OBJECT, lambda form: _object(form) | {"action": form.action.keyword()}),
    Kind(is_a(View), VIEW, _view),
    Kind(is_a(Ruling), _RULING, lambda ruling: {"legal": ruling.legal} | _object(ruling)),
    Kind(is_a(ChanceRequest), _REQUEST, _request),
    Kind(is_a(PluginError), None, _attributes("plugin", "rule", "message")),
    Kind(is_a(BadSetup), None, _attributes("message", "line", "code", "facts", "about")),
    Kind(is_a(Unreadable), None, _attributes("message", "line", "code", "facts")),
    Kind(is_a(Illegal), None, _attributes("violations")),
    Kind(is_a(abc.Mapping), Shape.MAPPING, _mapping),
    Kind(lambda hint: attrs.has(hint) or is_a(*WITH_TEXT)(hint), Shape.OBJECT, _object),
    # cattrs would write a set in the order of its hashes.
    Kind(is_a(abc.Set), Shape.ARRAY, lambda items: sorted(_list(items), key=repr)),
    Kind(is_a(tuple, list, Log), Shape.ARRAY, _list),
    Kind(lambda hint: class_of(hint) is abc.Sequence, Shape.ARRAY),
    Kind(lambda hint: True, None),
)
