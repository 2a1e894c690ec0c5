"""Holds the fields of a typed action to their annotations, so that no rule meets nonsense."""

import sys
import types
import typing
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from referee.errors import Unreadable
from referee.grid import Cell, Heading
from referee.text import composed, control_in, listing

Guard = Callable[[Any], Any]
"""Returns the value, or its immutable equivalent, or raises `Mismatch`."""

_LARGEST_NUMBER = 10**18 - 1


class Mismatch(Exception):
    """A value is not what `args[0]` describes."""


def annotations_of(cls: type) -> Mapping[str, Any]:
    """The resolved type of each field of an attrs class."""
    return resolved_types(cls, False)


@lru_cache(maxsize=1024)
def resolved_types(cls: type, marks: bool) -> Mapping[str, Any]:
    """With `marks`, what is `Annotated` stays so."""
    try:
        hints = typing.get_type_hints(cls, include_extras=marks)
    except NameError:
        hints = {f.name: _resolved(cls, f, marks) for f in attrs.fields(cls) if f.type}
    return {field.name: hints.get(field.name, Any) for field in attrs.fields(cls)}


def _resolved(cls: type, field: "attrs.Attribute[Any]", marks: bool) -> Any:
    """One field's type, or `Any` if it has a name that only a type checker knows."""
    owner = next(
        base
        for base in cls.__mro__
        for each in vars(base).get("__attrs_attrs__", ())
        if each.name == field.name and not each.inherited
    )
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    names = {"Cell": Cell, "Heading": Heading, **vars(owner), **module}
    alone = types.SimpleNamespace(__annotations__={"field": field.type})
    try:
        return typing.get_type_hints(alone, names, names, marks)["field"]
    except NameError:
        return Any


@lru_cache(maxsize=1024)
def guards_of(cls: type) -> tuple[tuple[str, Guard], ...]:
    """The name and the guard of each field of an attrs class."""
    return tuple((name, _guard(kind)) for name, kind in annotations_of(cls).items())


def _number(value: Any) -> int:
    if type(value) is not int or not 0 <= value <= _LARGEST_NUMBER:
        raise Mismatch("a whole number, 0 or more")
    return value


def _name(value: Any) -> str:
    if type(value) is not str or control_in(value):
        raise Mismatch("text on one line")
    return composed(value)


def _cell(value: Any) -> Cell:
    if isinstance(value, Cell):
        column, row = value
        whole = type(column) is type(row) is int
        if whole and abs(column) <= _LARGEST_NUMBER and abs(row) <= _LARGEST_NUMBER:
            return value
    elif type(value) is str:
        try:
            return Cell.parse(value)
        except Unreadable:
            pass
    raise Mismatch("a cell such as B7")


def _guard(kind: Any) -> Guard:
    simple: dict[Any, Guard] = {int: _number, str: _name, Cell: _cell}
    origin, parts = get_origin(kind), get_args(kind)
    if kind in simple:
        return simple[kind]
    if origin is tuple:
        return _tuple([_guard(part) for part in parts if part is not ...], ... in parts)
    if origin in (Union, types.UnionType):
        return _either([_guard(part) for part in parts], type(None) in parts)
    if origin is Literal:
        return _among({(type(part), part): part for part in parts})
    if isinstance(kind, type) and issubclass(kind, Enum):
        members = {(kind, member): member for member in kind}
        return _among(members | {(type(m.value), m.value): m for m in kind})
    if isinstance(origin or kind, type) and kind is not Any:
        return _instance(origin or kind)
    return lambda value: value


def _tuple(guards: list[Guard], any_length: bool) -> Guard:
    def guard(value: Any) -> tuple[Any, ...]:
        if type(value) is not tuple and type(value) is not list:
            raise Mismatch("a tuple or a list")
        if any_length:
            each = guards[0]
            for item in value:
                if each(item) is not item:
                    return tuple(map(each, value))
            return tuple(value)
        if len(value) != len(guards):
            raise Mismatch(f"{len(guards)} values")
        return tuple(each(item) for each, item in zip(guards, value, strict=True))

    return guard


def _either(guards: list[Guard], is_optional: bool) -> Guard:
    def guard(value: Any) -> Any:
        if value is None and is_optional:
            return None
        wanted = []
        for each in guards:
            try:
                return each(value)
            except Mismatch as mismatch:
                wanted.append(mismatch.args[0])
        raise Mismatch(listing(wanted, "or"))

    return guard


def _among(allowed: dict[Any, Any]) -> Guard:
    def guard(value: Any) -> Any:
        try:
            return allowed[type(value), value]
        except (KeyError, TypeError):
            names = dict.fromkeys(getattr(each, "value", each) for each in allowed.values())
            raise Mismatch(listing(names, "or")) from None

    return guard


def _instance(cls: type) -> Guard:
    inner = guards_of(cls) if attrs.has(cls) else ()

    def guard(value: Any) -> Any:
        if not isinstance(value, cls):
            raise Mismatch("None" if cls is type(None) else f"a {cls.__name__}")
        for name, each in inner:
            part = getattr(value, name)
            try:
                if each(part) != part and type(part) is not str:
                    raise Mismatch("of its declared type")
            except Mismatch as mismatch:
                raise Mismatch(f"a {cls.__name__} whose {name} is {mismatch.args[0]}") from None
        return value

    return guard
