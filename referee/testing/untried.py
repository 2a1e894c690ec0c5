"""What a conformance check never exercised, and so says nothing about."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.grid import heading_of
from referee.probe.slips import cells_of
from referee.rulebook.moments import Owned
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules import Action
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.events import CORE_EVENTS, event_name
from referee.testing.twins import Twins

_NO_LINE = "cells that are not in one line"
_SILENT = {
    Check: "no move that was tried broke it",
    Remark: "it never had anything to say",
    Score: "it never gave a point",
    Ending: "it never ended a game",
}


class Exercised:
    """What has been exercised. Whatever is played by its `book` counts."""

    def __init__(self, book: Rulebook) -> None:
        self._ran: set[str] = set()
        self._spoke: set[str] = set()
        self._played: dict[tuple[type, str | None], Action] = {}
        self._allowed: dict[tuple[type, str | None], Action] = {}
        self._events: set[type] = set()
        self._varied: set[type] = set()
        self.twins = self._twins_to_the_end = 0
        self.book = book.running(book.active.wrapped(self._counted))

    def _counted(self, function: Owned, acts: bool) -> Callable[..., Any]:
        def run(*arguments: Any, **named: Any) -> Any:
            self._ran.add(function.what)
            if (answer := function.run(*arguments, **named)) and not acts:
                self._spoke.add(function.what)
            return answer

        return run

    def played(self, entry: Entry) -> None:
        self._events.update(map(type, entry.events))
        for action in (entry.action, *(forced for _, forced in entry.forced)):
            if action is not None:
                self._played[type(action), _shape(action)] = action

    def _has_played(self, kind: type[Action]) -> bool:
        return any(kind is each for each, _ in self._played)

    def added_but_unplayed(self) -> str | None:
        """The name of a house rule's action that random play should have come up with."""
        own = {verb.action for verb in self.book.game.verbs}
        added = (verb for verb in self.book.random_verbs if verb.action not in own)
        return next((v.name for v in added if not v.table and not self._has_played(v.action)), None)

    def allowed(self, action: Action) -> None:
        """Note a legal action that random play has not come up with."""
        self._allowed.setdefault((type(action), _shape(action)), action)

    def compared(self, twins: Twins) -> None:
        self.twins += 1
        self._twins_to_the_end += twins.pairs[-1].one.state.outcome is not None
        for pair in twins.pairs:
            self.played(pair.one.entry)
            if pair.one.entry.action != pair.other.entry.action:
                self._varied.add(type(pair.one.entry.action))

    def untried(self) -> Iterator[str]:
        yield from self._untried_actions()
        active = self.book.active
        for id, rule in active.rules.items():
            if id not in self._ran:
                yield f"{id}: no move met it"
            elif id not in self._spoke:
                yield f"{id}: {_SILENT[type(rule)]}"
        for functions in active.moments.at.values():
            yield from (f"{f.what}: it never ran" for f in functions if f.what not in self._ran)
        for event in dict.fromkeys(active.events):
            if event not in self._events and event not in CORE_EVENTS:
                yield f"{event_name(event)}: this event never happened"
        if self.twins and not self._twins_to_the_end:
            yield "secrets: none lasted to the end of a game, so no ending was checked for leaks"

    def _untried_actions(self) -> Iterator[str]:
        active = self.book.active
        for name, verb in active.verbs.items():
            if not self._has_played(verb.action) and active.plugins[name] != "referee":
                yield f"{name}: random play never played it"
            elif verb.secret and verb.action not in self._varied:
                yield f"{name}: no twins differed in it, so it was not checked for leaks"
        for (kind, shape), action in self._allowed.items():
            # Cells that are picked freely fall into a line only by chance.
            if shape and not self._played.keys() & {(kind, shape), (kind, _NO_LINE)}:
                name = self.book.plans[kind].verb.name
                yield f"{name}: random play never used {shape}, though '{action}' is legal"


def _shape(action: Action) -> str | None:
    if len(cells := cells_of(action)) < 2:
        return None
    if (heading := heading_of(cells)) is None:
        return _NO_LINE
    return "a diagonal line" if heading.diagonal else "a line across or down"
