"""Attempts that a record says were refused, bound to their actions and rules."""

from attrs import frozen

from referee.errors import Unreadable, own_name
from referee.faults import Fault
from referee.record import UNREADABLE, Move
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.checks import Check
from referee.text import fold

_CORE_RULES = "core/turn", "core/game-over"


@frozen(eq=False, repr=False)
class Attempt:
    """The `action` is None if the `words` cannot be read. It should break `rule`."""

    line: int
    seat: str
    words: str
    action: Action | None
    rule: str | None

    def move(self, book: Rulebook) -> Move:
        words = self.words if self.action is None else book.language.written(self.action)[0]
        return Move(self.seat, words, refused=True, rule=self.rule)


def read_attempt(book: Rulebook, line: int, seat: str, words: str, rule: str | None) -> Attempt:
    """Words that are no action must be marked so, or a slip in typing would pass as a refusal."""
    rule = None if rule is None else _rule_named(book, rule)
    try:
        return Attempt(line, seat, words, book.language.action(seat, words), rule)
    except Unreadable as error:
        if rule == UNREADABLE:
            return Attempt(line, seat, words, None, rule)
        advice = "{} (if that is why it was refused, name 'unreadable' as its rule)"
        raise Unreadable(error.fault.within(advice)) from None


def has_no(what: str) -> Unreadable:
    """The error for an attempt with an answer or with chance."""
    problem = "a refused attempt changes nothing, so it has no {what}"
    return Unreadable(problem, code="attempt-with-effect", what=what)


def _rule_named(book: Rulebook, name: str) -> str:
    """A rule's id, from that or from its last part."""
    checks = (check.id for check in book.active.of_kind(Check) if not check.warns)
    known = list(dict.fromkeys([*checks, *_CORE_RULES, UNREADABLE]))
    meant = [id for id in known if fold(id) == fold(name)]
    meant = meant or [id for id in known if fold(own_name(id)) == fold(name)]
    if len(meant) != 1:
        raise Unreadable(Fault.unknown("rule", name, meant or known))
    return meant[0]
