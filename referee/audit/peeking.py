"""Notices when a rule looks at a secret, which makes its verdict depend on that secret.

A solver allows for the rules of its own plugin. Code from any other is foreign to it.
"""

import operator
from collections.abc import Callable, Collection, Iterable
from copy import copy
from typing import Any

import attrs

from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rulebook.moments import ACTS, Owned
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Played, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed
from referee.rules.checks import Check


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


def has_foreign_code(book: Rulebook) -> bool:
    return any(map(book.active.is_foreign, book.active.plugins.values()))


def has_foreign_acts(book: Rulebook) -> bool:
    """Whether foreign code acts within the game's own steps."""
    active = book.active
    return any(active.is_foreign(each.plugin) for how in ACTS for each in active.moments.at[how])


def reads_private(book: Rulebook, state: State, seat: str, rule: str, action: Action) -> bool:
    """Whether a check looks at the acting seat's private part to judge an action."""
    check, looks = book.active.rules.get(rule), []
    if not isinstance(check, Check):
        return True
    with book.blaming(rule):
        check.run(book.view(_spied(state, [seat], lambda: looks.append(rule)), seat), action)
    return bool(looks)


class Watch:
    """Plays moves, and notes what foreign code does with the secrets of some seats.

    It has `peeked` if it looked at one. It has `meddled` if an effect or a reaction did, or
    changed the position, or if it stood in for one of the game's operations, since answers may
    then no longer follow from the set-up.
    """

    def __init__(self, book: Rulebook, seats: Collection[str]) -> None:
        self.peeked = self.meddled = False
        self._book, self._seats = book, seats
        self._acted = self._stood_in = False
        # For each foreign function that is running, whether it is an effect or a reaction.
        self._running: list[bool] = []
        self._watched = book.running(book.active.wrapped(self._tracked))
        own = copy(book.active)
        own.moments = own.moments.changed(
            lambda how, each: None if how in ACTS and own.is_foreign(each.plugin) else each
        )
        self._unaided = book.running(own)

    def _tracked(self, function: Owned, acts: bool) -> Callable[..., Any]:
        stands_in = any(
            each.what == function.what for each in self._book.active.moments.at["instead"]
        )

        def run(*arguments: Any, **named: Any) -> Any:
            self._stood_in |= stands_in
            self._running.append(acts)
            self._acted |= acts and function.what not in self._book.active.verbs
            try:
                return function.run(*arguments, **named)
            finally:
                self._running.pop()

        return run if self._book.active.is_foreign(function.plugin) else function.run

    def play(
        self, state: State, seat: str, action: Action | None, feed: ChanceFeed, setting_up: bool
    ) -> State | None:
        """The state after a move, or None if the game goes no further."""

        def run(book: Rulebook, before: State) -> Played | None:
            result = run_step(book, before, seat, action, feed, judged=book is not self._watched)
            if isinstance(result, Crashed):
                raise result.error
            return result if isinstance(result, Played) else None

        book, self._acted, self._stood_in = self._book, False, False
        spied = state if setting_up else _spied(state, self._seats, self._look)
        if not run(self._watched, spied) or not (played := run(book, state)):
            return None
        # With this set-up it may have done as the game does, and with the true one otherwise.
        if self._stood_in and not setting_up:
            self.peeked = self.meddled = True
        if self._acted:
            self.peeked |= setting_up
            if not (plain := run(self._unaided, state)):
                return None
            self._compare(plain.state, played.state)
        verb = None if action is None else book.plans[type(action)].verb
        if verb and book.active.is_foreign(book.active.plugins[verb.name]):
            self._compare(state, played.state)
        return played.state

    def _compare(self, expected: State, found: State) -> None:
        if (expected.public, expected.private) != (found.public, found.private):
            self.peeked = self.meddled = True

    def _look(self) -> None:
        self.peeked |= bool(self._running)
        self.meddled |= any(self._running)
