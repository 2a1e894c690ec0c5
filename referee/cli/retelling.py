"""A record told again as one viewer knew it, with nothing that the viewer could not know."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from typing import Any, NoReturn

from attrs import evolve

from referee.audit.auditor import Audit, audit, has_stand_in
from referee.drawing.frames import Frame, Narration
from referee.errors import PluginError, Unreadable
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, NOTHING, State
from referee.match.history import Played
from referee.match.picture import scene_of
from referee.match.sources import TableDice
from referee.records.check.replay import Finding, replay
from referee.records.read.parsed import ParsedRecord
from referee.records.record import Move, result_text
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, Paused
from referee.scene import Scene
from referee.text import count
from referee.turns import TABLE

_UNSEEN = "The record stops here, at a fault that this view may not see."
_FALSE_ANSWER = "core/answer: this answer is false"
_NOTHING_FITS = "core/answer: this answer or an earlier one is false"
_BAD_CHANCE = "core/chance: a roll or a card is impossible, missing or left over"


class _Sealed:
    """Stands in for a secret, and raises at any look."""

    def _refuse(self, *details: object) -> NoReturn:
        raise LookupError("this is secret")

    __getattribute__ = __bool__ = __eq__ = __hash__ = __repr__ = _refuse


class _OpenNotes(dict[Any, Any]):
    """The house rules' public notes, which raise if others are asked for."""

    def get(self, audience: Any, default: Any = None) -> Any:
        return self[audience]


