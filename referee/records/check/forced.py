"""Finds the moves that a record writes out though they are forced, and those that it implies."""

from collections import deque
from collections.abc import Callable
from math import inf

from attrs import astuple, evolve, frozen

from referee.errors import PluginError, crashes
from referee.frozen import Log
from referee.hidden import State
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Accepted, Crashed, Played, StepResult, Waiting, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed
from referee.text import fold
from referee.turns import Outcome

# The search among readings goes back only so far, and so often, to keep its cost linear.
_MOST_FORKS, _TRIES_A_MOVE = 64, 16
_MOST_IMPLIED = 64

SeatAndAction = tuple[str, Action | None]
Moves = tuple[tuple[str, Action], ...]
Outcomes = tuple[tuple[int, str], ...]


@frozen(eq=False, repr=False)
class Stretch:
    """The moves `first` to `last` as one step: an action, and the forced moves written after it.

    `outcomes` are those under all of them, with their lines. `shorter` lacks the last move.
    If the record implies moves after the action, `result` and `outcomes` are the last one's, and
    `earlier` has the steps before that.
    """

    first: int
    last: int
    outcomes: Outcomes
    result: StepResult
    shorter: "Stretch | None" = None
    earlier: tuple[Played, ...] = ()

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

    def stretch(
        self, state: State, move: SeatAndAction, number: int, result: StepResult
    ) -> Stretch:
        """The step of that number, which gave `result` with its own outcomes alone."""
        stretches = self._stretches(state, move, number, result)
        if len(stretches) == 1:
            return stretches[0]
        if self._lasts is None:
            self._lasts = {stretch.first: stretch.last for stretch in self._best_reading(stretches)}
        return next(
            (stretch for stretch in stretches if stretch.last == self._lasts.get(number)),
            stretches[0],
        )

    def _stretches(
        self, state: State, move: SeatAndAction, number: int, result: StepResult
    ) -> list[Stretch]:
        """Each way to read the step after which the record may go on, shortest first."""
        record, stretches = self._record, []
        stretch = Stretch(number, number, tuple(record.chance.get(number, ())), result)
        unwritten = _forced_in(result)
        while isinstance(result := stretch.result, Accepted):
            has_outcomes_left = isinstance(result, Played) and not stretch.state
            written = None
            if not has_outcomes_left:
                if stretch.last == len(record.moves):
                    break
                seat, action, claim = record.moves[stretch.last]
                written = seat, action
                if claim is None and (rest := _after(unwritten, seat, action)) is not None:
                    if stretch.state and self._is_choice(stretch.state, seat, action):
                        stretches.append(stretch)
                    stretch = self._longer(stretch, state, move)
                    unwritten = rest + _forced_in(stretch.result)[len(result.entry.forced) :]
                    continue
            if (
                not number
                or not isinstance(result, Played)
                or len(stretch.earlier) == _MOST_IMPLIED
            ):
                break
            try:
                implied = self._implied(result.state, written)
            except crashes() as error:
                crashed = Crashed(self._book.blame(error, "implied"), ())
                return [*stretches, evolve(stretch, result=crashed)]
            if implied is None:
                break
            state, move = result.state, implied
            left = stretch.outcomes[len(result.entry.outcomes) :]
            onward = self._run(state, move, left)
            stretch = evolve(
                stretch, outcomes=left, result=onward, earlier=(*stretch.earlier, result)
            )
            unwritten += (implied, *_forced_in(onward))
        return [*stretches, stretch]

    def _longer(self, stretch: Stretch, state: State, move: SeatAndAction) -> Stretch:
        """The stretch with the record's next line, and any outcomes under it."""
        outcomes, result = stretch.outcomes, stretch.result
        if more := self._record.chance.get(stretch.last + 1):
            outcomes += tuple(more)
            result = self._run(state, move, outcomes)
        return Stretch(stretch.first, stretch.last + 1, outcomes, result, stretch, stretch.earlier)

    def _run(self, state: State, move: SeatAndAction, outcomes: Outcomes) -> StepResult:
        feed = ChanceFeed(given=tuple(outcome for _, outcome in outcomes))
        return run_step(self._book, state, *move, feed)

    def _implied(
        self, state: State, written: tuple[str, Action] | None
    ) -> tuple[str, Action] | None:
        """The move that must come before the `written` one, or before outcomes that are left."""
        if self._book.game.implied is None or not state.turn.waiting:
            return None
        move = self._book.game.implied(self._book.view(state, None), written)
        return None if move and written and self._is_choice(state, *written) else move

    def _is_choice(self, state: State, seat: str, action: Action) -> bool:
        try:
            return self._book.judge(self._book.view(state, seat), action).legal
        except PluginError:
            return True  # If no other reading holds, playing it reports the crash.

    def _best_reading(self, stretches: list[Stretch]) -> Log[Stretch]:
        """The first reading of the rest of the record that holds, or else the longest.

        One that crashes counts as the longest, since it might have held.
        """
        record = self._record
        best: Log[Stretch] = Log()
        forks = deque(((stretch, best) for stretch in reversed(stretches)), _MOST_FORKS)
        furthest, tries = -inf, _TRIES_A_MOVE * (len(record.moves) + _MOST_FORKS)
        while forks and (tries := tries - 1):
            stretch, chosen = forks.pop()
            state, chosen = stretch.state, chosen.add(stretch)
            if stretch.last == len(record.moves):
                waits = isinstance(stretch.result, Waiting)
                if (state or waits) and self._ends_well(state.outcome if state else None):
                    return chosen
            elif state:
                seat, action, _ = record.moves[stretch.last]
                feed = ChanceFeed(given=record.outcomes(stretch.last + 1))
                result = run_step(self._book, state, seat, action, feed)
                onward = self._stretches(state, (seat, action), stretch.last + 1, result)
                forks += ((each, chosen) for each in reversed(onward))
            reach = inf if isinstance(stretch.result, Crashed) else stretch.last + bool(state)
            if reach > furthest:
                best, furthest = chosen, reach
        return best


def _forced_in(result: StepResult) -> Moves:
    return result.entry.forced if isinstance(result, Accepted) else ()


def _after(forced: Moves, seat: str, action: Action) -> Moves | None:
    """The forced moves that may still be written after this one; None if it is not among them.

    Each seat's moves come in their order, and any of them may be left out.
    """
    for place, (whose, made) in enumerate(forced):
        if whose == seat and _is_same(made, action):
            return (*(each for each in forced[:place] if each[0] != seat), *forced[place + 1 :])
    return None


def _is_same(forced: Action, written: Action) -> bool:
    """Whether they are equal, but for the case and spacing of names."""
    if forced == written:
        return True
    return type(forced) is type(written) and _folded(astuple(forced)) == _folded(astuple(written))  # type: ignore[arg-type]


def _folded(value: object) -> object:
    if type(value) is str:
        return fold(value)
    return tuple(map(_folded, value)) if isinstance(value, tuple | list) else value
