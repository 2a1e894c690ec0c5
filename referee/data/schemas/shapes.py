"""From annotations to JSON Schema. It follows `referee.data.writing` class by class."""

import inspect
import types
from collections import abc
from enum import Enum
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from referee.cards import Deck, Pile
from referee.data import to_data
from referee.data.writing import is_a, keys_of
from referee.dice import Die
from referee.fleet import Fleet, Ship
from referee.frozen import Log
from referee.grid import Cell, CellSet, Grid, Terrain
from referee.rulebook.active import event_name
from referee.rules.actions import Action
from referee.rules.events import Event
from referee.rules.forms import Form
from referee.scene import Panel

Schema: TypeAlias = dict[str, Any]

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_WRITTEN_AS: dict[type, Any] = {
    CellSet: list[Cell],
    Fleet: list[Ship],
    Pile: list[str],
    Deck: list[str],
    Terrain: list[str],
    range: list[int],
    Die: str,
}
_CELL = {
    "description": "A column's letters and a row's number, such as B7.",
    "type": "string",
    "pattern": "^[^0-9]{1,3}[0-9]+$",
}


def an_object(properties: Schema, optional: abc.Container[str] = ()) -> Schema:
    required = [key for key in properties if key not in optional]
    return {
        "type": "object",
        "properties": properties,
        **({"required": required} if required else {}),
        "additionalProperties": False,
    }


def any_of(*schemas: Schema) -> Schema:
    distinct = [schema for place, schema in enumerate(schemas) if schema not in schemas[:place]]
    return {} if {} in distinct else distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def about(thing: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def hints_of(thing: object) -> dict[str, Any]:
    """Annotations that cannot be resolved say nothing, which is no reason to fail."""
    try:
        return get_type_hints(thing)
    except (NameError, TypeError, AttributeError):
        return {}


class Shapes:
    """Builds one document, in which each class is defined once.

    Where data is `given` to the referee, a field that has a default may be left out.
    """

    def __init__(self, given: bool = False) -> None:
        self._given = given
        self._names: dict[type, str] = {}
        self.definitions: dict[str, Schema] = {}

    def document(self, title: str, schema: Schema) -> Schema:
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
        return head | schema | ({"$defs": self.definitions} if self.definitions else {})

    def of(self, kind: Any) -> Schema:
        """The schema for an annotation. The empty one, which allows anything, if it is unknown."""
        cls, parts = get_origin(kind) or kind, get_args(kind)
        if cls in (Union, types.UnionType):
            return any_of(*map(self.of, parts))
        if cls is Literal or is_a(Enum)(cls):
            return {"enum": to_data(list(parts or cls))}
        if kind is None:
            return {"type": "null"}
        if not isinstance(cls, type):
            # A NewType, or an alias made by the `type` statement.
            inner = getattr(cls, "__supertype__", None) or getattr(cls, "__value__", None)
            return {} if inner is None or cls.__name__ in repr(inner) else self.of(inner)
        if cls in _PLAIN:
            return {"type": _PLAIN[cls]}
        if cls in _WRITTEN_AS:
            return self.of(_WRITTEN_AS[cls])
        if issubclass(cls, Cell):
            return self._named(Cell, lambda: _CELL)
        if cls is Grid:
            sizes = {"width": self.of(int), "height": self.of(int), "columns": self.of(list[str])}
            return self._named(Grid, lambda: an_object(sizes))
        if issubclass(cls, abc.Mapping):
            values = self.of(parts[1]) if len(parts) == 2 else {}
            return {"type": "object", "additionalProperties": values}
        if attrs.has(cls) or issubclass(cls, Action | Event):
            # A value is written by its real class, and a subclass has keys of its own.
            subclassed = any("__attrs_attrs__" in vars(each) for each in cls.__subclasses__())
            exact = attrs.has(cls) and not subclassed
            return self.exactly(cls) if exact else {"type": "object"}
        if cls is tuple and parts and ... not in parts:
            items = [self.of(part) for part in parts]
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        if issubclass(cls, tuple | list | abc.Set | Log) or cls is abc.Sequence:
            return {"type": "array", "items": self.of(parts[0]) if parts else {}}
        return {}

    def like(self, value: object) -> Schema:
        """The schema for whatever may take a value's place, where no annotation says."""
        if isinstance(value, abc.Mapping):
            values = any_of(*map(self.like, value.values())) if value else {}
            return {"type": "object", "additionalProperties": values}
        # None, 0 or "" may well stand in for something else that comes later.
        return {} if type(value) in _PLAIN else self.of(type(value))

    def exactly(self, cls: type) -> Schema:
        """A reference to the definition of an attrs class."""
        return self._named(cls, lambda: self.described(cls))

    def described(self, cls: type) -> Schema:
        hints, keys = hints_of(cls), keys_of(cls)
        properties = {key: self.of(hints.get(field.name, Any)) for key, field in keys}
        optional = {
            key
            for key, field in keys
            if self._given and (field.default is not attrs.NOTHING or not field.init)
        }
        if issubclass(cls, Action):
            properties = {"action": {"const": cls.keyword()}, **properties, "text": self.of(str)}
            optional |= {"text"} if self._given else set()
        elif issubclass(cls, Event):
            properties = {"event": {"const": event_name(cls)}, **properties, "text": self.of(str)}
        elif cls in get_args(Panel):
            properties = {"panel": {"const": cls.__name__.lower()}, **properties}
        elif cls is Form:
            properties["action"] = self.of(str)
        summary = about(cls)
        return ({"description": summary} if summary else {}) | an_object(properties, optional)

    def _named(self, cls: type, build: abc.Callable[[], Schema]) -> Schema:
        if cls not in self._names:
            name = cls.__name__
            while name in self.definitions:
                name += "_"
            # The name is taken first, since a class may hold its own kind.
            self._names[cls], self.definitions[name] = name, {}
            self.definitions[name] = build()
        return {"$ref": f"#/$defs/{self._names[cls]}"}
