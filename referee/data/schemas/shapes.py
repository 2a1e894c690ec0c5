"""From annotations to JSON Schema, by the shapes in the table of types."""

import inspect
from collections import abc
from typing import Any, TypeAlias, get_args, get_type_hints, is_typeddict

import attrs

from referee.data.kinds import WITH_TEXT, Shape, class_of, keys_of, shape_of, tag_of, to_data
from referee.grid import Cell

Schema: TypeAlias = dict[str, Any]

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_CELL = {
    "description": "A column's letters and a row's number, such as B7. Far off a board, (0,3).",
    "type": "string",
    "pattern": r"^([^0-9]{1,3}[0-9]+|\(-?[0-9]+,-?[0-9]+\))$",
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

    home = "#/$defs"
    # What a class has at the end of its name, and its definition has not.
    suffix = ""

    def __init__(self, given: bool = False) -> None:
        self._given = given
        self._names: dict[type, str] = {}
        self.definitions: dict[str, Schema] = {}

    def document(self, title: str, schema: Schema) -> Schema:
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
        return head | schema | ({"$defs": self.definitions} if self.definitions else {})

    def of(self, kind: Any) -> Schema:
        """The schema for an annotation. The empty one, which allows anything, if it is unknown."""
        cls, parts = class_of(kind), get_args(kind)
        match shape_of(kind):
            case Shape.PLAIN:
                return {"type": _PLAIN.get(cls, "null")}
            case Shape.UNION:
                return any_of(*map(self.of, parts))
            case Shape.CHOICE:
                return {"enum": to_data(list(parts or cls))}
            case Shape.CELL:
                return self.named(Cell, lambda: _CELL)
            case Shape.MAPPING if is_typeddict(cls):
                return self.named(cls, lambda: self._keyed(cls, hints_of(cls)))
            case Shape.MAPPING:
                values = self.of(parts[1]) if len(parts) == 2 else {}
                return {"type": "object", "additionalProperties": values}
            case Shape.OBJECT:
                # A value is written by its real class, and a subclass has keys of its own.
                subclassed = any("__attrs_attrs__" in vars(each) for each in cls.__subclasses__())
                exact = attrs.has(cls) and not subclassed
                return self.exactly(cls) if exact else {"type": "object"}
            case Shape.ARRAY if cls is tuple and parts and ... not in parts:
                each = [self.of(part) for part in parts]
                return {"type": "array", "prefixItems": each, "items": False, "minItems": len(each)}
            case Shape.ARRAY:
                return {"type": "array", "items": self.of(parts[0]) if parts else {}}
            case dict(keys):
                return self.named(cls, lambda: self._keyed(cls, keys))
            case None:
                # It may be a NewType, or an alias made by the `type` statement.
                inner = getattr(cls, "__supertype__", None) or getattr(cls, "__value__", None)
                return {} if inner is None or cls.__name__ in repr(inner) else self.of(inner)
            case simpler:
                return self.of(simpler)

    def like(self, value: object) -> Schema:
        """The schema for whatever may take a value's place, where no annotation says."""
        if isinstance(value, abc.Mapping):
            values = any_of(*map(self.like, value.values())) if value else {}
            return {"type": "object", "additionalProperties": values}
        # None, 0 or "" may well stand in for something else that comes later.
        return {} if type(value) in _PLAIN else self.of(type(value))

    def exactly(self, cls: type) -> Schema:
        """A reference to the definition of an attrs class."""
        return self.named(cls, lambda: self.described(cls))

    def described(self, cls: type) -> Schema:
        hints, keys = hints_of(cls), keys_of(cls)
        properties = {key: {"const": name} for key, name in tag_of(cls).items()}
        properties |= {key: self.of(hints.get(field.name, Any)) for key, field in keys.items()}
        optional = [k for k, f in keys.items() if f.default is not attrs.NOTHING or not f.init]
        if issubclass(cls, WITH_TEXT):
            properties["text"] = self.of(str)
            optional.append("text")
        schema = an_object(properties, optional if self._given else ())
        return {"description": about(cls), **schema} if about(cls) else schema

    def _keyed(self, cls: type, hints: dict[str, Any]) -> Schema:
        properties = {key.removesuffix("?"): self.of(hint) for key, hint in hints.items()}
        return {"description": about(cls), **an_object(properties, properties.keys() - hints)}

    def named(self, cls: type, build: abc.Callable[[], Schema]) -> Schema:
        if cls not in self._names:
            name = cls.__name__.removesuffix(self.suffix)
            while name in self.definitions:
                name += "_"
            # The name is taken first, since a class may hold its own kind.
            self._names[cls], self.definitions[name] = name, {}
            self.definitions[name] = build()
        return {"$ref": f"{self.home}/{self._names[cls]}"}
