"""Runs the rules: plain functions, looked up by the type of an action, on immutable state."""

from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from referee.discovery.loading import ExtraPlugins, described
from referee.errors import CRASH, PluginError, Violation
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, State
from referee.rulebook.active import ActiveRules
from referee.rulebook.language import Language
from referee.rulebook.ruling import LEGAL, Ruling, refusal
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, Paused
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.common import Forfeit, names_a_seat
from referee.rules.events import Ended
from referee.rules.game import Game
from referee.rules.options import Option
from referee.rules.step import AnyStep, Step
from referee.rules.verbs import Verb
from referee.rules.view import AnyView, Setup, View
from referee.text import listing, possessive
from referee.turns import TABLE, Outcome, Turn

_MOST_EVENTS = 100_000


@frozen(eq=False, repr=False)
class Terms:
    """What a record says of its rulebook, and what it takes to assemble that again."""

    house_rules: tuple[str, ...]
    options: FrozenMap[str, str]
    revisions: FrozenMap[str, int]
    declared: tuple[Option, ...]
    given: tuple[tuple[str, str], ...]
    plugins: ExtraPlugins


@frozen(eq=False, repr=False)
class Plan:
    """A verb with its checks in running order, each with the rules that silence it."""

    verb: Verb
    checks: tuple[tuple[Callable[[Any, Any], str | None], Check, frozenset[str]], ...]
    # The phases in which it is enough that a seat is waited for.
    plain_phases: tuple[str, ...] = field(init=False)

    @plain_phases.default
    def _plain_phases(self) -> tuple[str, ...]:
        return () if self.verb.table or self.verb.not_now else self.verb.during


