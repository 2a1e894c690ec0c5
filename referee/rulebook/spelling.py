"""Finds a spelling of an action or an answer that a record reads back as the same."""

from collections.abc import Callable
from copy import copy
from typing import Any, Literal, TypeVar, get_origin

import attrs

from referee.errors import Unreadable
from referee.rules.fields import annotations_of
from referee.text import ARROW, Quoted, control_in, fold, masked, quote

T = TypeVar("T")


def spelling(
    value: T, write: Callable[[T], str], read: Callable[[str], T], room: int
) -> str | None:
    """The usual text if it reads back, or else one with its names in quotes, or else None.

    Failing those, a reader may change the case and separators of a name, as it does a player's.
    """
    alike = None
    for quoting in False, True:
        try:
            text = write(_with_quotes(value) if quoting else value)
        except Exception:
            # A writer may look a name up, and not find it in quotes.
            if quoting:
                break
            raise
        if not _fits_a_line(text, room):
            continue
        try:
            again = read(text)
        except Unreadable:
            continue
        if again == value:
            return text
        if alike is None and _folded(again) == _folded(value):
            alike = text
    return alike


def _fits_a_line(text: str, room: int) -> bool:
    hidden = masked(text)
    if not text.strip() or "#" in hidden or ARROW.search(hidden) or control_in(text):
        return False
    return len(text.encode()) <= room


def _with_quotes(value: Any) -> Any:
    """A copy only for writing, in which each name is in quotes."""
    if type(value) is str:
        return Quoted(quote(value, always=True))
    if type(value) in (tuple, frozenset):
        return type(value)(map(_with_quotes, value))
    if not attrs.has(type(value)):
        return value
    twin = copy(value)
    for name, kind in annotations_of(type(value)).items():
        if get_origin(kind) is not Literal:
            object.__setattr__(twin, name, _with_quotes(getattr(value, name)))
    return twin


def _folded(value: Any) -> Any:
    if type(value) is str:
        return fold(value)
    if type(value) in (tuple, list):
        return tuple(map(_folded, value))
    if attrs.has(type(value)):
        compared = (field for field in attrs.fields(type(value)) if field.eq)
        return type(value), *(_folded(getattr(value, field.name)) for field in compared)
    return value
