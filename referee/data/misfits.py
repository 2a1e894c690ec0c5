"""How data can fail to fit its type, as faults that say where."""

from collections.abc import Iterable
from types import NoneType
from typing import Any

from referee.errors import Unreadable
from referee.faults import Fault
from referee.text import listing, shown

JSON_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
    NoneType: "null",
}
"""Facts name a type as JSON Schema does."""

MISSING = Fault("missing-key", "this key is missing")

_IN_WORDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list",
    "object": "an object",
    "null": "null",
}


def at(place: str, fault: Fault) -> Fault:
    return fault.within("at {place}: {}", place=place)


def wrong_type(value: object, wanted: Iterable[type]) -> Unreadable:
    def sentence(wanted: list[str], **found: Any) -> str:
        return f"expected {listing(map(_IN_WORDS.get, wanted), 'or')}, not {_found(**found)}"

    names = list(dict.fromkeys(JSON_TYPES[kind] for kind in wanted))
    return Unreadable(Fault("wrong-type", sentence, wanted=names, **_facts_of(value)))


def wrong_value(value: object, wanted: list[Any]) -> Unreadable:
    def sentence(wanted: list[Any], **found: Any) -> str:
        return f"expected {listing(wanted, 'or')}, not {_found(**found)}"

    return Unreadable(Fault("wrong-value", sentence, wanted=wanted, **_facts_of(value)))


def _facts_of(value: object) -> dict[str, Any]:
    """`got` is text, since a number that came from Python may be one that JSON cannot hold."""
    got = str(value).lower()[:40] if type(value) in (bool, int, float) else None
    if isinstance(value, str):
        return {"got": str(value), "got_type": "string"}
    return {"got": got, "got_type": JSON_TYPES.get(type(value))}


def _found(got: str | None, got_type: str | None) -> str:
    if got is None:
        return _IN_WORDS.get(got_type or "", "that")
    return shown(got) if got_type == "string" else got