class Rulebook:
    def __init__(self, game: Game, setup: Setup[Any], parts: ActiveRules, terms: Terms) -> None:
        self.game, self.setup, self.active, self.terms = game, setup, parts, terms
        self.language = Language(setup, parts)
        self.actors = self.language.actors
        self.plans: dict[type, Plan] = {}
        for verb in parts.verbs.values():
            checks = parts.checks_on(verb.action)
            if verb.action is Forfeit:
                checks.insert(0, (Check("core/turn", "", names_a_seat, ()), frozenset()))
            self.plans[verb.action] = Plan(verb, tuple((c.run, c, needs) for c, needs in checks))
        self.endings: tuple[Ending, ...] = parts.of_kind(Ending)
        self._reactions = tuple(parts.reactions)
        self.random_plans = tuple(plan for plan in self.plans.values() if plan.verb.random)
        # The typed actions that can be judged just as they come.
        self.typed = frozenset(() if self.language.relettered else self.plans)
        try:
            first = game.start(setup)
            private = FrozenMap({seat: first.private.get(seat) for seat in setup.seats})
            self.first = State(first.turn, first.public, private, first.secret)
        except CRASH as error:
            raise self.blame(error, "the set-up") from error

    def view(self, state: State, seat: str | None) -> AnyView:
        """What a seat may know, built up from the parts that are its to see."""
        setup, notes = self.setup, state.notes
        if seat == TABLE:
            shared = setup, setup.settings, seat, state.turn, state.public, None, state.outcome
            return View(*shared, notes, state.private, state.secret)
        if notes and (len(notes) > 1 or EVERYONE not in notes):
            notes = FrozenMap({who: kept for who, kept in notes.items() if who in (EVERYONE, seat)})
        own: Any = seat
        private = state.private.get(own)
        return View(
            setup, setup.settings, own, state.turn, state.public, private, state.outcome, notes
        )

    def untimely(self, view: AnyView, verb: Verb) -> Ruling | None:
        """Why the view's seat may not use the verb just now, if it may not."""
        seat, turn, word = view.seat, view.turn, verb.action.keyword
        if view.outcome is not None:
            return refusal("core/game-over", f"the game is over; {view.outcome}")
        if verb.table:
            if seat != TABLE:
                return refusal("core/turn", f"only the table may: 'table: {verb.action.usage()}'")
        elif seat == TABLE:
            return refusal("core/turn", f"only a seat may {word()}, not the table")
        elif seat not in turn.waiting and not verb.anytime:
            return refusal("core/turn", f"it is not {possessive(seat)} turn: {_state_of(turn)}")
        if verb.during and turn.phase not in verb.during:
            return refusal("core/turn", f"'{word()}' is not played now: {_state_of(turn)}")
        if verb.not_now is not None:
            try:
                if (reason := verb.not_now(view)) is not None:
                    return refusal("core/turn", _sentence(reason))
            except CRASH as error:
                raise self.blame(error, verb.name) from error
        return None

    def judge(self, view: AnyView, action: Action) -> Ruling:
        """Run every check on an action of the view's seat."""
        plan, turn = self.plans[type(action)], view.turn
        timely = turn.phase in plan.plain_phases and view.seat in turn.waiting
        if not timely or view.seat == TABLE:
            untimely = self.untimely(view, plan.verb)
            if untimely is not None:
                return untimely
        ruling = LEGAL
        silent: tuple[str, ...] = ()
        for run, check, needs in plan.checks:
            if silent and not needs.isdisjoint(silent):
                silent += (check.id,)
                continue
            try:
                message = run(view, action)
                if message is None:
                    continue
                found = (Violation(check.id, _sentence(message)),)
            except CRASH as error:
                raise self.blame(error, check.id) from error
            if check.warns:
                ruling = Ruling(ruling.violations, ruling.warnings + found)
            else:
                ruling = Ruling(ruling.violations + found, ruling.warnings)
                silent += (check.id,)
        return ruling

    def run(
        self, state: State, seat: str, action: Action | None, luck: ChanceFeed
    ) -> tuple[State, AnyStep]:
        """Carry out a legal action, or with None the set-up. It may raise an `Interruption`."""
        step: AnyStep = Step(self.setup, state, seat, luck, self)
        try:
            if action is not None:
                self.plans[type(action)].verb.effect(step, action)
            elif self.game.opening is not None:
                self.game.opening(step)
            if self._reactions:
                self._react(step)
            outcome = step.outcome
            if outcome is None:
                for ending in self.endings:
                    if (outcome := ending.run(step)) is not None:
                        self._refuse_bad_outcome(ending, outcome)
                        break
            turn, private = step.turn, step._privates
            if outcome is not None:
                turn = Turn(turn.phase, ())
                step._events.append(Ended(outcome))
            elif not self.actors.issuperset(turn.waiting):
                raise ValueError(f"a turn waits for a tuple of seats, not {turn.waiting!r}")
            if step.private is not private.get(seat):
                private = private.set(step._seated(seat), step.private)
        except Paused as paused:
            paused.events, paused.audiences = tuple(step._events), step._audiences
            raise
        except CRASH as error:
            what = "the set-up" if action is None else self.plans[type(action)].verb.name
            raise self.blame(error, what) from error
        return State(turn, step.public, private, step.secret, step._notes, outcome), step

    def _react(self, step: AnyStep) -> None:
        # The list grows as reactions emit events, and those are reacted to in their turn.
        for event in step._events:
            for kind, reaction in self._reactions:
                if isinstance(event, kind):
                    reaction.run(step, event)
                    if len(step._events) > _MOST_EVENTS:
                        plugin, rule = self.active.owners[reaction.run.__code__]
                        raise PluginError(plugin, "it reacts to its own events without end", rule)

    def ends(self, step: AnyStep) -> bool:
        return any(ending.run(step) is not None for ending in self.endings)

    def allows(self, step: AnyStep, seat: str, action: Action) -> bool:
        private = FrozenMap({seat: step.private_of(seat)})
        state = State(step.turn, step.public, private, None, step._notes)
        return self.judge(self.view(state, seat), action).legal

    def _refuse_bad_outcome(self, ending: Ending, outcome: object) -> None:
        if type(outcome) is not Outcome or set(outcome.winners) - set(self.setup.sides):
            wanted = f"None or an Outcome for {listing(self.setup.sides, 'or')}"
            problem = f"an end condition returns {wanted}, not {outcome!r}"
            raise PluginError(self.active.plugins[ending.id], problem, ending.id)

    def scores(self, state: State) -> dict[str, int]:
        view, scores = self.view(state, None), dict.fromkeys(self.setup.sides, 0)
        for score in self.active.of_kind(Score):
            try:
                for side in scores:
                    if not isinstance(points := score.run(view, side), int):
                        raise TypeError(f"a score returns a whole number, not {points!r}")
                    scores[side] += points
            except CRASH as error:
                raise self.blame(error, score.id) from error
        return scores

    def remarks(self, state: State) -> tuple[Violation, ...]:
        found: list[Violation] = []
        for remark in self.active.of_kind(Remark):
            try:
                said = remark.run(self.view(state, None))
                messages = [said] if isinstance(said, str) else said or ()
                found += [Violation(remark.id, _sentence(message)) for message in messages]
            except CRASH as error:
                raise self.blame(error, remark.id) from error
        return tuple(found)

    def blame(self, error: BaseException, what: str) -> PluginError:
        """Name the plugin whose code was running last: a game's check may ask a house rule."""
        if isinstance(error, PluginError):
            return PluginError(error.plugin, error.message, error.rule)
        plugin = self.active.plugins.get(what, self.active.plugin)
        trace = error.__traceback__
        while trace is not None:
            plugin, what = self.active.owners.get(trace.tb_frame.f_code, (plugin, what))
            trace = trace.tb_next
        return PluginError(plugin, described(error), what)


def _sentence(message: object) -> str:
    # `return False` must never pass for "legal".
    if not isinstance(message, str) or not message:
        raise TypeError(f"a rule returns a sentence that says what is wrong, or None: {message!r}")
    return message


def _state_of(turn: Turn) -> str:
    waiting = f"waiting for {listing(turn.waiting)}" if turn.waiting else "nobody can act"
    return f"{waiting} ({turn.prompt or turn.phase})"
