"""Reads the seats, actions and answers of one rulebook from text."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from referee.discovery.loading import crash
from referee.errors import PluginError, Unreadable, crashes
from referee.faults import Fault
from referee.grid import Cell, Grid, Heading, HexGrid
from referee.rulebook.active import ActiveRules
from referee.rulebook.spelling import spelling
from referee.rules.actions import Action, has_notation
from referee.rules.verbs import Verb
from referee.rules.view import Setup
from referee.rules.words import Words, no_such_heading
from referee.text import control_in, fold, quote
from referee.turns import TABLE

T = TypeVar("T")

_LINE_BYTES = 256 * 1024  # The most that a record's reader takes.


class Memo(dict[str, T]):
    """What short texts meant. Games repeat few phrases, so forgetting them all is rare."""

    MOST, LONGEST = 8192, 64

    def keep(self, text: str, meaning: T) -> T:
        if len(text) <= self.LONGEST:
            if len(self) >= self.MOST:
                self.clear()
            self[text] = meaning
        return meaning


class Language:
    def __init__(self, setup: Setup[Any], active: ActiveRules) -> None:
        self._setup, self._plugins = setup, active.plugins
        self._actors = {fold(name): name for name in (*setup.seats, TABLE)}
        self.actors = frozenset(self._actors.values())
        self.verbs = {verb.action: verb for verb in active.verbs.values()}
        # A seat and the table may use one word for different things, so each has its own first.
        self.keywords = {
            table: {
                verb.action.keyword(): verb
                for verb in sorted(active.verbs.values(), key=lambda verb: verb.table == table)
            }
            for table in (False, True)
        }
        self._actions: dict[bool, Memo[Action]] = {False: Memo(), True: Memo()}
        # Whole moves of records, which their readers keep here since they mean this rulebook's.
        self.moves: Memo[tuple[str, Action, Any]] = Memo()
        # For each kind of action: how to outline one, and the outlines that have been written.
        self._writable: dict[type, tuple[Callable[[Any], object], set[object]]] = {
            kind: (_outliner(kind), set()) for kind in self.verbs
        }
        grid = setup.grid
        self._unusual_grid = grid if grid and (grid.columns or isinstance(grid, HexGrid)) else None
        # The kinds of typed action that are played just as they are given.
        self.ready = frozenset(() if self._unusual_grid else self.verbs)
        longest = max(len(quote(name).encode()) for name in self.actors)
        self._room = _LINE_BYTES - longest - len(":  -> \n")

    def actor(self, name: object) -> str:
        """The seat, or the table, that a name means."""
        if type(name) is str and name in self.actors:
            return name
        if not isinstance(name, str) or fold(name) not in self._actors:
            raise Unreadable(Fault.unknown("seat", str(name), self._actors.values()))
        return self._actors[fold(name)]

    def action(self, actor: str, action: object) -> Action:
        """An action of this game, from its text or its typed form."""
        if type(action) in self.verbs:
            return _on_grid(action, self._unusual_grid) if self._unusual_grid else action  # type: ignore[return-value]
        if isinstance(action, str):
            known = self._actions[actor == TABLE]
            typed = known.get(action)
            return known.keep(action, self._read(actor, action)) if typed is None else typed
        raise Unreadable(
            "{got} is not an action of {game}; "
            "pass an action's text, or one of the game's typed actions",
            code="not-an-action",
            got=f"{action!r:.80}",
            game=self._setup.game,
        )

    def _read(self, actor: str, text: str) -> Action:
        words, verbs = self._words(text), self.keywords[actor == TABLE]
        own = (word for word, verb in verbs.items() if verb.table == (actor == TABLE))
        verb = verbs[words.accept(*verbs) or words.one_of(own, "action")]
        try:
            action = verb.action.read(words)
            words.end()
        except Unreadable as error:
            if "?" in error.message or ";" in error.message:
                raise
            fault = error.fault.within("{}; write it as: {usage}", usage=verb.action.usage())
            raise Unreadable(fault) from None
        except crashes() as error:
            raise self._crash(verb, error) from error
        if type(action) is not verb.action:
            raise self._crash(verb, TypeError(f"read() returned {action!r}"))
        return action

    def answer(self, action: Action, text: str) -> Any:
        """The claim that an announced answer makes."""
        verb, words = self.verbs[type(action)], self._words(text, action)
        if verb.answer is None:
            raise Unreadable(
                "nothing is announced after {action}; leave out {got:quoted}",
                code="no-answer",
                action=verb.name,
                got=words.text,
            )
        try:
            claim = verb.answer.read(words)
            words.end()
        except Unreadable:
            raise
        except crashes() as error:
            raise self._crash(verb, error) from error
        return claim

    def written(self, action: Action, claim: Any = None) -> tuple[str, str | None]:
        """The text of an action and of a claim about it, each of which reads back the same.

        An action that has no such text is `Unreadable`. A claim that has none is left out.
        """
        verb = self.verbs[type(action)]
        actor = TABLE if verb.table else self._setup.seats[0]
        try:
            if not has_notation(verb.action):  # type: ignore[arg-type]
                return str(action), None
            text = spelling(action, str, partial(self.action, actor), self._room)
            if text is None:
                problem = "{got:quoted} cannot be written so that a record reads it back the same"
                raise Unreadable(problem, code="unwritable", got=str(action))
            if verb.answer is None or claim is None:
                return text, None
            room = self._room - len(text.encode())
            return text, spelling(claim, verb.answer.write, partial(self.answer, action), room)
        except (Unreadable, PluginError):
            raise
        except crashes() as error:
            raise self._crash(verb, error) from error

    def refuse_unwritable(self, action: Action) -> None:
        """Raise `Unreadable` if no record could hold the action."""
        outline_of, known = self._writable[type(action)]
        if (outline := outline_of(action)) not in known:
            self.written(action)
            if len(known) < Memo.MOST and len(str(outline)) <= Memo.LONGEST:
                known.add(outline)

    def _words(self, text: str, answering: Action | None = None) -> Words:
        words = Words(text, self._setup, answering)
        if found := control_in(words.text):
            problem = "{got:quoted} is a control character"
            raise Unreadable(problem, code="control-character", got=found)
        return words

    def _crash(self, verb: Verb, error: BaseException) -> PluginError:
        return crash(self._plugins[verb.name], error, verb.name)


def _outliner(kind: type[Action]) -> Callable[[Any], object]:
    """Every cell can be written, so an action stands for all that differ only in their cells."""
    fields = attrs.fields(kind)  # type: ignore[arg-type]
    is_guarded = kind.__attrs_post_init__ is Action.__attrs_post_init__
    names = [f.name for f in fields if f.type in (str, str | None)]
    others = [(f.name, f.type) for f in fields if f.name not in names]
    named = attrgetter(*names) if names else lambda action: None
    if is_guarded and not others:
        return named
    if is_guarded and others == [("cells", tuple[Cell, ...])]:
        return lambda action: (len(action.cells), named(action))

    def outline(action: Action) -> str:
        parts = []
        for field in fields:
            value = getattr(action, field.name)
            is_cell = isinstance(value, Cell)
            parts.append(... if is_cell else len(value) if _is_cells(value) else value)
        return repr(parts)

    return outline


def _is_cells(value: Any) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], Cell)


def _on_grid(value: Any, grid: Grid) -> Any:
    """The same value, with its cells named in the grid's own letters. Its headings must exist."""
    if isinstance(value, Heading) and value not in grid.headings:
        raise no_such_heading(str(value), grid.headings)
    if isinstance(value, Cell):
        return grid.cell(*value)
    if type(value) is tuple:
        return tuple(_on_grid(item, grid) for item in value)
    if attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.init]
        return type(value)(**{f.alias: _on_grid(getattr(value, f.name), grid) for f in fields})
    return value
