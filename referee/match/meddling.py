"""The house rules that a game's sampler and hints cannot allow for, and why not.

A rule that has looked at a secret tells of it even by staying silent. Whether a rule is named here
follows from the rules and from public play alone, so that a refusal tells nobody anything.
"""

from collections.abc import Iterator, Mapping

from referee.audit.foreign import foreign_code, foreign_rules, secret_actions_judged
from referee.audit.peeking import Watch
from referee.hidden import State
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules.chance import ChanceFeed
from referee.rules.house import Note, changes_of
from referee.rules.solvers import Undecided
from referee.rules.verbs import Verb


def by_design(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The rules that act out of sight, so that nobody can know whether they have."""
    rules, at = foreign_rules(book), book.active.moments.at
    for rule, _ in book.active.house_rules:
        # A game without a sampler cannot answer even for the rules that it knows.
        if rule.name in rules or book.game.sampler is None:
            if changes_of(rule, Note):
                yield rule.name, "keeps a hidden note"
            if any(verb.secret for verb in changes_of(rule, Verb)):
                yield rule.name, "has a secret action"
    if book.game.sampler is None:
        return
    actions = [verb.action for verb in book.active.verbs.values() if verb.secret]
    events = [event for event in book.active.events if event.secret is True]
    for each in at["instead"]:
        if each.owner in rules:
            yield each.owner, "acts instead of the game"
    for each in *at["before"], *at["interrupts"], *at["reacts"]:
        if each.owner in rules and any(issubclass(kind, each.target) for kind in actions + events):
            yield each.owner, "acts on what is done in secret"


def judging_in_secret(book: Rulebook) -> list[str]:
    """The rules that check a secret action, and so narrow what its secret can be."""
    return [each.owner for each, _ in foreign_code(book) if any(secret_actions_judged(book, each))]


class InPlay:
    """Goes over a match's steps again, under watch. `found` has each rule's first offence."""

    def __init__(self, book: Rulebook, state: State, found: Mapping[str, str]) -> None:
        self.found, self._book, self._state = dict(found), book, state
        watching = book.game.sampler is not None and foreign_code(book)
        self._watch = Watch(book, book.setup.seats) if watching else None

    def add(self, entry: Entry) -> "InPlay":
        if self._watch is None:
            return self
        before, seat, action = self._state, entry.seat, entry.action
        is_secret = action is not None and self._book.plans[type(action)].verb.secret
        judging = self._watch.judge(before, seat, action)[1] if action and not is_secret else []
        played, playing = self._watch.play(before, seat, action, ChanceFeed(given=entry.outcomes))
        if played is None:
            raise Undecided("a step of this match does not do the same when it is run again")
        self._state = after = played.state
        same = (after.turn, after.public) == (before.turn, before.public)
        unnoticed = is_secret and same and not entry.seen_by(None)
        for conduct in judging + playing:
            # An ending runs after every step, and must not tell that there has been one.
            if unnoticed and not conduct.acts:
                continue
            if conduct.looked or conduct.overheard:
                self.found.setdefault(conduct.rule, "has looked at a secret or changed one")
            elif conduct.by_hand:
                self.found.setdefault(conduct.rule, "has changed the position by hand")
        return self
