"""The schemas of options. An option says what it takes in words, which its reader confirms."""

import re
from typing import Any

from referee.data.schemas.shapes import Schema, any_of
from referee.errors import Unreadable
from referee.rules.options import Option

_ANY_VALUE = "string", "number", "boolean", "array", "object"


def value_schema(option: Option) -> Schema | None:
    """The values of a number, a yes or no, or one of some words. None for any other option."""
    if found := re.fullmatch(r"(-?[0-9]+) to (-?[0-9]+)", option.values):
        least, most = int(found[1]), int(found[2])
        edges = [_read(option, str(number)) for number in (least - 1, least, most, most + 1)]
        if edges == [None, least, most, None]:
            return {"type": "integer", "minimum": least, "maximum": most}
    words = option.values.split(", ")[: -1 if option.seats else None]
    if words == ["yes", "no"] and [_read(option, word) for word in words] == [True, False]:
        return {"type": "boolean"}
    if _read(option, "?") is None and all(_read(option, word) == word for word in words):
        return {"type": "string"} if option.seats else {"enum": words}
    return None


def given_schema(option: Option) -> Schema:
    """What `start` takes for an option: its value, its text, or null for its default."""
    schema, default = value_schema(option), option.default
    kind = schema and schema.get("type")
    about = f"{option.text} It takes: {option.values}."
    # Ajv's strict mode takes no list of types, so each is a branch of its own.
    forms = [schema] if schema else [{"type": each} for each in _ANY_VALUE]
    if kind in ("integer", "boolean"):
        text = "^-?[0-9]+$" if kind == "integer" else "^(yes|no)$"
        forms.append({"type": "string", "pattern": text})
        default = default and _read(option, default)
    schema = any_of(*forms, {"type": "null"})
    return {"description": about, **schema, **({} if default is None else {"default": default})}


def _read(option: Option, text: str) -> Any:
    try:
        return option.read(text)
    except (Unreadable, ValueError, LookupError):
        return None
