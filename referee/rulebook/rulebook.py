"""Judges by the rules: plain functions, looked up by the type of an action, given a view."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from functools import partial
from typing import Any

from attrs import asdict, evolve, frozen

from referee.cards import Deck
from referee.discovery.loading import ExtraPlugins, crash
from referee.errors import PluginError, Violation, crashes, violation
from referee.faults import Fault, wordings_of
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rulebook.active import ActiveRules
from referee.rulebook.answers import answers_under
from referee.rulebook.language import Language
from referee.rulebook.moments import Owned, react
from referee.rulebook.objection import Objection
from referee.rulebook.order import finish, last_side
from referee.rulebook.ruling import LEGAL, Ruling
from referee.rulebook.sealed import openings
from referee.rules.actions import Action
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.common import Forfeit, names_a_seat
from referee.rules.game import Game
from referee.rules.options import Option
from referee.rules.step import AnyStep
from referee.rules.verbs import Verb
from referee.rules.view import AnyView, Setup, notes_of, view_of
from referee.text import listing
from referee.turns import TABLE, Order, Outcome, ranked

Effect = Callable[[AnyStep, Action | None], None]


@frozen(eq=False, repr=False)
class Terms:
    """What a record says of its rulebook, and what it takes to assemble that again."""

    house_rules: tuple[str, ...]
    options: FrozenMap[str, str]
    revisions: FrozenMap[str, int]
    declared: tuple[Option, ...]
    given: tuple[tuple[str, str], ...]
    plugins: ExtraPlugins
    # The text of each option that was given, but that records leave out.
    left_out: FrozenMap[str, str]


@frozen(eq=False, repr=False)
class Plan:
    """A verb with its checks in running order, each with the rules that silence it.

    The `effect` includes what house rules do before the verb's own. In the `open_phases`, any seat
    that is waited for may use it.
    """

    verb: Verb
    checks: tuple[tuple[Check, frozenset[str]], ...]
    effect: Effect
    open_phases: tuple[str, ...]


class Rulebook:
    """A game with its seats, options and house rules. It holds nothing of any match."""

    def __init__(self, game: Game, setup: Setup[Any], active: ActiveRules, terms: Terms) -> None:
        self.game, self.terms = game, terms
        self.language = Language(setup, active)
        self.use(setup, active)
        # To look at, never to play on.
        self.first = self._first_state()
        # It may hold a list or the like, which the game hands to every match.
        self._starts_mutable = not _can_hash(self.first)
        if self._starts_mutable:
            self.first = self.new_state()

    def new_state(self) -> State:
        """A first state that shares nothing mutable with another match's."""
        first = self._first_state()
        if self._starts_mutable:
            with suppress(Exception):
                return deepcopy(first)
        return first

    def _first_state(self) -> State:
        with self.blaming("the set-up"):
            made = self.game.start(self.setup)
            private = FrozenMap({seat: made.private.get(seat) for seat in self.setup.seats})
            return State(made.turn, made.public, private, made.secret)

    def use(self, setup: Setup[Any], active: ActiveRules) -> None:
        self.setup, self.active = setup, active
        self.order: Order | None = None
        if turns := self.game.turns:
            turns = evolve(turns, together={**turns.together, **openings(self.game.verbs)})
            self.order = Order.at(turns, setup.seats, setup.sides)
        self.endings: tuple[Ending, ...] = active.of_kind(Ending)
        at = active.moments.at
        self.reactions = tuple(at["reacts"])
        self.interrupt: Callable[[AnyStep, Any], None] | None = (
            partial(react, at["interrupts"]) if at["interrupts"] else None
        )
        self.random_verbs = tuple(verb for verb in active.verbs.values() if verb.random)
        self.plans: dict[type, Plan] = {}
        for verb in active.verbs.values():
            checks = active.checks_on(verb.action)
            if verb.action is Forfeit:
                checks.insert(0, (Check("core/turn", "", names_a_seat, ()), frozenset()))
            before = tuple(each for each in at["before"] if each.target is verb.action)
            open_phases = () if verb.table or verb.not_now else verb.during
            effect = _after(before, verb.effect)
            self.plans[verb.action] = Plan(verb, tuple(checks), effect, open_phases)

    @property
    def deck(self) -> Deck | None:
        """The cards that records may name."""
        own = getattr(self.setup.settings, "deck", None)
        return own if isinstance(own, Deck) else self.game.deck

    @property
    def phases(self) -> dict[str, str]:
        """What happens in each phase. One that is only known from a verb has no sentence."""
        named = [phase for verb in self.active.verbs.values() for phase in verb.during]
        return {**self.game.phases} | {p: "" for p in named if p not in self.game.phases}

    def running(
        self, active: ActiveRules, around_operations: Callable[[Any], Any] | None = None
    ) -> "Rulebook":
        """A copy that runs other functions for the same rules, such as ones that are watched."""
        twin, answers = copy(self), answers_under(active)
        if around_operations is not None:
            for each in active.moments.operations.values():
                answers[each.key] = around_operations(answers[each.key])
        twin.use(evolve(self.setup, answers=answers), active)
        return twin

    def view(self, state: State, seat: str | None) -> AnyView:
        return view_of(self.setup, state, seat)

    def _out_of_time(self, view: AnyView, verb: Verb) -> Objection | None:
        seat, turn = view.seat, view.turn
        if (end := view.outcome) is not None:
            facts = {"kind": end.kind, "winners": end.winners, "reason": end.reason}
            return Objection.core("core/game-over", "game-over", **facts, rule=end.rule)
        if verb.table:
            if seat != TABLE:
                return Objection.core("core/turn", "table-only", usage=verb.action.usage())
        elif seat == TABLE:
            return Objection.core("core/turn", "seats-only", action=verb.action.keyword())
        elif view.out and (side := self.setup.side_of(seat)) in view.out:
            return Objection.core("core/turn", "side-out", side=side)
        elif seat not in turn.waiting and not verb.anytime:
            return Objection.core("core/turn", "not-your-turn", seat=seat, **asdict(turn))
        if verb.during and turn.phase not in verb.during:
            action = verb.action.keyword()
            return Objection.core("core/turn", "wrong-phase", action=action, **asdict(turn))
        if verb.not_now is not None:
            try:
                if (reason := verb.not_now(view)) is not None:
                    return Objection("core/turn", reason, wordings_of(verb.not_now), verb.name)
            except crashes() as error:
                raise self.blame(error, verb.name) from error
        return None

    def is_timely(self, view: AnyView, verb: Verb) -> bool:
        """Whether the view's seat may use the verb just now."""
        seat, turn = view.seat, view.turn
        if turn.phase in self.plans[verb.action].open_phases and seat in turn.waiting:
            return seat != TABLE
        return self._out_of_time(view, verb) is None

    def untimely(self, view: AnyView, verb: Verb) -> Ruling | None:
        """Why the view's seat may not use the verb just now, if it may not."""
        objection = self._out_of_time(view, verb)
        return None if objection is None else self.ruling((objection,))

    def objections(self, view: AnyView, action: Action) -> tuple[Objection, ...]:
        """Run every check on an action of the view's seat."""
        plan, seat, turn = self.plans[type(action)], view.seat, view.turn
        # Nobody is waited for once the game is over.
        is_due = turn.phase in plan.open_phases and seat in turn.waiting and seat != TABLE
        if not is_due and (untimely := self._out_of_time(view, plan.verb)):
            return (untimely,)
        found: tuple[Objection, ...] = ()
        silent: tuple[str, ...] = ()
        for check, needs in plan.checks:
            if silent and not needs.isdisjoint(silent):
                silent += (check.id,)
                continue
            run = check.run
            try:
                if (said := run(view, action)) is None:
                    continue
                found += (Objection(check.id, said, wordings_of(run), check.id, check.warns),)
            except crashes() as error:
                raise self.blame(error, check.id) from error
            if not check.warns:
                silent += (check.id,)
        return found

    def ruling(self, objections: tuple[Objection, ...]) -> Ruling:
        """The objections in words."""
        violations: list[Violation] = []
        warnings: list[Violation] = []
        for each in objections:
            try:
                (warnings if each.warns else violations).append(each.worded())
            except crashes() as error:
                raise self.blame(error, each.source) from error
        return Ruling(tuple(violations), tuple(warnings))

    def judge(self, view: AnyView, action: Action) -> Ruling:
        objections = self.objections(view, action)
        return self.ruling(objections) if objections else LEGAL

    def is_legal(self, view: AnyView, action: Action) -> bool:
        """What `judge` would find, with no sentence made."""
        objections = self.objections(view, action)
        return not objections or all(each.warns for each in objections)

    def allows(self, state: State, seat: str, action: Action) -> bool:
        view = self.view(state, seat)
        view.outcome = None
        return type(action) in self.plans and self.is_legal(view, action)

    def ending(self, step: AnyStep) -> Outcome | None:
        """The outcome that the first end condition to hold gives."""
        for ending in self.endings:
            run = ending.run
            try:
                outcome = run(step)
            except crashes() as error:
                raise self.blame(error, ending.id) from error
            if outcome is None:
                continue
            if type(outcome) is not Outcome or set(outcome.winners) - set(self.setup.sides):
                wanted = f"None or an Outcome for {listing(self.setup.sides, 'or')}"
                problem = f"an end condition returns {wanted}, not {outcome!r}"
                raise PluginError(self.active.plugins[ending.id], problem, ending.id)
            with self.blaming(ending.id):
                return ranked(evolve(outcome, rule=ending.id), self.setup.sides, step.out)
        return last_side(step) if notes_of(step) else None

    def finish(self, step: AnyStep, seat: str) -> None:
        finish(step, seat)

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
                for each in [said] if isinstance(said, str | Fault) else said or ():
                    found.append(violation(remark.id, each, wordings_of(remark.run)))
        return tuple(found)

    def blame(self, error: BaseException, what: str) -> PluginError:
        """Name the plugin that registered a rule or a verb; anything else is the game's own."""
        return crash(self.active.plugins.get(what, self.active.plugin), error, what)

    @contextmanager
    def blaming(self, what: str) -> Iterator[None]:
        """Blame `what` for a crash in the block. What runs at every step uses `try`, for speed."""
        try:
            yield
        except crashes() as error:
            raise self.blame(error, what) from error


def _after(before: tuple[Owned, ...], effect: Effect) -> Effect:
    def all_of_it(step: AnyStep, action: Action | None) -> None:
        for each in before:
            each.act(step, action)
        effect(step, action)

    return all_of_it if before else effect


def _can_hash(state: State) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True
