"""The parameters that several methods share, and what each stands for in Python."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

from attrs import frozen

from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.match.sources import Scripted, Seeded, Source, SystemDice, TableDice
from referee.server.errors import bad_parameter


@frozen
class Seed:
    """Rolls and cards that depend only on the seed."""

    seed: int | str


@frozen
class Script:
    """Rolls and cards from a list."""

    script: tuple[int | str, ...]


Chance: TypeAlias = Literal["system", "table"] | Seed | Script | None
Names: TypeAlias = tuple[str, ...]
Object: TypeAlias = FrozenMap[str, Any]
Tags: TypeAlias = FrozenMap[str, str] | tuple[tuple[str, str], ...] | None


def source(chance: Chance) -> Source | None:
    if isinstance(chance, Seed):
        return Seeded(chance.seed)
    if isinstance(chance, Script):
        return Scripted(chance.script)
    return None if chance is None else TableDice() if chance == "table" else SystemDice()


@contextmanager
def places_in_params() -> Iterator[None]:
    """A match gives the place of a fault within an action's data, and a client sent `params`."""
    try:
        yield
    except Unreadable as error:
        if not (place := str(error.facts.get("place"))).startswith("action"):
            raise
        message = error.message.replace(place, f"params.{place}", 1)
        facts = error.facts | {"place": f"params.{place}"}
        raise Unreadable(Fault(error.code, lambda **_: message, **facts)) from None


def options(given: Object | None) -> dict[str, Any]:
    """An option that is null has its default, but a null in a list would be read as a word."""
    for name, value in (given or {}).items():
        if _lists_null(value):
            fault = Fault("null-in-list", "a list in an option cannot hold null", option=name)
            raise bad_parameter(f"params.options[{name!r:.60}]", fault)
    return dict(given or {})


def _lists_null(value: Any) -> bool:
    return type(value) is list and any(item is None or _lists_null(item) for item in value)


def record_text(record: object) -> str:
    """Data goes through the reader of files, so that it meets the same limits and messages."""
    return record if isinstance(record, str) else json.dumps(record)
