"""Runs one step. Matches, replays, audits and the test kit all come through here."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import define

from referee.errors import PluginError, Violation, crashes
from referee.hidden import NOTHING, State
from referee.rulebook.core_faults import core_violation
from referee.rulebook.moments import credit
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, Impossible, Paused
from referee.rules.events import Ended, Event
from referee.rules.step import AnyStep, Step, Transcript, state_of
from referee.turns import TABLE, Turn

_MOST_EVENTS = 100_000

# Every step makes some of these, and freezing them would slow it by a twelfth.


@define
class Entry:
    """A step as history keeps it. The set-up has no action.

    `audiences` covers the events that not all may see, by their places. `forced` are the moves that
    the step made for seats that had no choice, and `turn` is the turn after it.
    """

    seat: str
    action: Action | None
    outcomes: tuple[str, ...]
    events: tuple[Event, ...]
    audiences: Mapping[int, tuple[str, ...]]
    forced: tuple[tuple[str, Action], ...]
    turn: Turn

    def seen_by(self, seat: str | None) -> tuple[Event, ...]:
        audiences = self.audiences
        if not audiences or seat == TABLE:
            return self.events
        numbered = enumerate(self.events)
        return tuple(e for n, e in numbered if n not in audiences or seat in audiences[n])


@define
class Played:
    """The step is done, and led to `state`."""

    entry: Entry
    state: State
    warnings: tuple[Violation, ...]


@define
class Waiting:
    """The step got as far as `entry`, and must be run again once `request` is answered."""

    entry: Entry
    request: ChanceRequest
    warnings: tuple[Violation, ...]


@define
class Refused:
    """The action breaks the rules, or else the outcome in the place `bad_outcome` does."""

    violations: tuple[Violation, ...]
    warnings: tuple[Violation, ...]
    bad_outcome: int | None = None


@define
class Crashed:
    """A plugin's code failed."""

    error: PluginError
    warnings: tuple[Violation, ...]


StepResult: TypeAlias = Played | Waiting | Refused | Crashed


def run_step(
    book: Rulebook,
    state: State,
    seat: str,
    action: Action | None,
    feed: ChanceFeed,
    *,
    judged: bool = False,
) -> StepResult:
    """Judge an action, unless it has been `judged`, and carry it out. None is the set-up."""
    warnings: tuple[Violation, ...] = ()
    told = Transcript()
    try:
        if action is not None and not judged:
            ruling = book.judge(book.view(state, seat), action)
            warnings = ruling.warnings
            if ruling.violations:
                return Refused(ruling.violations, warnings)
        after = _apply(book, Step(book, state, seat, feed, told), action, told.events)
    except Paused as paused:
        return Waiting(_entry(seat, action, told, state.turn), paused.request, warnings)
    except Impossible as impossible:
        broken = core_violation("core/chance", impossible.fault)
        return Refused((broken,), warnings, len(told.outcomes))
    except PluginError as error:
        return Crashed(error, warnings)
    return Played(_entry(seat, action, told, after.turn), after, warnings)


def _entry(seat: str, action: Action | None, told: Transcript, turn: Turn) -> Entry:
    outcomes, events = tuple(told.outcomes), tuple(told.events)
    return Entry(seat, action, outcomes, events, told.audiences or NOTHING, told.forced, turn)


def _apply(book: Rulebook, step: AnyStep, action: Action | None, events: list[Event]) -> State:
    """What house rules do before, then the effect, their reactions, and the end conditions."""
    plan = None if action is None else book.plans[type(action)]
    try:
        if plan is None:
            _open(book, step)
        else:
            for each in plan.before:
                each.act(step, action)
            plan.verb.effect(step, action)
            if step.outcome is not None:
                credit(step, book.active.verb_ids[plan.verb.name])
        if book.reactions:
            _react(book, step, events)
        step.outcome = step.outcome or book.ending(step)
        if step.outcome is not None:
            step.turn = Turn(step.turn.phase, ())
            events.append(Ended(step.outcome))
        elif not book.language.actors.issuperset(step.turn.waiting):
            raise ValueError(f"a turn waits for a tuple of seats, not {step.turn.waiting!r}")
        return state_of(step)
    except crashes() as error:
        raise book.blame(error, plan.verb.name if plan else "the set-up") from error


def _open(book: Rulebook, step: AnyStep) -> None:
    if book.game.opening is not None:
        book.game.opening(step)
        credit(step, f"{book.game.name}/opening")
    for each in book.active.moments.at["opens"]:
        each.act(step)


def _react(book: Rulebook, step: AnyStep, events: list[Event]) -> None:
    # The list grows as reactions emit events, and those are reacted to in their turn.
    for event in events:
        for reaction in book.reactions:
            if isinstance(event, reaction.target):
                reaction.act(step, event)
                if len(events) > _MOST_EVENTS:
                    problem = "it reacts to its own events without end"
                    raise PluginError(reaction.plugin, problem, reaction.what)
