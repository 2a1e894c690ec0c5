"""The parts of a comparison: what is tried, what came of it, and what all games share."""

from collections.abc import Container, Mapping
from typing import Literal

from attrs import define, field, frozen

from referee.errors import Violation
from referee.hidden import State
from referee.match.sources import Seeded
from referee.probe.engines import Engines
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Entry, Played, Refused, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed

LEGAL_MOVE, NO_CRASH = "probe/legal-move", "probe/no-crash"
ANSWER, RESULT = "core/answer", "core/result"

FaultKind = Literal["accepted", "refused", "answer", "ended-early", "not-ended", "crash", "trace"]


@frozen
class Tryout:
    """A move to try. It has `dice` of its own, so that it rolls the same in a shorter game."""

    seat: str
    action: Action
    breaks: Violation | None = None
    dice: str = ""

    @property
    def rule(self) -> str | None:
        return self.breaks.rule if self.breaks else None

    def __str__(self) -> str:
        return f"'{self.seat}: {self.action}'"


@define
class Exchange:
    """An attempt that the engine has seen, and the referee's `entry` if it is legal."""

    attempt: Tryout
    entry: Entry | None
    refused: bool = False


@frozen
class Disagreement:
    """What the engine did wrong. Those with one `key` count as one fault."""

    kind: FaultKind
    rule: str
    attempt: Tryout | None
    detail: str = ""
    variety: str = ""
    said: str | None = None

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.rule, self.attempt and type(self.attempt.action), self.variety


@frozen
class Pairing:
    """What every comparison of one game shares.

    `known` holds the keys of the disagreements that have been dealt with, and `pieces` counts the
    moves of each seat's set-up.
    """

    book: Rulebook
    engines: Engines
    dice: str
    skip: frozenset[str]
    known: Container[object]
    pieces: Mapping[str, int]
    # Shrinking plays the same first moves hundreds of times. Each state is kept, so its id is too.
    _results: dict[object, tuple[State | None, Played | Refused]] = field(factory=dict)

    def run(
        self, state: State | None, seat: str, action: Action | None, dice: str
    ) -> Played | Refused:
        """A step in the rulebook. The set-up has neither state nor action."""
        if (key := (id(state), seat, action, dice)) not in self._results:
            before = self.book.new_state() if state is None else state
            result = run_step(self.book, before, seat, action, ChanceFeed(Seeded(dice)))
            if isinstance(result, Crashed):
                raise result.error
            assert isinstance(result, Played | Refused)
            self._results[key] = state, result
        return self._results[key][1]
