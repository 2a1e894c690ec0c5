"""Draws afresh all that a seat cannot know, through the game's and the house rules' samplers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import TypeVar

from attrs import evolve

from referee.audit.meddling import Meddling, by_design, unasked
from referee.budget import Budget, Undecided
from referee.errors import PluginError, Unreadable, crashes
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, State
from referee.match.choosing import random_action
from referee.match.engine import Engine, Origin
from referee.match.knowledge import AnyWorld, Knowledge
from referee.match.sources import Seeded
from referee.match.viewers import Viewers
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.sealed import orders, orders_due
from referee.rules.chance import NO_CHANCE
from referee.rules.events import Sealed, Unsealed
from referee.rules.house import Note, changes_of
from referee.rules.step import Step, state_of
from referee.rules.view import sharers
from referee.rules.world import actions_tried
from referee.turns import TABLE, Turn

T = TypeVar("T")

_STEPS_A_WORLD = 500


def knowledge_at_rest(engine: Engine, viewers: Viewers, seat: str | None) -> Knowledge:
    if engine.position.paused:
        raise Undecided("play is paused until the roll or the card is supplied")
    known = viewers.knowledge(seat)
    if known.has_forgotten and known.state.outcome is None:
        raise Undecided(f"this world was drawn for another, and lacks what {seat} saw in secret")
    return evolve(known, meddling=viewers.meddling())


def sampled(
    engine: Engine, viewers: Viewers, seat: str | None, rng: Random, budget: Budget
) -> Engine:
    """A world for a seat. Where there is nothing to draw, it keeps the match's past."""
    known, state = knowledge_at_rest(engine, viewers, seat), engine.position.state
    chance = Seeded(str(rng.random()))
    if seat == TABLE or not has_secrets(known, state):
        return engine.bare_fork(chance)
    _refuse_without_samplers(known, state)
    token = seat and viewers.token(seat)
    hidden = known.hidden_chance or bool(engine.origin and engine.origin.hidden_chance)
    origin = Origin(_new_world(known, rng, budget), known.past, seat, token, hidden, known.meddling)
    world = Engine(known.book, origin=origin)
    world.hand_over(chance)
    return world


def hint(known: Knowledge, budget: Budget) -> object:
    book = known.book
    if known.seat == TABLE:
        raise Unreadable(
            "a hint is for a seat: {seats:or}", code="not-a-seat", seats=book.setup.seats
        )
    if book.game.hint is None:
        raise Undecided(f"{book.game.name} has no hints")
    for meddling in *by_design(book), *known.meddling:
        raise Undecided(f"{meddling}, and a hint cannot allow for that")
    # The same knowledge gives the same hint.
    return consult(book, "the hint", book.game.hint, known.world(Random(0), budget))


def has_secrets(known: Knowledge, state: State) -> bool:
    """The true state is looked at last: without these other signs, it follows from public play."""
    book = known.book
    return (
        known.hidden_chance
        or any(verb.secret for verb in book.active.verbs.values())
        or any(changes_of(rule, Note) for rule, _ in book.active.house_rules)
        or _has_own_secrets(book, state)
    )


def _has_own_secrets(book: Rulebook, state: State) -> bool:
    game, first = book.game, book.first
    return (
        game.sampler is not None
        or any(verb.secret for verb in game.verbs)
        or (state.private, state.secret) != (first.private, first.secret)
    )


def _refuse_without_samplers(known: Knowledge, state: State) -> None:
    """A world that ignored a secret, or what was told of one, would be unfair in silence."""
    book = known.book
    # Checks are left for the game's sampler to ask.
    in_play = (each for each in known.meddling if not (each.judging and book.game.sampler))
    _refuse_unless_sampled(book, [*by_design(book), *in_play])
    # A hidden roll counts even if it left no trace, or the refusal would tell how it fell.
    unclaimed = known.hidden_chance and not book.active.moments.at["samples"]
    if book.game.sampler is None and (unclaimed or _has_own_secrets(book, state)):
        raise Undecided(f"{book.game.name} has secrets, and no sampler to draw them afresh")


def _refuse_unless_sampled(book: Rulebook, found: Iterable[Meddling]) -> None:
    for meddling in found:
        if all(each.owner != meddling.rule for each in book.active.moments.at["samples"]):
            raise Undecided(f"{meddling}, and has no @rule.samples to allow for that")


def _new_world(known: Knowledge, rng: Random, budget: Budget) -> State:
    book = known.book
    while True:
        budget.spend(_STEPS_A_WORLD)
        state = _sampled_by_the_game(known, rng, budget)
        for each in book.active.moments.at["samples"]:
            # Each has a world of its own, since the last may have changed `turn` or `public`.
            world = known.world(rng, budget, state)
            if consult(book, each.what, each.run, world) is False:
                break
            state = _with_secrets_of(state_of(world), known)
        else:
            state = _with_sealed_orders(known, state, rng, budget)
            if state.outcome is not None or not _would_have_ended(book, state):
                return state


def _sampled_by_the_game(known: Knowledge, rng: Random, budget: Budget) -> State:
    book = known.book
    if book.game.sampler is None:
        return known.state
    world = known.world(rng, budget)
    consult(book, "the sampler", book.game.sampler, world)
    state = _with_secrets_of(state_of(world), known)
    if book.setup.house_rules and state != known.state:
        _refuse_unless_sampled(book, unasked(book, known.meddling, actions_tried(world)))
    return state


def _with_sealed_orders(known: Knowledge, state: State, rng: Random, budget: Budget) -> State:
    """Legal orders at random, for each other seat that has sealed its own."""
    book, phase = known.book, state.turn.phase
    verbs = [verb for verb in book.random_verbs if verb.sealed and phase in verb.during]
    if not verbs:
        return state
    since = takewhile(lambda event: not isinstance(event, Unsealed), reversed(known.past.events))
    world = known.world(rng, budget, evolve(state, outcome=None))
    for seat in (e.seat for e in since if isinstance(e, Sealed) and e.seat != known.seat):
        world.turn = Turn(phase, (seat,))
        while len((view := book.view(state_of(world), seat)).sealed) < orders_due(verbs[0], view):
            budget.spend(_STEPS_A_WORLD)
            if (order := random_action(book, view, rng)) is None:
                raise Undecided(f"no sealed orders are found that {seat} could have written")
            if book.plans[type(order)].verb.sealed:
                orders.set(world, (*view.sealed, order), seat)
    return _with_secrets_of(state_of(world), known)


def _would_have_ended(book: Rulebook, state: State) -> bool:
    """Whoever acted last. An ending that fails on a step which never was proves nothing."""
    with suppress(PluginError):
        return all(Step(book, state, seat, NO_CHANCE).ends() for seat in book.setup.seats)
    return False


def consult(book: Rulebook, what: str, function: Callable[[AnyWorld], T], world: AnyWorld) -> T:
    """Run a plugin's function on a world. Giving up is no crash."""
    try:
        return function(world)
    except Undecided:
        raise
    except crashes() as error:
        raise book.blame(error, what) from error


def _with_secrets_of(world: State, known: Knowledge) -> State:
    """What the seat sees stays as it is, whatever a sampler has done."""
    seen, own = known.state, (EVERYONE, known.seat)
    shared = sharers(known.book.setup, known.seat)
    private = {seat: (seen if seat in shared else world).private[seat] for seat in seen.private}
    notes = dict(seen.notes)
    notes.update((who, kept) for who, kept in world.notes.items() if who not in own)
    return evolve(seen, private=FrozenMap(private), secret=world.secret, notes=FrozenMap(notes))
