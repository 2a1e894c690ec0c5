"""What a front end may ask of a match's rules, and whether it has anything to hide."""

from collections.abc import Mapping, Sized
from typing import Literal

import attrs

from referee.cards import Deck
from referee.faults import Wording, wordings_of
from referee.hidden import EVERYONE, NOBODY, State
from referee.rulebook.core_faults import CORE_WORDINGS
from referee.rulebook.rulebook import Rulebook
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.game import Game
from referee.rules.verbs import Verb

Secrecy = Literal["none", "table", "seats"]


@attrs.frozen(eq=False, repr=False)
class RulesInForce:
    """The `game`, with every verb and every rule `by_id` that it has in one match, and its deck."""

    game: Game
    verbs: tuple[Verb, ...]
    by_id: Mapping[str, Check | Remark | Score | Ending]
    deck: Deck | None


def rules_in_force(book: Rulebook) -> RulesInForce:
    active = book.active
    return RulesInForce(book.game, tuple(active.verbs.values()), dict(active.rules), book.deck)


def wordings_in(rules: RulesInForce) -> dict[str, Mapping[str, Wording]]:
    """The faults that each rule declares, the core's too, by rule and code."""
    found = {rule: dict(declared) for rule, declared in CORE_WORDINGS.items()}
    for verb in rules.verbs:
        found["core/turn"] |= wordings_of(verb.not_now)
        found["core/answer"] |= wordings_of(verb.answer and verb.answer.judge)
    found["core/turn"] |= wordings_of(rules.game.solver and rules.game.solver.misplaced)
    return {id: wordings_of(rule.run) for id, rule in rules.by_id.items()} | found


def secrecy_of(book: Rulebook, state: State) -> Secrecy:
    # A part that is as the game began follows from the terms, which everyone knows.
    changed = (part for seat, part in state.private.items() if part != book.first.private[seat])
    if any(map(_holds_something, changed)) or set(state.notes) - {EVERYONE, NOBODY}:
        return "seats"
    secret = (verb for verb in book.active.verbs.values() if verb.secret)
    if any(book.is_timely(book.view(state, s), verb) for verb in secret for s in book.setup.seats):
        return "seats"
    return "table" if _holds_something(state.secret) or NOBODY in state.notes else "none"


def _holds_something(part: object) -> bool:
    if isinstance(part, Sized):
        return len(part) > 0
    if attrs.has(kind := type(part)):
        return any(_holds_something(getattr(part, each.name)) for each in attrs.fields(kind))
    return part is not None
