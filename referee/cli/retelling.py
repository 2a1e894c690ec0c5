"""A record told again as one viewer knew it, with nothing that the viewer could not know."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from attrs import evolve

from referee.audit.auditor import audit
from referee.audit.completing import Chosen, completed
from referee.audit.judging import judged
from referee.drawing.frames import Frame, Narration
from referee.drawing.marking import Marking, boards_of
from referee.errors import PluginError, Unreadable, Violation
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, NOTHING, State
from referee.match.picture import scene_of
from referee.match.recording import as_move
from referee.probe.slips import cells_of
from referee.record import Move, result_text
from referee.records.check.replay import replay, verdict_on
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.running import Entry, Played
from referee.rules.events import Event
from referee.scene import Scene
from referee.turns import TABLE

Events = tuple[Event, ...]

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

    def __init__(self, parsed: ParsedRecord, viewer: str | None) -> None:
        if parsed.book is None:
            parsed.raise_fault()
        assert parsed.book is not None
        book = parsed.book
        self._parsed, self._book = parsed, book
        self._viewer = viewer if viewer is None else book.language.actor(viewer)
        audited = audit(parsed, book, None) if parsed.has_stand_in else None
        self.faults: dict[int, list[Finding]] = {}
        for finding in (audited[0] if audited else verdict_on(parsed, book)).problems:
            self.faults.setdefault(self._step_of(finding), []).append(finding)
        # Play goes on from the truth after a false answer, if the truth is known.
        stops = (n for n, found in self.faults.items() if audited or _stops(found))
        self._stop = next(stops, None)
        self._audited = audited is not None
        self._invented = _set_ups(parsed, *audited, self._stop) if audited else {}
        self.unknown = tuple(parsed.moves[place][0] for place in sorted(self._invented))
        self.last = max([len(parsed.moves), *self.faults]) if self._stop is None else self._stop

    def _step_of(self, finding: Finding) -> int:
        parsed = self._parsed
        if finding.rule == "core/result" or (parsed.fault and finding.line == parsed.fault[0]):
            return len(parsed.moves) + 1
        return bisect_right(parsed.lines, finding.line)

    def faulty_attempts(self, step: int) -> list[Finding]:
        """What is wrong with the attempts made by the end of a step. No attempt is drawn."""
        parsed = self._parsed
        if not parsed.attempts:
            return []
        lines = {
            each.line for each in parsed.attempts if bisect_right(parsed.lines, each.line) <= step
        }
        return [each for each in judged(parsed, self._book, None)[0].problems if each.line in lines]

    def frame(self, step: int) -> Frame:
        """The position after a step, with the last thing that the viewer was told."""
        state, words = self._book.first, Narration()
        latest: Events = ()
        for state, told, events in self._steps(step):  # noqa: B007
            if told:
                words, latest = told, events
        return Frame(self._scene(state, latest), words)

    def frames(self, step: int) -> Iterator[Frame]:
        """Every step up to that one, less those that the viewer could not have noticed."""
        before = None
        for state, words, events in self._steps(step):
            scene = self._scene(state, events)
            if words or before is None or scene != self._scene(before, ()):
                yield Frame(scene, words)
            before = state

    def _scene(self, state: State, events: Events) -> Scene:
        if self.unknown:
            blank = {seat: self._book.first.private[seat] for seat in self.unknown}
            state = evolve(state, private=FrozenMap({**state.private, **blank}))
        return scene_of(self._book, state, self._viewer, events=events)

    def _steps(self, upto: int) -> Iterator[tuple[State, Narration, Events]]:
        parsed, state = self._parsed, self._book.first
        if not 0 <= upto <= self.last:
            if self._stop is not None:
                problem = "there is no step {step}: the record stops at a fault in step {stop}"
                raise Unreadable(problem, code="step-past-fault", step=upto, stop=self._stop)
            problem = "there is no step {step}: the record has {actions:count action}"
            raise Unreadable(problem, code="no-such-step", step=upto, actions=len(parsed.moves))
        hears_inventions = self.unknown and self._viewer in (TABLE, *self.unknown)
        listener = None if hears_inventions else self._viewer
        replayed = replay(completed(parsed, self._invented), self._book)
        for step in range(upto + 1):
            before, entry = state, None
            events: Events = ()
            if step != self._stop and step <= len(parsed.moves):
                # A stand-in's one step is played as all the actions of its set-up.
                for _ in self._invented.get(step - 1, [None]):
                    result = next(replayed).result
                    if result is None:
                        continue  # A forced move, which the step before has told of.
                    entry = result.entry
                    if isinstance(result, Played):
                        state = result.state
                    events += entry.seen_by(listener)
            said = tuple(map(str, events))
            if found := self.faults.get(step):
                yield state, evolve(self._faulty(before, step, found), events=said), events
            else:
                yield state, Narration(self._action(step, entry), said), events

    def _action(self, step: int, entry: Entry | None = None) -> str:
        """The action as the library spells it, since a comment on its line may say anything."""
        if not 0 < step <= len(self._parsed.moves):
            return ""
        seat, action, claim = self._parsed.moves[step - 1]
        if self._book.plans[type(action)].verb.secret and self._viewer not in (seat, TABLE):
            return ""
        if claim is not None and entry is not None and self._viewer != TABLE:
            # A record may say more than the defender had to tell.
            return str(evolve(as_move(self._book, entry), chance=())).rstrip()
        return str(Move(seat, *self._book.language.written(action, claim))).rstrip()

    def _faulty(self, before: State, step: int, found: list[Finding]) -> Narration:
        parsed, first = self._parsed, found[0]
        said = [finding.said for finding in found]
        messages = tuple(map(str, said))
        if self._viewer == TABLE:
            # Only here is a line numbered: its number would count the hidden steps above it.
            line, place, text = parsed.places.locate(first.line)
            text = text.strip().strip("\ufeff")[:400]
            cells = _cells_at_fault(said)
            if first.rule == "core/answer":
                cells = cells or self._cells_named(step)
            marking = self._marking(before, step, cells)
            return Narration(f"{place or f'line {line}: '}{text}", (), messages, marking)
        if first.rule == "core/result" and parsed.result is not None:
            result = result_text(parsed.result.kind, parsed.result.winners)
            return Narration(f"result: {result}", faults=messages)
        action = self._action(step)
        if first.rule == "core/answer":
            fault = _NOTHING_FITS if self._audited else _FALSE_ANSWER
            # Which of its cells the answer is wrong about may be a secret.
            marking = self._marking(before, step, self._cells_named(step))
            return Narration(action, (), (fault,), marking) if action else Narration()
        if not action or first.status != "illegal":
            return Narration(faults=(_UNSEEN,))
        if first.rule == "core/chance":
            return Narration(action, faults=(_BAD_CHANCE,))
        if self._viewer != parsed.moves[step - 1][0]:
            # Equal sentences may have different facts, so the facts too are the public ones.
            said = [each for each in self._public_faults(before, step) if each in said]
        if not said:
            return Narration(faults=(_UNSEEN,))
        marking = self._marking(before, step, _cells_at_fault(said))
        return Narration(action, (), tuple(map(str, said)), marking)

    def _cells_named(self, step: int) -> tuple[str, ...]:
        return tuple(map(str, cells_of(self._parsed.moves[step - 1][1])))

    def _marking(self, before: State, step: int, cells: tuple[str, ...]) -> Marking:
        """A secret action's cells are on the seat's own board, and another's on the active one."""
        if not cells or not 0 < step <= len(self._parsed.moves):
            return Marking(cells)
        book, (seat, action, _) = self._book, self._parsed.moves[step - 1]
        setup = book.view(before, seat).setup
        if book.plans[type(action)].verb.secret and seat in setup.seats:
            return Marking(cells, setup.side_of(seat))
        active = (each.owner for each in boards_of(scene_of(book, before, seat)) if each.active)
        return Marking(cells, next(active, "") or None)

    def _public_faults(self, state: State, step: int) -> tuple[Violation, ...]:
        """What the checks say of an action, if they say it without looking at any secret."""
        seat, action, _ = self._parsed.moves[step - 1]
        # A blank would not do: a check could take it for an empty hand, and agree by accident.
        sealed: Any = _Sealed()
        notes = _OpenNotes({EVERYONE: state.notes.get(EVERYONE, NOTHING)})
        view = evolve(self._book.view(state, None), seat=seat, private=sealed, notes=notes)
        if seat == TABLE:
            view = evolve(view, privates=sealed, secret=sealed)
        try:
            return self._book.judge(view, action).violations
        except PluginError:
            return ()


def _cells_at_fault(said: Iterable[Violation]) -> tuple[str, ...]:
    found = (each.facts.get("cells") or () for each in said)
    return tuple(str(cell) for cells in found if isinstance(cells, list | tuple) for cell in cells)


def _set_ups(parsed: ParsedRecord, verdict: Verdict, chosen: Chosen, stop: int | None) -> Chosen:
    """Set-ups that fit the record before the step `stop`."""
    book = parsed.book
    assert book is not None and book.game.solver is not None
    if stop is not None:
        sound = max(0, stop - 1)
        moves, lines = parsed.moves[:sound], parsed.lines[:sound]
        parsed = evolve(parsed, moves=moves, lines=lines, result=None, fault=None)
        if not parsed.has_stand_in:
            return {}
        verdict, chosen = audit(parsed, book, None)
    if verdict.witness is None:
        what = book.game.solver.what
        problem = (
            "this game cannot be drawn, since no {what} was found that fits it; "
            "`referee check` says why"
        )
        raise Unreadable(problem, parsed.first_line, code="cannot-draw", what=what)
    return chosen


def _stops(found: list[Finding]) -> bool:
    return any(finding.status != "misreported" for finding in found)
