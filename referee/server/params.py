"""The parameters that several methods share, and what each stands for in Python."""

import json
from typing import Any, Literal, TypeAlias

from attrs import frozen

from referee.data import action_from_data
from referee.frozen import FrozenMap
from referee.match.match import Match, book_of
from referee.match.sources import Scripted, Seeded, Source, SystemDice, TableDice
from referee.rules.actions import Action
from referee.server.errors import Code, RpcError


@frozen
class Seed:
    seed: int | str


@frozen
class Script:
    script: tuple[int | str, ...]


Chance: TypeAlias = Literal["system", "table"] | Seed | Script | None
Names: TypeAlias = tuple[str, ...]
Object: TypeAlias = FrozenMap[str, Any]


def source(chance: Chance) -> Source | None:
    if isinstance(chance, Seed):
        return Seeded(chance.seed)
    if isinstance(chance, Script):
        return Scripted(chance.script)
    return None if chance is None else TableDice() if chance == "table" else SystemDice()


def action(match: Match, seat: str, given: str | Object) -> Action | str:
    if isinstance(given, str):
        return given
    return action_from_data(dict(given), book_of(match), seat, "params.action")


def options(given: Object | None) -> dict[str, Any]:
    """Refuses a null, which would be read as the word None."""
    for name, value in (given or {}).items():
        if _holds_null(value):
            problem = "an option cannot hold null; leave it out to get its default"
            raise RpcError(Code.INVALID_PARAMS, f"at params.options[{name!r:.60}]: {problem}")
    return dict(given or {})


def _holds_null(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return value is None or any(map(_holds_null, inner))


def record_text(record: object) -> str:
    """Data goes through the reader of files, so that it meets the same limits and messages."""
    return record if isinstance(record, str) else json.dumps(record)
