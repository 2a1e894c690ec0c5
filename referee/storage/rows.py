"""What a store holds of a match: its terms, and rows that are only ever added to.

A row says that the match's steps end with this one, at its place `step`. So one kind of row
serves for a new step, for one more real die, and for a take-back.
"""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from referee.errors import RefereeError, Unreadable
from referee.match.sources import Scripted, Seeded, SystemDice, TableDice
from referee.rules.chance import ChanceFeed


class StoreError(RefereeError):
    """A store's database cannot be opened, read or written. Nothing that was confirmed is lost."""


@frozen
class Stored:
    """`header` is that of the record, as data. `options` are those that records leave out."""

    key: int
    header: dict[str, Any]
    options: dict[str, str]


@frozen
class NthEnd:
    """The `nth` time that the match with this `key` has ended. A result can be taken back."""

    key: int
    nth: int


@frozen
class StepRow:
    """A match's rows have the `number` 0, 1, 2 and so on, which is what decides a race.

    Step 0 is the set-up. `resuming` holds the source of chance and the record's `to_resume`. The
    first row has it, and so has each take-back. A rematch's also says which `ending` it follows.
    """

    number: int
    step: int
    seat: str
    action: str | None
    answer: str | None
    chance: list[str]
    result: str | None = None
    resuming: dict[str, Any] | None = None


def unknown_match(match_id: object) -> Unreadable:
    problem = "the store has no match {match:quoted}"
    return Unreadable(problem, code="unknown-match", match=str(match_id))


def resuming_in(rows: list[StepRow]) -> dict[str, Any]:
    return [row.resuming for row in rows if row.resuming][-1]


def record_data(stored: Stored, rows: list[StepRow]) -> dict[str, Any]:
    """The record that the rows add up to, in its JSON form."""
    set_up, *played = _standing(rows)
    return stored.header | {
        "to_resume": resuming_in(rows)["to_resume"],
        "chance": set_up.chance,
        "moves": [
            {"seat": row.seat, "action": row.action, "answer": row.answer, "chance": row.chance}
            for row in played
        ],
        "result": rows[-1].result,
    }


def _standing(rows: Iterable[StepRow]) -> list[StepRow]:
    standing: list[StepRow] = []
    for row in rows:
        standing[row.step :] = [row]
    return standing


def feed_data(feed: ChanceFeed) -> dict[str, Any]:
    match feed.source:
        case Seeded(seed):
            return {"source": "seed", "seed": seed}
        case Scripted(outcomes):
            return {"source": "script", "script": list(map(str, outcomes)), "first": feed.first}
    return {"source": "table" if isinstance(feed.source, TableDice) else "system"}


def feed_from(data: dict[str, Any], count: int) -> ChanceFeed:
    """The feed that `feed_data` wrote, once so many outcomes have been used."""
    if data["source"] == "seed":
        return ChanceFeed(Seeded(data["seed"]), count)
    if data["source"] == "script":
        return ChanceFeed(Scripted(data["script"]), count, data["first"])
    return ChanceFeed(TableDice() if data["source"] == "table" else SystemDice(), count)