class Retelling:
    """`viewer` is a seat, None for a spectator, or `table`, which is told everything.

    Step 0 is the set-up and step n the nth action. A fault after the last action that was read,
    such as a false result, is a step of its own. The `unknown` seats have no set-up in the record:
    one that fits is played for them, and never drawn.
    """

    def __init__(self, reading: ParsedRecord, viewer: str | None) -> None:
        if reading.book is None:
            reading.raise_fault()
        assert reading.book is not None
        book = reading.book
        self._reading, self._book = reading, book
        self._viewer = viewer if viewer is None else book.language.actor(viewer)
        audited = audit(reading, book, None) if has_stand_in(reading, book) else None
        self.faults: dict[int, list[Finding]] = {}
        for finding in (audited.done if audited else replay(reading, book)).problems:
            self.faults.setdefault(self._step_of(finding), []).append(finding)
        # Play goes on from the truth after a false answer, if the truth is known.
        stops = (n for n, found in self.faults.items() if audited or _stops(found))
        self._stop = next(stops, None)
        self._audited = audited is not None
        self._invented = _set_ups(reading, audited, self._stop) if audited else {}
        self.unknown = tuple(reading.moves[step - 1][0] for step in self._invented)
        self.last = max([len(reading.moves), *self.faults]) if self._stop is None else self._stop

    def _step_of(self, finding: Finding) -> int:
        reading = self._reading
        if finding.rule == "core/result" or (reading.fault and finding.line == reading.fault[0]):
            return len(reading.moves) + 1
        return bisect_right(reading.lines, finding.line)

    def frame(self, step: int) -> Frame:
        """The position after a step, with the last thing that the viewer was told."""
        state, words = self._book.first, Narration()
        for state, told in self._steps(step):  # noqa: B007
            words = told or words
        return Frame(self._scene(state), words)

    def frames(self, step: int) -> Iterator[Frame]:
        """Every step up to that one, less those that the viewer could not have noticed."""
        before = None
        for state, words in self._steps(step):
            scene = self._scene(state)
            if words or scene != before:
                yield Frame(scene, words)
            before = scene

    def _scene(self, state: State) -> Scene:
        if self.unknown:
            blank = {seat: self._book.first.private[seat] for seat in self.unknown}
            state = evolve(state, private=FrozenMap({**state.private, **blank}))
        return scene_of(self._book, state, self._viewer)

    def _steps(self, upto: int) -> Iterator[tuple[State, Narration]]:
        reading, state = self._reading, self._book.first
        if not 0 <= upto <= self.last:
            why = f"the record has {count(len(reading.moves), 'action')}"
            if self._stop is not None:
                why = f"the record stops at a fault in step {self._stop}"
            raise Unreadable(f"there is no step {upto}: {why}")
        hears_inventions = self.unknown and self._viewer in (TABLE, *self.unknown)
        listener = None if hears_inventions else self._viewer
        for step in range(upto + 1):
            before = state
            events: tuple[str, ...] = ()
            played = None
            if step != self._stop and step <= len(reading.moves):
                seat, action = reading.moves[step - 1][:2] if step else (TABLE, None)
                for each in self._invented.get(step, [action]):
                    state, played = self._take(state, seat, each, reading.outcomes(step))
                    events += tuple(map(str, played.seen_by(listener)))
            if found := self.faults.get(step):
                yield state, evolve(self._faulty(before, step, found), events=events)
            else:
                yield state, Narration(self._action(step, played), events)

    def _take(
        self, state: State, seat: str, action: Action | None, outcomes: tuple[str, ...]
    ) -> tuple[State, Played]:
        luck = ChanceFeed(TableDice(), given=outcomes)
        try:
            state, done = self._book.run(state, seat, action, luck)
        except Paused as paused:
            return state, Played(seat, action, (), paused.events, paused.audiences)
        return state, Played(seat, action, (), done.events, done._audiences)

    def _action(self, step: int, played: Played | None = None) -> str:
        """The action as the library spells it, since a comment on its line may say anything."""
        if not 0 < step <= len(self._reading.moves):
            return ""
        seat, action, claim = self._reading.moves[step - 1]
        if self._book.plans[type(action)].verb.secret and self._viewer not in (seat, TABLE):
            return ""
        if claim is not None and played is not None and self._viewer != TABLE:
            # A record may say more than the defender had to tell.
            return str(evolve(played.as_move(self._book), chance=())).rstrip()
        return str(Move(seat, *self._book.language.written(action, claim))).rstrip()

    def _faulty(self, before: State, step: int, found: list[Finding]) -> Narration:
        reading, first = self._reading, found[0]
        messages = tuple(f"{finding.rule}: {finding.message}" for finding in found)
        if self._viewer == TABLE:
            # Only here is a line numbered: its number would count the hidden steps above it.
            line, place, text = reading.locate(first.line)
            text = text.strip().strip("\ufeff")[:400]
            return Narration(f"{place or f'line {line}: '}{text}", faults=messages)
        if first.rule == "core/result" and reading.result is not None:
            result = result_text(reading.result.kind, reading.result.winners)
            return Narration(f"result: {result}", faults=messages)
        action = self._action(step)
        if first.rule == "core/answer":
            fault = _NOTHING_FITS if self._audited else _FALSE_ANSWER
            return Narration(action, faults=(fault,)) if action else Narration()
        if not action or first.status != "illegal":
            return Narration(faults=(_UNSEEN,))
        if first.rule == "core/chance":
            return Narration(action, faults=(_BAD_CHANCE,))
        if self._viewer != reading.moves[step - 1][0]:
            public = self._public_faults(before, step)
            messages = tuple(message for message in messages if message in public)
        return Narration(action, faults=messages) if messages else Narration(faults=(_UNSEEN,))

    def _public_faults(self, state: State, step: int) -> set[str]:
        """What the checks say of an action, if they say it without looking at any secret."""
        seat, action, _ = self._reading.moves[step - 1]
        view = self._book.view(state, None)
        # A blank would not do: a check could take it for an empty hand, and agree by accident.
        sealed: Any = _Sealed()
        view.seat, view.private = seat, sealed
        view._notes = _OpenNotes({EVERYONE: state.notes.get(EVERYONE, NOTHING)})
        if seat == TABLE:
            view._privates = view.secret = sealed
        try:
            return set(map(str, self._book.judge(view, action).violations))
        except PluginError:
            return set()


def _set_ups(
    reading: ParsedRecord, audited: Audit, stop: int | None
) -> dict[int, list[Action | None]]:
    """Actions that fit the record before the step `stop`, by the step of the stand-in."""
    book = reading.book
    assert book is not None and book.game.solver is not None
    if stop is not None:
        sound = max(0, stop - 1)
        moves, lines = reading.moves[:sound], reading.lines[:sound]
        reading = evolve(reading, moves=moves, lines=lines, result=None, fault=None)
        if not has_stand_in(reading, book):
            return {}
        audited = audit(reading, book, None)
    if audited.witness is None:
        what = book.game.solver.what
        problem = f"this game cannot be drawn, since no {what} was found that fits it"
        raise Unreadable(f"{problem}; `referee check` says why", reading.file_line(reading.line))
    whole = deque((m.seat, book.language.action(m.seat, m.action)) for m in audited.witness.moves)
    given = [move[:2] for move in reading.moves]
    found: dict[int, list[Action | None]] = {}
    for step, (seat, action) in enumerate(given, 1):
        if type(action) is not book.game.solver.stand_in:
            whole.popleft()
            continue
        found[step] = []
        while whole and whole[0][0] == seat and [whole[0]] != given[step : step + 1]:
            found[step].append(whole.popleft()[1])
    return found


def _stops(found: list[Finding]) -> bool:
    return any(finding.status != "misreported" for finding in found)
