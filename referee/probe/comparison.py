"""One game, played in the rulebook and in the engine side by side."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from referee.data import to_data
from referee.errors import Unreadable
from referee.hidden import State
from referee.match.recording import as_move
from referee.probe.engines import Crash, Declined, EngineError, checked_answer
from referee.probe.exchanges import (
    ANSWER,
    LEGAL_MOVE,
    NO_CRASH,
    RESULT,
    Disagreement,
    Exchange,
    FaultKind,
    Pairing,
    Tryout,
)
from referee.probe.slips import cells_of
from referee.records.check.replay import faults_in_answer
from referee.rulebook.running import Played, Refused
from referee.rules.actions import Action
from referee.text import shown
from referee.turns import TABLE


class Comparison:
    """It begins a new game in the engine, so only the latest comparison can be played on."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing, self.book, self.engine = pairing, pairing.book, pairing.engines
        self.steps: list[Exchange] = []
        self.found: list[Disagreement] = []
        self.compared: set[str] = set()
        self.spoilt = False  # Whether the two games may have parted.
        self.unplayable: str | None = None  # Why it never began, if that is no finding.
        self._unjudged: Tryout | None = None
        self._pieces: Counter[str] = Counter()
        start = pairing.run(None, TABLE, None, pairing.dice)
        assert isinstance(start, Played)
        self.state, self.chance = start.state, start.entry.outcomes
        self._set_up = self.state.turn.phase if len(self.book.phases) > 1 else None
        self.engine.new()
        try:
            for seat, action in self._opening():
                self._follow(seat, action)
        except Crash as crash:
            self._disagree(Disagreement("crash", NO_CRASH, None, str(crash)))
        self.opened = len(self.steps)

    @property
    def setting_up(self) -> bool:
        """Whether a game of several phases has not yet left its first."""
        return self._set_up is not None

    @property
    def opening(self) -> list[Tryout]:
        return [step.attempt for step in self.steps[: self.opened]]

    @property
    def script(self) -> list[Tryout]:
        return [step.attempt for step in self.steps[self.opened :]]

    def _opening(self) -> list[tuple[str, Action]]:
        moves, language = self.engine.call("opening"), self.book.language
        if moves is None or moves is NotImplemented:
            return []
        try:
            seated = [(language.actor(seat), text) for seat, text in moves]
            return [(seat, language.action(seat, text)) for seat, text in seated]
        except (TypeError, ValueError, Unreadable) as error:
            why = error if isinstance(error, Unreadable) else "it is a list of (seat, action text)"
            raise EngineError(f"cannot read the opening {moves!r:.200}: {why}") from None

    def _follow(self, seat: str, action: Action) -> None:
        """Judge a move that the engine has played by itself."""
        if self.spoilt:
            return
        result = self.pairing.run(self.state, seat, action, "")
        if isinstance(result, Refused):
            broken = min(result.violations, key=lambda each: each.rule in self.pairing.skip)
            attempt = Tryout(seat, action, broken)
            if broken.rule in self.pairing.skip:
                self.unplayable = (
                    f"the engine's opening has {attempt}, which breaks the skipped rule "
                    f"{broken.rule} ({broken.message}), so the game cannot be played on; "
                    "give an option or a house rule that allows it"
                )
            self.steps.append(Exchange(attempt, None))
            self._disagree(_against(attempt, "accepted", "in its own opening"))
        elif result.entry.outcomes:
            raise EngineError(f"an opening cannot hold '{action}', whose outcome is up to chance")
        else:
            self.steps.append(Exchange(Tryout(seat, action), result.entry))
            self._advance(result.state)

    def _advance(self, state: State) -> None:
        self.state = state
        if state.turn.phase != self._set_up or state.outcome:
            self._set_up = None

    def _disagree(self, found: Disagreement) -> None:
        self.spoilt |= found.kind != "answer"
        if found.rule not in self.pairing.skip:
            self.found.append(found)

    def replay(self, script: Iterable[Tryout], until: object = None) -> bool:
        """Play on while the script fits. Say whether it led to a disagreement of that key."""
        for attempt in script:
            if self.spoilt or (self.found and self.found[-1].key == until):
                break
            if not self.play(attempt):
                break
        return bool(self.found) and self.found[-1].key == until

    def fits(self, script: Iterable[Tryout]) -> bool:
        """Whether each move would be as legal or illegal as it says. The engine is not asked."""
        state = self.state
        for attempt in script:
            result = self.pairing.run(state, attempt.seat, attempt.action, attempt.dice)
            if isinstance(result, Played):
                state = result.state
            broken = (
                [each.rule for each in result.violations] if isinstance(result, Refused) else [None]
            )
            if attempt.rule not in broken:
                return False
        return True

    def play(self, attempt: Tryout) -> bool:
        """Try a move in both. False if the engine cannot express it, or it is not as described."""
        before = self.state
        result = self.pairing.run(before, attempt.seat, attempt.action, attempt.dice)
        if isinstance(result, Refused):
            breaks = next((each for each in result.violations if each.rule == attempt.rule), None)
            if breaks is None:
                return False
            step = Exchange(evolve(attempt, breaks=breaks), None)
        elif attempt.breaks:
            return False
        else:
            step = Exchange(attempt, result.entry)
        try:
            said, why = self._ask(step)
            if said is NotImplemented:
                return False
            step.refused = said is False
            self.steps.append(step)
            if self.engine.whole_fleets and self._defers(step):
                self._advance(result.state if isinstance(result, Played) else before)
            elif isinstance(result, Refused):
                if not step.refused:
                    self._disagree(_against(step.attempt, "accepted"))
            elif step.refused:
                self._disagree(Disagreement("refused", LEGAL_MOVE, attempt, why))
            else:
                self._advance(result.state)
                wrong = self._compare_answer(before, step, said)
                if wrong:
                    self._disagree(wrong)
                # One new disagreement a step; the next comes up when the step is replayed.
                if not wrong or wrong.key in self.pairing.known:
                    self._compare_end()
        except Crash as crash:
            if not self.steps or self.steps[-1] is not step:
                self.steps.append(step)
            self._disagree(_against(self._unjudged or step.attempt, "crash", str(crash)))
        except EngineError as error:
            rule = (self._unjudged or attempt).rule
            advice = f"; it breaks {rule}, which can be skipped" if rule else ""
            raise EngineError(f"at {attempt}: {error}{advice}") from None
        return True

    def _ask(self, step: Exchange) -> tuple[Any, str]:
        action = step.attempt.action
        data = to_data(action) | {"chance": list(step.entry.outcomes if step.entry else ())}
        if (cells := cells_of(action)) or "cells" in data:
            data["xy"] = [[cell.column - 1, cell.row - 1] for cell in cells]
        if self.chance:
            data["setup_chance"] = list(self.chance)
        try:
            said = self.engine.call("play", seat=step.attempt.seat, action=data)
        except Declined as refusal:
            return False, str(refusal)
        return checked_answer(said), ""

    def is_piece(self, action: Action) -> bool:
        """Whether the engine may take the action now, and judge it with the rest of a set-up."""
        during = self.book.plans[type(action)].verb.during
        first = self.book.first.turn.phase
        return self.engine.whole_fleets and len(self.book.phases) > 1 and first in during

    def _defers(self, step: Exchange) -> bool:
        """Follow a set-up with a bad piece, which may be refused at any piece up to the last."""
        seat = step.attempt.seat
        if not (self.setting_up and self.is_piece(step.attempt.action)):
            return False
        self._pieces[seat] += 1
        self._unjudged = self._unjudged or (None if step.entry else step.attempt)
        if self._unjudged is None:
            return False
        if step.refused:
            # What the engine keeps of a refused set-up is its own affair.
            self.spoilt = True
        elif seat == self._unjudged.seat and self._pieces[seat] == self.pairing.pieces.get(seat):
            self._disagree(_against(self._unjudged, "accepted", "as part of a whole set-up"))
        return True

    def _compare_answer(self, before: State, step: Exchange, said: object) -> Disagreement | None:
        action, entry = step.attempt.action, step.entry
        if not (isinstance(said, str) and said.strip() and entry):
            return None
        if self.book.plans[type(action)].verb.answer is None or ANSWER in self.pairing.skip:
            return None
        try:
            claim = self.book.language.answer(action, " ".join(said.split()))
        except Unreadable as error:
            raise EngineError(f"cannot read the answer {shown(said)}: {error}") from None
        self.compared.add(ANSWER)
        for fault in faults_in_answer(self.book, before, entry, claim, 0):
            if fault.crash:
                raise fault.crash
            said = self.book.language.written(action, claim)[1] or said
            # "hit" for "miss" is another fault than "hit" for "sunk".
            texts = as_move(self.book, entry).answer or "", said
            variety = " ".join(text.partition(" ")[0].strip("0123456789,") for text in texts)
            return Disagreement("answer", ANSWER, step.attempt, fault.message, variety, said)
        return None

    def _compare_end(self) -> None:
        # With no ship placed yet, "all are sunk" is true in many a sound engine.
        over = None if self.setting_up else self.engine.call("over")
        if over is None or over is NotImplemented:
            return
        end = self.state.outcome
        rule = (end.rule if end else None) or RESULT
        self.compared |= {RESULT, rule}
        if over and not end:
            self._disagree(Disagreement("ended-early", RESULT, None))
        elif end and not over:
            self.spoilt = True
            if rule not in self.pairing.skip:
                why = f"{end.reason} ({rule})"
                self._disagree(Disagreement("not-ended", RESULT, None, why, rule))


def _against(attempt: Tryout, kind: FaultKind, detail: str = "") -> Disagreement:
    """A disagreement under the rule that the attempt breaks."""
    # A crash is known by its exception, and anything else by the referee's code.
    code = attempt.breaks.code if attempt.breaks else ""
    variety = detail.partition(":")[0][:40] if kind == "crash" else code
    return Disagreement(kind, attempt.rule or NO_CRASH, attempt, detail, variety)
