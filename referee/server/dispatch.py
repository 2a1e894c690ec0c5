"""Finds a method by name, and holds its parameters to their annotations."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import attrs

from referee.data import from_data
from referee.errors import Unreadable
from referee.faults import Fault
from referee.server import hosting, openrpc, playing
from referee.server.errors import Code, RpcError
from referee.server.matches import OpenMatches
from referee.server.protocol import Params
from referee.server.results import RESULTS, Discovery, gives


@gives(Discovery, to="all")
def discover(held: OpenMatches) -> Any:
    """These methods, as an OpenRPC document."""
    return openrpc.document(METHODS)


METHODS: dict[str, Callable[..., Any]] = {
    name: function
    for module in (hosting, playing)
    for name, function in vars(module).items()
    if inspect.isfunction(function) and function in RESULTS
} | {"rpc.discover": discover}
"""Each is `function(held, ...)`, and the rest of its signature is its parameters."""


def call(held: OpenMatches, name: str, params: Params) -> Any:
    """Run a method. Its parameters come by name or by position."""
    if name not in METHODS:
        raise RpcError(Code.METHOD_NOT_FOUND, Fault.unknown("method", name, METHODS))
    kind = _parameters(name)
    if isinstance(params, list):
        names = [field.name for field in attrs.fields(kind)]
        if len(params) > len(names):
            problem = "{method} takes {most:count parameter}, not {got}"
            fault = Fault("too-many", problem, method=name, most=len(names), got=len(params))
            raise RpcError(Code.INVALID_PARAMS, fault)
        params = dict(zip(names, params, strict=False))
    try:
        given = from_data(_with_integers(params), kind, "params")
    except Unreadable as error:
        raise RpcError(Code.INVALID_PARAMS, error.fault) from None
    return METHODS[name](held, **attrs.asdict(given, recurse=False))


def _with_integers(value: Any) -> Any:
    """To JSON and its schemas `0.0` is an integer, and some languages write all numbers so."""
    if isinstance(value, dict):
        return {key: _with_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_integers, value))
    is_exact = type(value) is float and value.is_integer() and abs(value) <= 2**53
    return int(value) if is_exact else value


@cache
def _parameters(name: str) -> type[Any]:
    _, *parameters = inspect.signature(METHODS[name]).parameters.values()
    fields = {
        each.name: attrs.field(
            type=each.annotation,
            default=attrs.NOTHING if each.default is each.empty else each.default,
        )
        for each in parameters
    }
    return attrs.make_class("Parameters", fields)
