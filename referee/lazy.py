"""attrs classes and regular expressions that compile on first use, so that programs start sooner.

Compiling them all was half of what a first match waited for, and few are ever used.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["define", "frozen", "pattern"]

_PRINTING, _COMPARING = ("__repr__",), ("__eq__", "__ne__", "__hash__")
_UNDERSTOOD = {"repr", "eq", "kw_only"}


def _decorate(usual: Callable[..., type], cls: type | None = None, /, **settings: Any) -> Any:
    """As the `usual` decorator of attrs, with `repr`, `==` and `hash` left for later."""
    if cls is None:
        return partial(_decorate, usual, **settings)
    has_its_own = vars(cls).keys() & {*_PRINTING, *_COMPARING}
    if has_its_own or not _UNDERSTOOD.issuperset(settings):
        return usual(cls, **settings)
    made = usual(cls, **settings | {"repr": False, "eq": False})
    if settings.get("repr") is not False:
        _put_off(made, _PRINTING, usual is attrs.frozen)
    if settings.get("eq") is not False:
        _put_off(made, _COMPARING, usual is attrs.frozen)
    return made


def _put_off(cls: type, names: tuple[str, ...], is_frozen: bool) -> None:
    """Give a class stand-ins, which on their first call have attrs write the real methods."""

    def stand_in(wanted: str) -> Callable[..., Any]:
        def method(*given: Any) -> Any:
            fields = {
                f.name: attrs.field(repr=f.repr, eq=f.eq_key or f.eq, hash=f.hash, init=f.init)
                for f in attrs.fields(cls)
            }
            prints = names is _PRINTING
            alike = attrs.make_class("Alike", fields, frozen=is_frozen, repr=prints, eq=not prints)
            for name in names:
                setattr(cls, name, getattr(alike, name))
            return getattr(alike, wanted)(*given)

        return method

    for name in names:
        setattr(cls, name, stand_in(name) if is_frozen or name != "__hash__" else None)


class _Pattern:
    def __init__(self, *source: Any) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(*self._source), name)
        return found


if TYPE_CHECKING:
    from re import compile as pattern

    from attrs import define, frozen
else:
    define, frozen = partial(_decorate, attrs.define), partial(_decorate, attrs.frozen)
    pattern = _Pattern
