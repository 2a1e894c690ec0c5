"""Draws afresh all that a seat cannot know, through the game's and the house rules' samplers."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from attrs import evolve

from referee.errors import crashes
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, State
from referee.match.knowledge import AnyWorld, Knowledge
from referee.rulebook.moments import ACTS
from referee.rulebook.rulebook import Rulebook
from referee.rules.events import Disclosed
from referee.rules.house import Change, HouseRule, Note, changes_of
from referee.rules.solvers import Budget, Undecided
from referee.rules.step import state_of
from referee.rules.verbs import Verb

T = TypeVar("T")

_STEPS_A_WORLD = 500


def hides_nothing(book: Rulebook, state: State) -> bool:
    """Whether neither the game nor a house rule has a secret, so that there is nothing to draw."""
    return not (
        _has_own_secrets(book, state)
        or any(verb.secret for verb in book.active.verbs.values())
        or any(changes_of(rule, Note) for rule, _ in book.active.house_rules)
    )


def _has_own_secrets(book: Rulebook, state: State) -> bool:
    game, first = book.game, book.first
    return (
        game.sampler is not None
        or any(verb.secret for verb in game.verbs)
        or (state.private, state.secret) != (first.private, first.secret)
    )


def refuse_without_samplers(known: Knowledge, state: State) -> None:
    """A world that ignored a secret, or what was told of one, would be unfair in silence."""
    book = known.book
    if book.game.sampler is None and _has_own_secrets(book, state):
        raise Undecided(f"{book.game.name} has secrets, and no sampler to draw them afresh")
    for rule, plugin in book.active.house_rules:
        why = book.active.is_foreign(plugin) and _why_it_needs_a_sampler(rule, known)
        if why:
            advice = "has no @rule.samples to allow for that"
            raise Undecided(f"the house rule {rule.name} {why}, and {advice}")


def _why_it_needs_a_sampler(rule: HouseRule, known: Knowledge) -> str | None:
    verbs = changes_of(rule, Verb)
    changes = {change.how for change in changes_of(rule, Change)}
    if "samples" in changes:
        return None
    if changes_of(rule, Note):
        return "keeps a hidden note"
    if any(verb.secret for verb in verbs):
        return "has a secret action"
    if known.book.game.sampler is None:
        return None
    if "instead" in changes:
        return "acts instead of the game"
    # Nothing says whose a plain sentence was, so every rule that acts may have told it.
    telling = (*rule.events, *([Disclosed] if verbs or changes & set(ACTS) else []))
    if any(event.reveals and isinstance(event, telling) for event in known.past.events):
        return "may have told a secret"
    return None


def sampled_state(known: Knowledge, rng: Random, budget: Budget) -> State:
    book = known.book
    while True:
        budget.spend(_STEPS_A_WORLD)
        world = known.world(rng, budget)
        if book.game.sampler is not None:
            consult(book, "the sampler", book.game.sampler, world)
        samplers = book.active.moments.at["samples"]
        if all(consult(book, each.what, each.run, world) is not False for each in samplers):
            return _with_secrets_of(state_of(world), known)


def consult(book: Rulebook, what: str, function: Callable[[AnyWorld], T], world: AnyWorld) -> T:
    """Run a plugin's function on a world. Giving up is no crash."""
    try:
        return function(world)
    except Undecided:
        raise
    except crashes() as error:
        raise book.blame(error, what) from error


def _with_secrets_of(drawn: State, known: Knowledge) -> State:
    """What the seat sees stays as it is, whatever a sampler has done."""
    seen, own = known.state, (EVERYONE, known.seat)
    private = {seat: (seen if seat in own else drawn).private[seat] for seat in seen.private}
    notes = dict(seen.notes)
    notes.update((who, kept) for who, kept in drawn.notes.items() if who not in own)
    return evolve(seen, private=FrozenMap(private), secret=drawn.secret, notes=FrozenMap(notes))
