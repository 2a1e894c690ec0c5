"""A record told again as one viewer knew it, with nothing that the viewer could not know."""

from bisect import bisect_right
from collections.abc import Iterator

from attrs import evolve

from referee.drawing.frames import Frame, Words
from referee.errors import PluginError, Unreadable
from referee.hidden import State
from referee.match.history import Played
from referee.match.picture import scene_of
from referee.match.record import Move, result_text
from referee.match.sources import TableDice
from referee.records.reading import Reading
from referee.records.replay import Finding, replay
from referee.rules.chance import Luck, Paused
from referee.text import count
from referee.turns import TABLE

_UNSEEN = "The record stops here, at a fault that this view may not see."
_FALSE_ANSWER = "core/answer: this answer is false"
_BAD_CHANCE = "core/chance: a roll or a card is impossible, missing or left over"


class Retelling:
    """`viewer` is a seat, None for a spectator, or `table`, which is told everything.

    Step 0 is the set-up and step n the nth action. A fault after the last action that was read,
    such as a false result, is a step of its own.
    """

    def __init__(self, reading: Reading, viewer: str | None) -> None:
        if reading.book is None:
            reading.raise_fault()
        assert reading.book is not None
        self._reading, self._book = reading, reading.book
        self._viewer = viewer if viewer is None else self._book.language.actor(viewer)
        self.faults: dict[int, list[Finding]] = {}
        for finding in replay(reading, self._book).problems:
            self.faults.setdefault(self._step_of(finding), []).append(finding)
        # Play goes on from the truth after a false answer, and after no other fault.
        self._stop = next((n for n, found in self.faults.items() if _stops(found)), None)
        self.last = max([len(reading.moves), *self.faults]) if self._stop is None else self._stop

    def _step_of(self, finding: Finding) -> int:
        reading = self._reading
        if finding.rule == "core/result" or (reading.fault and finding.line == reading.fault[0]):
            return len(reading.moves) + 1
        return bisect_right(reading.lines, finding.line)

    def frame(self, step: int) -> Frame:
        """The position after a step, with the last thing that the viewer was told."""
        state, words = self._book.first, Words()
        for state, told in self._steps(step):  # noqa: B007
            words = told or words
        return Frame(scene_of(self._book, state, self._viewer), words)

    def frames(self, step: int) -> Iterator[Frame]:
        """Every step up to that one, less those that the viewer could not have noticed."""
        before = None
        for state, words in self._steps(step):
            scene = scene_of(self._book, state, self._viewer)
            if words or scene != before:
                yield Frame(scene, words)
            before = scene

    def _steps(self, upto: int) -> Iterator[tuple[State, Words]]:
        reading, state = self._reading, self._book.first
        if not 0 <= upto <= self.last:
            why = f"the record has {count(len(reading.moves), 'action')}"
            if self._stop is not None:
                why = f"the record stops at a fault in step {self._stop}"
            raise Unreadable(f"there is no step {upto}: {why}")
        for step in range(upto + 1):
            before = state
            events: tuple[str, ...] = ()
            if step != self._stop and step <= len(reading.moves):
                state, played = self._take(state, step)
                events = tuple(map(str, played.seen_by(self._viewer)))
            if found := self.faults.get(step):
                yield state, evolve(self._faulty(before, step, found), events=events)
            else:
                yield state, Words(self._action(step), events)

    def _take(self, state: State, step: int) -> tuple[State, Played]:
        seat, action = self._reading.moves[step - 1][:2] if step else (TABLE, None)
        luck = Luck(TableDice(), given=self._reading.outcomes(step))
        try:
            state, done = self._book.run(state, seat, action, luck)
        except Paused as paused:
            return state, Played(seat, action, (), paused.events, paused.audiences)
        return state, Played(seat, action, (), done.events, done._audiences)

    def _action(self, step: int) -> str:
        """The action as the library spells it, since a comment on its line may say anything."""
        if not 0 < step <= len(self._reading.moves):
            return ""
        seat, action, claim = self._reading.moves[step - 1]
        if self._book.plans[type(action)].verb.secret and self._viewer not in (seat, TABLE):
            return ""
        return str(Move(seat, *self._book.language.written(action, claim))).rstrip()

    def _faulty(self, before: State, step: int, found: list[Finding]) -> Words:
        reading, first = self._reading, found[0]
        messages = tuple(f"{finding.rule}: {finding.message}" for finding in found)
        if self._viewer == TABLE:
            # Only here is a line numbered: its number would count the hidden steps above it.
            line, place, text = reading.locate(first.line)
            text = text.strip().strip("\ufeff")[:400]
            return Words(f"{place or f'line {line}: '}{text}", faults=messages)
        if first.rule == "core/result" and reading.result is not None:
            result = result_text(reading.result.kind, reading.result.winners)
            return Words(f"result: {result}", faults=messages)
        action = self._action(step)
        if first.rule == "core/answer":
            return Words(action, faults=(_FALSE_ANSWER,)) if action else Words()
        if not action or first.status != "illegal":
            return Words(faults=(_UNSEEN,))
        if first.rule == "core/chance":
            return Words(action, faults=(_BAD_CHANCE,))
        if self._viewer != reading.moves[step - 1][0]:
            public = self._public_faults(before, step)
            messages = tuple(message for message in messages if message in public)
        return Words(action, faults=messages) if messages else Words(faults=(_UNSEEN,))

    def _public_faults(self, state: State, step: int) -> set[str]:
        """What the checks say of an action when they are shown no secret."""
        seat, action, _ = self._reading.moves[step - 1]
        view = self._book.view(state, None)
        view.seat = seat
        try:
            return set(map(str, self._book.judge(view, action).violations))
        except PluginError:
            # A check reached for the seat's private part.
            return set()


def _stops(found: list[Finding]) -> bool:
    return any(finding.status != "misreported" for finding in found)
