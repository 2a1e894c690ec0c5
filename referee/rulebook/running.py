"""Runs one step. Matches, replays, audits and the test kit all come through here."""

from typing import TypeAlias

from attrs import define, evolve

from referee.errors import PluginError, Violation, crashes
from referee.hidden import State
from referee.rulebook.core_faults import core_violation
from referee.rulebook.moments import credit
from referee.rulebook.order import still_in
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, Impossible, Paused
from referee.rules.events import Ended
from referee.rules.step import AnyStep, Step, entry_of, events_of, state_of
from referee.rules.step import Entry as Entry
from referee.rules.view import notes_of, view_of
from referee.turns import Turn, ranked

_MOST_EVENTS = 100_000

# Every step makes some of these, and freezing them would slow it by a twelfth.


@define(eq=False, repr=False)
class Played:
    """The step is done, and led to `state`."""

    entry: Entry
    state: State
    warnings: tuple[Violation, ...]


@define(eq=False, repr=False)
class Waiting:
    """The step got as far as `entry`, and must be run again once `request` is answered."""

    entry: Entry
    request: ChanceRequest
    warnings: tuple[Violation, ...]


@define(eq=False, repr=False)
class Refused:
    """The action breaks the rules, or else the outcome in the place `bad_outcome` does."""

    violations: tuple[Violation, ...]
    warnings: tuple[Violation, ...]
    bad_outcome: int | None = None


@define(eq=False, repr=False)
class Crashed:
    """A plugin's code failed."""

    error: PluginError
    warnings: tuple[Violation, ...]


StepResult: TypeAlias = Played | Waiting | Refused | Crashed

Accepted = Played, Waiting
"""The results of a step that counts."""


def run_step(
    book: Rulebook,
    state: State,
    seat: str,
    action: Action | None,
    feed: ChanceFeed,
    judged: bool = False,
) -> StepResult:
    """Judge an action, unless it has been `judged`, and carry it out. None is the set-up."""
    warnings: tuple[Violation, ...] = ()
    step: AnyStep = Step(book, state, seat, feed)
    try:
        if action is not None and not judged:
            objections = book.objections(view_of(book.setup, state, seat), action)
            if objections:
                ruling = book.ruling(objections)
                warnings = ruling.warnings
                if ruling.violations:
                    return Refused(ruling.violations, warnings)
        after = _apply(book, step, action)
    except Paused as paused:
        return Waiting(entry_of(step, action, state.turn), paused.request, warnings)
    except Impossible as impossible:
        broken = core_violation("core/chance", impossible.fault)
        return Refused((broken,), warnings, len(entry_of(step, action, state.turn).outcomes))
    except PluginError as error:
        return Crashed(error, warnings)
    return Played(entry_of(step, action, after.turn), after, warnings)


def _apply(book: Rulebook, step: AnyStep, action: Action | None) -> State:
    """What house rules do before, then the effect, their reactions, and the end conditions."""
    plan = None if action is None else book.plans[type(action)]
    try:
        if plan is None:
            _open(book, step)
        else:
            effect = plan.effect
            effect(step, action)
            if step.outcome is not None:
                credit(step, book.active.verb_ids[plan.verb.name])
        if book.reactions:
            _react(book, step)
        if (outcome := step.outcome or book.ending(step)) is not None:
            step.outcome = ranked(outcome, book.setup.sides, step.out)
            step.turn = Turn(step.turn.phase, ())
            events_of(step).append(Ended(step.outcome))
        elif not book.language.actors.issuperset(step.turn.waiting):
            raise ValueError(f"a turn waits for a tuple of seats, not {step.turn.waiting!r}")
        elif notes_of(step) and step.out:
            step.turn = evolve(step.turn, waiting=still_in(step, step.turn.waiting, set()))
        return state_of(step)
    except crashes() as error:
        raise book.blame(error, plan.verb.name if plan else "the set-up") from error


def _open(book: Rulebook, step: AnyStep) -> None:
    if book.game.opening is not None:
        book.game.opening(step)
        credit(step, f"{book.game.name}/opening")
    for each in book.active.moments.at["opens"]:
        each.act(step)


def _react(book: Rulebook, step: AnyStep) -> None:
    # The list grows as reactions emit events, and those are reacted to in their turn.
    events = events_of(step)
    for event in events:
        for reaction in book.reactions:
            if isinstance(event, reaction.target):
                reaction.act(step, event)
                if len(events) > _MOST_EVENTS:
                    problem = "it reacts to its own events without end"
                    raise PluginError(reaction.plugin, problem, reaction.what)
