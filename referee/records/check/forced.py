"""Finds the lines of a record that write out a move which the step before has already made."""

from collections import deque
from collections.abc import Callable
from math import inf

from attrs import astuple, frozen

from referee.errors import PluginError
from referee.frozen import Log
from referee.hidden import State
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Played, StepResult, Waiting, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed
from referee.text import fold
from referee.turns import Outcome

# The search among readings goes back only so far, and so often, to keep its cost linear.
_MOST_FORKS, _TRIES_A_MOVE = 64, 16

Move = tuple[str, Action | None]


@frozen
class Span:
    """The moves `first` to `last` as one step: an action, and the forced moves written after it.

    `outcomes` are those under all of them, with their lines. `shorter` is the span less its last.
    """

    first: int
    last: int
    outcomes: tuple[tuple[int, str], ...]
    result: StepResult
    shorter: "Span | None" = None

    @property
    def state(self) -> State | None:
        """Where the step leads, if it is complete and has no outcome left over."""
        result = self.result
        if isinstance(result, Played) and len(result.entry.outcomes) == len(self.outcomes):
            return result.state
        return None


class ForcedMoves:
    """Says how far each step of one record reaches.

    Words that fit both a forced move and the next real choice are the choice, unless the record
    then breaks down and gets further the other way. `ends_well` judges the record's last outcome.
    """

    def __init__(
        self, record: ParsedRecord, book: Rulebook, ends_well: Callable[[Outcome | None], bool]
    ) -> None:
        self._record, self._book, self._ends_well = record, book, ends_well
        self._lasts: dict[int, int] | None = None

    def span(self, state: State, move: Move, number: int, result: StepResult) -> Span:
        """The step of that number, which gave `result` with its own outcomes alone."""
        spans = self._spans(state, move, number, result)
        if len(spans) == 1:
            return spans[0]
        if self._lasts is None:
            self._lasts = {span.first: span.last for span in self._best_reading(spans)}
        return next((span for span in spans if span.last == self._lasts.get(number)), spans[0])

    def _spans(self, state: State, move: Move, number: int, result: StepResult) -> list[Span]:
        """Each way to read the step after which the record may go on, shortest first."""
        record, spans = self._record, []
        span = Span(number, number, tuple(record.chance.get(number, ())), result)
        passed: dict[str, int] = {}
        while span.last < len(record.moves) and (span.state or isinstance(result, Waiting)):
            assert isinstance(result, Played | Waiting)
            seat, action, claim = record.moves[span.last]
            # Each seat's moves come in their order, and any of them may be left out.
            forced = [made for whose, made in result.entry.forced if whose == seat]
            places = range(passed.get(seat, 0), len(forced))
            place = next((n for n in places if _is_same(forced[n], action)), None)
            if place is None or claim is not None:
                break
            if span.state and self._is_choice(span.state, seat, action):
                spans.append(span)
            passed[seat], outcomes = place + 1, span.outcomes
            if more := record.chance.get(span.last + 1):
                outcomes += tuple(more)
                feed = ChanceFeed(given=tuple(outcome for _, outcome in outcomes))
                result = run_step(self._book, state, *move, feed)
            span = Span(number, span.last + 1, outcomes, result, span)
        return [*spans, span]

    def _is_choice(self, state: State, seat: str, action: Action) -> bool:
        try:
            return self._book.judge(self._book.view(state, seat), action).legal
        except PluginError:
            return True  # If no other reading holds, playing it reports the crash.

    def _best_reading(self, spans: list[Span]) -> Log[Span]:
        """The first reading of the rest of the record that holds, or else the longest.

        One that crashes counts as the longest, since it might have held.
        """
        record = self._record
        best: Log[Span] = Log()
        forks = deque(((span, best) for span in reversed(spans)), _MOST_FORKS)
        furthest, tries = -inf, _TRIES_A_MOVE * (len(record.moves) + _MOST_FORKS)
        while forks and (tries := tries - 1):
            span, chosen = forks.pop()
            state, chosen = span.state, chosen.add(span)
            if span.last == len(record.moves):
                waits = isinstance(span.result, Waiting)
                if (state or waits) and self._ends_well(state.outcome if state else None):
                    return chosen
            elif state:
                seat, action, _ = record.moves[span.last]
                feed = ChanceFeed(given=record.outcomes(span.last + 1))
                result = run_step(self._book, state, seat, action, feed)
                onward = self._spans(state, (seat, action), span.last + 1, result)
                forks += ((each, chosen) for each in reversed(onward))
            reach = inf if isinstance(span.result, Crashed) else span.last + bool(state)
            if reach > furthest:
                best, furthest = chosen, reach
        return best


def _is_same(forced: Action, written: Action) -> bool:
    """Whether they are equal, but for the case and spacing of names."""
    if forced == written:
        return True
    return type(forced) is type(written) and _folded(astuple(forced)) == _folded(astuple(written))  # type: ignore[arg-type]


def _folded(value: object) -> object:
    if type(value) is str:
        return fold(value)
    return tuple(map(_folded, value)) if isinstance(value, tuple | list) else value
