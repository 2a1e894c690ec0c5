"""One match after another: a rematch, or the same game begun again with more options.

The journal always holds the match in play, so one command resumes a series at any point.
"""

from itertools import count
from pathlib import Path
from typing import Any

from attrs import define, evolve, field

import referee
from referee.match.match import Match
from referee.record import Record, Tag, result_of
from referee.records.read import notation
from referee.starting import journalled

_EARLIER = "earlier result"


@define
class SeriesInPlay:
    """`again` is what `referee.resume` needs besides a record. `news` is yet to be told."""

    match: Match
    journal: Path | None
    again: dict[str, Any]
    news: list[str] = field(factory=list)

    def rematch(self) -> None:
        before, record = self.match.record(), self.match.rematch().record()
        tags = (*record.tags, Tag(_EARLIER, before.result or ""))
        played = sum(tag.name == _EARLIER for tag in tags)
        changed = [f"{n} = {v}" for n, v in record.options.items() if v != before.options.get(n)]
        self._go_on(evolve(record, tags=tags), str(played))
        self.news.insert(0, "; ".join([f"game {played + 1} begins", *changed]))

    def begin_again(self, options: dict[str, str]) -> None:
        record = self.match.record()
        terms = referee.start(
            record.game,
            seats=record.seats,
            house_rules=record.house_rules,
            options=record.options | self.again.get("options", {}) | options,
            plugins=self.again.get("plugins", ()),
            chance=referee.TableDice(),
        )
        record = evolve(record, options=terms.record().options, chance=(), moves=())
        self._go_on(record, self.match.view(None).turn.phase)

    def standing(self) -> list[str]:
        """The games that each side has won, from the end of the second on."""
        results = [tag.value for tag in self.match.record().tags if tag.name == _EARLIER]
        if not results or not (latest := result_of(self.match.outcome)):
            return []
        winners = [side for each in (*results, latest) for side in notation.result(each)[1]]
        won = ", ".join(f"{s} {winners.count(s)}" for s in self.match.view(None).setup.sides)
        return [f"{len(results) + 1} games played" + f"; won: {won}" * bool(winners)]

    def close(self) -> None:
        self.match.close()

    def _go_on(self, record: Record, label: str) -> None:
        following, journal = referee.resume(record, **self.again), self.journal
        if journal is not None:
            labels = (label if number == 1 else f"{label}-{number}" for number in count(1))
            names = (journal.with_stem(f"{journal.stem}-{each}") for each in labels)
            kept = next(name for name in names if not name.exists())
            self.match.close()
            journal.rename(kept)
            self.news.append(f"what {journal} held is kept in {kept}")
        self.match = journalled(following, journal)
