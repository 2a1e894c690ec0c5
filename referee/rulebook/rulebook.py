"""Judges by the rules: plain functions, looked up by the type of an action, given a view."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from attrs import evolve, frozen

from referee.discovery.loading import ExtraPlugins, crash
from referee.errors import CRASH, PluginError, Violation
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, State
from referee.rulebook.active import ActiveRules
from referee.rulebook.answers import answers_under
from referee.rulebook.language import Language
from referee.rulebook.ruling import LEGAL, Ruling, refusal
from referee.rules.actions import Action
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.common import Forfeit, names_a_seat
from referee.rules.game import Game
from referee.rules.options import Option
from referee.rules.step import AnyStep
from referee.rules.verbs import Verb
from referee.rules.view import AnyView, Setup, View
from referee.text import listing, possessive
from referee.turns import TABLE, Outcome, Turn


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
    checks: tuple[tuple[Check, frozenset[str]], ...]


class Rulebook:
    """A game with its seats, options and house rules. It holds nothing of any match."""

    def __init__(self, game: Game, setup: Setup[Any], active: ActiveRules, terms: Terms) -> None:
        self.game, self.terms = game, terms
        self.language = Language(setup, active)
        self.use(setup, active)
        with self.blaming("the set-up"):
            first = game.start(setup)
            private = FrozenMap({seat: first.private.get(seat) for seat in setup.seats})
            self.first = State(first.turn, first.public, private, first.secret)

    def use(self, setup: Setup[Any], active: ActiveRules) -> None:
        self.setup, self.active = setup, active
        self.endings: tuple[Ending, ...] = active.of_kind(Ending)
        self.plans: dict[type, Plan] = {}
        for verb in active.verbs.values():
            checks = active.checks_on(verb.action)
            if verb.action is Forfeit:
                checks.insert(0, (Check("core/turn", "", names_a_seat, ()), frozenset()))
            self.plans[verb.action] = Plan(verb, tuple(checks))

    def running(self, active: ActiveRules) -> "Rulebook":
        """A copy that runs other functions for the same rules, such as ones that are watched."""
        twin = copy(self)
        twin.use(evolve(self.setup, answers=answers_under(active)), active)
        return twin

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
        seat, turn = view.seat, view.turn
        if view.outcome is not None:
            return refusal("core/game-over", f"the game is over; {view.outcome}")
        if verb.table:
            if seat != TABLE:
                return refusal("core/turn", f"only the table may: 'table: {verb.action.usage()}'")
        elif seat == TABLE:
            return refusal("core/turn", f"only a seat may {verb.action.keyword()}, not the table")
        elif seat not in turn.waiting and not verb.anytime:
            return refusal("core/turn", f"it is not {possessive(seat)} turn: {_state_of(turn)}")
        if verb.during and turn.phase not in verb.during:
            return refusal(
                "core/turn", f"'{verb.action.keyword()}' is not played now: {_state_of(turn)}"
            )
        if verb.not_now is not None:
            try:
                if (reason := verb.not_now(view)) is not None:
                    return refusal("core/turn", _sentence(reason))
            except CRASH as error:
                raise self.blame(error, verb.name) from error
        return None

    def judge(self, view: AnyView, action: Action) -> Ruling:
        """Run every check on an action of the view's seat."""
        plan = self.plans[type(action)]
        if (untimely := self.untimely(view, plan.verb)) is not None:
            return untimely
        ruling = LEGAL
        silent: tuple[str, ...] = ()
        for check, needs in plan.checks:
            if silent and not needs.isdisjoint(silent):
                silent += (check.id,)
                continue
            try:
                message = check.run(view, action)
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

    def allows(self, state: State, seat: str, action: Action) -> bool:
        return self.judge(self.view(evolve(state, outcome=None), seat), action).legal

    def ending(self, step: AnyStep) -> Outcome | None:
        """The outcome that the first end condition to hold gives."""
        for ending in self.endings:
            try:
                outcome = ending.run(step)
            except CRASH as error:
                raise self.blame(error, ending.id) from error
            if outcome is None:
                continue
            if type(outcome) is not Outcome or set(outcome.winners) - set(self.setup.sides):
                wanted = f"None or an Outcome for {listing(self.setup.sides, 'or')}"
                problem = f"an end condition returns {wanted}, not {outcome!r}"
                raise PluginError(self.active.plugins[ending.id], problem, ending.id)
            return outcome
        return None

    def scores(self, state: State) -> dict[str, int]:
        view, scores = self.view(state, None), dict.fromkeys(self.setup.sides, 0)
        for score in self.active.of_kind(Score):
            with self.blaming(score.id):
                for side in scores:
                    if not isinstance(points := score.run(view, side), int):
                        raise TypeError(f"a score returns a whole number, not {points!r}")
                    scores[side] += points
        return scores

    def remarks(self, state: State) -> tuple[Violation, ...]:
        found: list[Violation] = []
        for remark in self.active.of_kind(Remark):
            with self.blaming(remark.id):
                said = remark.run(self.view(state, None))
                messages = [said] if isinstance(said, str) else said or ()
                found += [Violation(remark.id, _sentence(message)) for message in messages]
        return tuple(found)

    def blame(self, error: BaseException, what: str) -> PluginError:
        """Name the plugin that registered a rule or a verb; anything else is the game's own."""
        return crash(self.active.plugins.get(what, self.active.plugin), error, what)

    @contextmanager
    def blaming(self, what: str) -> Iterator[None]:
        """Blame `what` for a crash in the block. What runs at every step uses `try`, for speed."""
        try:
            yield
        except CRASH as error:
            raise self.blame(error, what) from error


def _sentence(message: object) -> str:
    # `return False` must never pass for "legal".
    if not isinstance(message, str) or not message:
        raise TypeError(f"a rule returns a sentence that says what is wrong, or None: {message!r}")
    return message


def _state_of(turn: Turn) -> str:
    waiting = f"waiting for {listing(turn.waiting)}" if turn.waiting else "nobody can act"
    return f"{waiting} ({turn.prompt or turn.phase})"
