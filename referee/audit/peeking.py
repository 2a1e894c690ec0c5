"""Notices when a rule looks at a secret, which makes its verdict depend on that secret.

A solver allows for the rules of its own plugin. Code from any other is foreign to it.
"""

import operator
import sys
from collections.abc import Callable, Collection, Iterable
from copy import copy
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any

import attrs

from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, Interruption
from referee.rules.checks import Check
from referee.rules.events import Event

if TYPE_CHECKING:
    from referee.rulebook.rulebook import Rulebook


class _Spy:
    """Passes for a private part, and reports each use."""

    def __init__(self, part: Any, report: Callable[[], None]) -> None:
        self.held = part, report

    def __getattribute__(self, name: str) -> Any:
        return getattr(_used(self), name)


def _used(spy: _Spy) -> Any:
    part, report = object.__getattribute__(spy, "held")
    report()
    return part


def _passed_on(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda spy, *others: operation(_used(spy), *others)


# Python looks these up on the class.
for _use in (bool, len, iter, hash, str, repr, operator.eq, operator.getitem, operator.contains):
    setattr(_Spy, f"__{_use.__name__}__", _passed_on(_use))


def _spied(state: State, seats: Iterable[str], report: Callable[[], None]) -> State:
    spies = {seat: _Spy(state.private[seat], report) for seat in seats}
    return attrs.evolve(state, private=FrozenMap({**state.private, **spies}))


def _is_foreign(book: "Rulebook", plugin: str) -> bool:
    return plugin not in (book.active.plugin, "referee")


def has_foreign_code(book: "Rulebook") -> bool:
    return any(_is_foreign(book, plugin) for plugin in book.active.plugins.values())


def _is_foreign_function(book: "Rulebook", function: Any) -> bool:
    owner = book.active.owners.get(getattr(function, "__code__", None))  # type: ignore[arg-type]
    return owner is None or _is_foreign(book, owner[0])


def foreign_reactions(book: "Rulebook") -> tuple[type[Event], ...]:
    """The events to which foreign code reacts."""
    return tuple(kind for kind, r in book.active.reactions if _is_foreign_function(book, r.run))


def reads_private(book: "Rulebook", state: State, seat: str, rule: str, action: Action) -> bool:
    """Whether a check looks at the acting seat's private part to judge an action."""
    check, looks = book.active.rules.get(rule), []
    if not isinstance(check, Check):
        return True
    check.run(book.view(_spied(state, [seat], lambda: looks.append(rule)), seat), action)
    return bool(looks)


class Watch:
    """Plays moves, and notes what foreign code does with the secrets of some seats.

    It has `peeked` if it looked at one. It has `meddled` if an effect or a reaction did, or
    changed the position, since answers may then no longer follow from the set-up.
    """

    def __init__(self, book: "Rulebook", seats: Collection[str]) -> None:
        self.peeked = self.meddled = False
        self._book, self._seats = book, seats
        self._reacted_to = foreign_reactions(book)
        self._unreacting = copy(book)
        self._unreacting._reactions = tuple(
            each for each in book.active.reactions if not _is_foreign_function(book, each[1].run)
        )
        effects = [verb.effect for verb in book.active.verbs.values()]
        effects += [reaction.run for _, reaction in book.active.reactions]
        self._effects = {getattr(effect, "__code__", None) for effect in effects}

    def play(
        self, state: State, seat: str, action: Action | None, luck: ChanceFeed, setting_up: bool
    ) -> State | None:
        """The state after a move, or None if the game goes no further."""
        book = self._book
        spied = state if setting_up else _spied(state, self._seats, self._look)
        if action is not None and book.judge(book.view(spied, seat), action).violations:
            return None
        try:
            after, step = book.run(state, seat, action, luck)
            book.run(spied, seat, action, luck)
            if any(isinstance(event, self._reacted_to) for event in step.events):
                self.peeked |= setting_up
                self._compare(self._unreacting.run(state, seat, action, luck)[0], after)
        except Interruption:
            return None
        if action is not None and _is_foreign_function(book, book.plans[type(action)].verb.effect):
            self._compare(state, after)
        return after

    def _compare(self, expected: State, found: State) -> None:
        if (expected.public, expected.private) != (found.public, found.private):
            self.peeked = self.meddled = True

    def _look(self) -> None:
        owners = self._book.active.owners
        running: list[CodeType] = []
        frame: FrameType | None = sys._getframe()
        while frame is not None:
            if frame.f_code in owners:
                running.append(frame.f_code)
            frame = frame.f_back
        foreign = [code for code in running if _is_foreign(self._book, owners[code][0])]
        self.peeked |= bool(foreign) or not running
        self.meddled |= not self._effects.isdisjoint(foreign)
