"""A record told again as one viewer knew it, with nothing that the viewer could not know."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn

from attrs import evolve, fields, has

from referee.audit.auditor import audit
from referee.audit.completing import Chosen, completed
from referee.audit.judging import judged
from referee.drawing.frames import Frame, Narration
from referee.drawing.marking import Marking, bare, boards_of, unlit
from referee.drawing.replay import replay_page
from referee.errors import PluginError, Unreadable, Violation
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.hidden import EVERYONE, NOTHING, State
from referee.match.picture import scene_of
from referee.match.recording import as_move
from referee.record import Move, Record, result_text
from referee.records.check.replay import replay, verdict_on
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import parse_one
from referee.rulebook.given import given_terms
from referee.rulebook.running import Entry, Played
from referee.rules.events import Ended, Event
from referee.rules.house import HouseRule
from referee.rules.verbs import open_part
from referee.scene import Scene
from referee.turns import TABLE, Outcome

Events = tuple[Event, ...]

_UNSEEN = "The record stops here, at a fault that this view may not see. `--reveal` shows it."
_FALSE_ANSWER = "core/answer: this answer is false"
_NOTHING_FITS = "core/answer: this answer or an earlier one is false"
_BAD_CHANCE = "core/chance: a roll or a card is impossible, missing or left over"
_OPEN_END = Outcome.complete("the result may depend on what the record leaves unknown")
_PIECES = ("ship", "ships", "card")  # The facts that name what a fault is about.


def replay_html(
    record: Record | str | bytes | dict[str, Any],
    seat: str | None = None,
    *,
    step: int | None = None,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
) -> str:
    """A page that steps through one game, from a record, its text or its data.

    It holds only what `seat` knew: None is a spectator, and `"table"` sees everything. With `step`
    it ends after so many actions. A faulty record opens at its first fault. The other arguments
    are as for `check`. Raises `Unreadable` if there is no game to draw.
    """
    return Retelling(parse_one(record, given_terms(plugins, house_rules, options)), seat).page(step)


class _Untouchable:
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
        self._memo: dict[Any, Any] = {}
        self._viewer = viewer if viewer is None else book.language.actor(viewer)
        audited = audit(parsed, book, None) if parsed.has_stand_in else None
        self.faults: dict[int, list[Finding]] = {}
        for finding in (audited[0] if audited else verdict_on(parsed, book)).problems:
            self.faults.setdefault(self._step_of(finding), []).append(finding)
        # Play goes on from the truth after a false answer, if the truth is known.
        stops = (n for n, found in self.faults.items() if audited or _stops(found))
        self._stop = next(stops, None)
        self._audited = audited is not None
        self._in_doubt = audited is not None and not audited[0].sure_of_outcome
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

    def page(self, step: int | None) -> str:
        """The replay up to a step, which it opens at, or else of the whole game."""
        return replay_page(self.frames(self.last if step is None else step), step is not None)

    def withholds(self, step: int) -> bool:
        """Whether the viewer is told less of a step's faults than the table is."""
        return self.frame(step).narration.faults != tuple(str(f.said) for f in self.faults[step])

    def frame(self, step: int) -> Frame:
        """The position after a step, with the last thing that the viewer was told."""
        state, words = self._book.first, Narration()
        latest: Events = ()
        for state, told, events in self._steps(step):  # noqa: B007
            if told:
                words, latest = told, events
        return self._framed(self._scene(state, latest), words)

    def frames(self, step: int) -> Iterator[Frame]:
        """Every step up to that one, less those that the viewer could not have noticed."""
        before = None
        for state, words, events in self._steps(step):
            scene = self._scene(state, events)
            if words or before is None or scene != self._scene(before, ()):
                yield self._framed(scene, words)
            before = state

    @staticmethod
    def _framed(scene: Scene, words: Narration) -> Frame:
        # Where a fault is all that happened, anything else that is picked out would pass for it.
        return Frame(unlit(scene) if words.faults and not words.events else scene, words)

    def _scene(self, state: State, events: Events) -> Scene:
        if self.unknown:
            blank = {seat: self._book.first.private[seat] for seat in self.unknown}
            state = evolve(state, private=FrozenMap({**state.private, **blank}))
        return scene_of(self._book, state, self._viewer, events=events, memo=self._memo)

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
                    done = next(replayed)
                    if done.result is None:
                        continue  # A forced move, which the step before has told of.
                    results = (*done.earlier, done.result)
                    entry = results[0].entry
                    for result in results:
                        if isinstance(result, Played):
                            state = result.state
                        events += result.entry.seen_by(listener)
            if self._in_doubt and state.outcome is not None:
                state = evolve(state, outcome=_OPEN_END)
                events = tuple(Ended(_OPEN_END) if isinstance(e, Ended) else e for e in events)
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
        verb = self._book.plans[type(action)].verb
        if verb.secret and self._viewer not in (seat, TABLE):
            # Without an entry it was refused, so nobody else was told any of it.
            words = entry and open_part(verb, action)
            return str(Move(seat, words)).rstrip() if words else ""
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
            marking = self._marking(before, step, said)
            return Narration(f"{place or f'line {line}: '}{text}", (), messages, marking)
        if first.rule == "core/result" and parsed.result is not None:
            result = result_text(parsed.result.kind, parsed.result.winners)
            return Narration(f"result: {result}", faults=messages)
        action = self._action(step)
        if first.rule == "core/answer":
            fault = _NOTHING_FITS if self._audited else _FALSE_ANSWER
            # Which of its cells the answer is wrong about may be a secret.
            marking = self._marking(before, step, ())
            return Narration(action, (), (fault,), marking) if action else Narration()
        if not action or first.status != "illegal":
            return Narration(faults=(_UNSEEN,))
        if first.rule == "core/chance":
            return Narration(action, (), (_BAD_CHANCE,), self._marking(before, step, ()))
        if self._viewer != parsed.moves[step - 1][0]:
            # Equal sentences may have different facts, so the facts too are the public ones.
            said = [each for each in self._public_faults(before, step) if each in said]
        if not said:
            return Narration(faults=(_UNSEEN,))
        return Narration(action, (), tuple(map(str, said)), self._marking(before, step, said))

    def _marking(self, before: State, step: int, said: Iterable[Violation]) -> Marking:
        """The cells of the faults, or else the cells and the pieces that the action is about."""
        facts = [fact for each in said for fact in each.facts.items()]
        cells = tuple(map(str, _leaves([value for name, value in facts if name == "cells"])))
        if not 0 < step <= len(self._parsed.moves):
            return Marking(cells)
        book, (seat, action, _) = self._book, self._parsed.moves[step - 1]
        side = book.setup.side_of(seat) if seat in book.setup.seats else None
        boards = boards_of(scene_of(book, before, seat))
        # A secret action's cells are on the seat's own board, and another's on the active one.
        if side is not None and book.plans[type(action)].verb.secret:
            owner = side
        else:
            owner = next((board.owner for board in boards if board.active), "")
        if cells:
            return Marking(cells, owner or None)
        held = list(_leaves(action))
        if owner or len(boards) == 1:
            cells = tuple(str(each) for each in held if isinstance(each, Cell))
        named = tuple(each for each in held if isinstance(each, str))
        told = {bare(each) for each in _leaves([value for _, value in facts])}
        blamed = tuple(name for name in named if bare(name) in told)
        unnamed = tuple(map(str, _leaves([value for name, value in facts if name in _PIECES])))
        return Marking(cells, owner or None, (blamed, named, unnamed), (seat, side or seat))

    def _public_faults(self, state: State, step: int) -> tuple[Violation, ...]:
        """What the checks say of an action, if they say it without looking at any secret."""
        seat, action, _ = self._parsed.moves[step - 1]
        # A blank would not do: a check could take it for an empty hand, and agree by accident.
        sealed: Any = _Untouchable()
        notes = _OpenNotes({EVERYONE: state.notes.get(EVERYONE, NOTHING)})
        view = evolve(self._book.view(state, None), seat=seat, private=sealed, notes=notes)
        if seat == TABLE:
            view = evolve(view, privates=sealed, secret=sealed)
        try:
            return self._book.judge(view, action).violations
        except PluginError:
            return ()


def _leaves(value: Any) -> Iterator[Any]:
    """The cells, names and numbers in an action, or in a list of facts."""
    if has(type(value)):
        value = [getattr(value, field.name) for field in fields(type(value))]
    if type(value) in (list, tuple):
        for item in value:
            yield from _leaves(item)
    elif value is not None:
        yield value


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
