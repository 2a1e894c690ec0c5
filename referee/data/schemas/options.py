"""The schemas of options. An option says what it takes in words, which its reader confirms."""

import re
from typing import Any

from referee.data.schemas.shapes import Schema
from referee.errors import Unreadable
from referee.rules.options import Option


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
    """What `start` takes for an option: its value, or the text that a record holds."""
    schema, default = value_schema(option), option.default
    kind = schema and schema.get("type")
    about = f"{option.text} It takes: {option.values}."
    if schema is None:
        schema = {"type": ["string", "number", "boolean", "array", "object"]}
    elif kind in ("integer", "boolean"):
        text = "^-?[0-9]+$" if kind == "integer" else "^(yes|no)$"
        schema |= {"type": [kind, "string"], "pattern": text}
        default = default and _read(option, default)
    return {"description": about, **schema, **({} if default is None else {"default": default})}


def _read(option: Option, text: str) -> Any:
    try:
        return option.read(text)
    except (Unreadable, ValueError, LookupError):
        return None
