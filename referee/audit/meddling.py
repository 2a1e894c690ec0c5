"""The house rules that a game's sampler and hints cannot allow for, and why not.

A rule that has looked at a secret tells of it even by staying silent. Whether a rule is named here
follows from the rules and from public play alone, so that a refusal tells nobody anything.
"""

from collections.abc import Iterator

from attrs import frozen

from referee.audit.foreign import foreign_code, foreign_rules, secret_actions_judged
from referee.audit.peeking import Conduct, Watch
from referee.budget import Undecided
from referee.hidden import State
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed
from referee.rules.house import Note, changes_of
from referee.rules.verbs import Verb


@frozen(repr=False)
class Meddling:
    """What a house `rule` has done. If that was in `judging` an action, this is the verb's name."""

    rule: str
    deed: str
    judging: str | None = None

    def __str__(self) -> str:
        return f"the house rule {self.rule} {self.deed}"


def by_design(book: Rulebook) -> Iterator[Meddling]:
    """The rules that act out of sight, so that nobody can know whether they have."""
    rules, at = foreign_rules(book), book.active.moments.at
    for rule, _ in book.active.house_rules:
        # A game without a sampler cannot answer even for the rules that it knows.
        if rule.name in rules or book.game.sampler is None:
            if changes_of(rule, Note):
                yield Meddling(rule.name, "keeps a hidden note")
            if any(verb.secret for verb in changes_of(rule, Verb)):
                yield Meddling(rule.name, "has a secret action")
    actions = [verb.action for verb in book.active.verbs.values() if verb.secret]
    events = [event for event in book.active.events if event.secret is True]
    for each in at["instead"]:
        if each.owner in rules and book.game.sampler is not None:
            yield Meddling(each.owner, "acts instead of the game")
    for each in *at["before"], *at["interrupts"], *at["reacts"]:
        if each.owner in rules and any(issubclass(kind, each.target) for kind in actions + events):
            yield Meddling(each.owner, "acts on what is done in secret")


def unasked(
    book: Rulebook, found: tuple[Meddling, ...], tried: set[type[Action] | None]
) -> Iterator[Meddling]:
    """The checks that narrow a secret, and that a sampler has not `tried` its world against."""
    verbs = {plan.verb.name: plan.verb for kind, plan in book.plans.items() if kind in tried}
    yield from (each for each in found if each.judging and each.judging not in verbs)
    if None not in tried and not any(verb.secret for verb in verbs.values()):
        for function, _ in foreign_code(book):
            if any(secret_actions_judged(book, function)):
                yield Meddling(function.owner, "judges a secret action")


class InPlay:
    """Goes over a match's steps again, under watch. `found` is in the order of play."""

    def __init__(self, book: Rulebook, state: State, found: tuple[Meddling, ...]) -> None:
        self.found, self._book, self._state = found, book, state
        has_secrets = (
            book.game.sampler
            or book.active.moments.at["samples"]
            or any(verb.sealed for verb in book.active.verbs.values())
        )
        self._watch = Watch(book, book.setup.seats) if has_secrets and foreign_code(book) else None

    def add(self, entry: Entry) -> "InPlay":
        if self._watch is None:
            return self
        before, seat, action = self._state, entry.seat, entry.action
        verb = None if action is None else self._book.plans[type(action)].verb
        if action and verb and not verb.secret:
            self._note(self._watch.judge(before, seat, action)[1], verb.name)
        played, conduct = self._watch.play(before, seat, action, ChanceFeed(given=entry.outcomes))
        if played is None:
            raise Undecided("a step of this match does not do the same when it is run again")
        self._state = after = played.state
        same = (after.turn, after.public) == (before.turn, before.public)
        if verb and verb.secret and same and not entry.seen_by(None):
            # An ending runs after every step, and must not tell that there has been one.
            conduct = [each for each in conduct if each.acts]
        self._note(conduct, None)
        return self

    def _note(self, conduct: list[Conduct], judging: str | None) -> None:
        """A rule's first deed is all that counts, since later ones may depend on what it saw."""
        for each in conduct:
            if each.looked or each.overheard:
                deed = "has looked at a secret or changed one"
            elif each.by_hand and self._book.game.sampler is not None:
                deed = "has changed the position by hand"
            else:
                continue
            if not any(
                old.rule == each.rule and old.judging in (None, judging) for old in self.found
            ):
                self.found += (Meddling(each.rule, deed, judging),)
