"""Gives each schema a title, from which generators of clients make the name of its type."""

import re
from collections.abc import Iterable

from referee.data.schemas.shapes import Schema

_LONGEST = 30
_PLAIN = {
    "string": "Text",
    "integer": "Integer",
    "number": "Decimal",
    "boolean": "Flag",
    "null": "Null",
}


class Titles:
    """Generators take two schemas of one title for one type, so each title has one meaning."""

    def __init__(self, definitions: dict[str, Schema], methods: Iterable[str]) -> None:
        # A method's own type has the method's name.
        taken = set(map(_camel_case, methods))
        titles = {name: f"{name}Data" if name in taken else name for name in definitions}
        self._meanings: dict[str, Schema | None] = dict.fromkeys([*taken, *titles.values()])
        self.definitions = {
            name: {"title": titles[name], **self._parts(schema, name)}
            for name, schema in definitions.items()
        }

    def titled(self, schema: Schema, place: str) -> Schema:
        """Named for what it holds, as `ListOfText` is, or else for its place."""
        if "$ref" in schema:
            return schema
        schema = self._parts(schema, place := _camel_case(place))
        title = _content(schema) or place
        if len(title) > _LONGEST:
            title = next((known for known, its in self._meanings.items() if its == schema), place)
        while self._meanings.setdefault(title, schema) != schema:
            title = f"{title}Value" if title.startswith(place) else place
        return {"title": title, **schema}

    def _parts(self, schema: Schema, place: str) -> Schema:
        schema = dict(schema)
        for key in "items", "additionalProperties", "anyOf":
            if isinstance(part := schema.get(key), dict):
                schema[key] = self.titled(part, f"{place} item")
            elif isinstance(part, list):
                schema[key] = [self.titled(each, f"{place} value") for each in part]
        if properties := schema.get("properties"):
            schema["properties"] = {
                key: self.titled(part, f"{place} {key}") for key, part in properties.items()
            }
        return schema


def _content(schema: Schema) -> str | None:
    match schema:
        case {"default": _} | {"enum": _} | {"const": _} | {"properties": _}:
            return None
        case {"anyOf": parts}:
            return "Or".join(map(_name, parts))
        case {"items": list(parts)}:
            return "And".join(map(_name, parts))
        case {"items": part}:
            return f"ListOf{_name(part)}"
        case {"additionalProperties": dict(part)}:
            return f"MapOf{_name(part)}"
        case {"type": kind}:
            return _PLAIN.get(kind, "AnyObject")
    return "Anything"


def _name(schema: Schema) -> str:
    return str(schema.get("title") or schema["$ref"].rpartition("/")[2])


def _camel_case(words: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", words))
