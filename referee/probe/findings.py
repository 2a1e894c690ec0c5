"""What a probe has found, and its sentences."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from referee.match.recording import as_move
from referee.probe.comparison import Comparison
from referee.probe.exchanges import Disagreement, Exchange, FaultKind, Tryout
from referee.record import Move, Record, blank_record
from referee.text import count, listing

_RESULTS = {"ended-early": "complete", "not-ended": "unfinished"}


@frozen
class EngineFault:
    """One fault of an engine. The `record` ends with what the engine did."""

    rule: str
    kind: FaultKind
    message: str
    record: Record

    @classmethod
    def of(cls, comparison: Comparison, traced_to: Tryout | None = None) -> "EngineFault":
        """The comparison's last disagreement, which may be the trace of an earlier refusal."""
        found, record = comparison.found[-1], _record(comparison)
        if traced_to is None or traced_to.rule is None:
            return cls(found.rule, found.kind, f"the engine {_deed(found)}", record)
        message = f"the engine refused {traced_to}, but that left a trace: later it {_deed(found)}"
        return cls(traced_to.rule, "trace", message, record)

    def as_data(self) -> dict[str, Any]:
        record = str(self.record)
        return {"rule": self.rule, "kind": self.kind, "message": self.message, "record": record}

    def lines(self) -> Iterator[str]:
        yield f"{self.rule}: {self.message}"
        yield from (f"    {line}".rstrip() for line in str(self.record).split("\n"))


def _deed(found: Disagreement) -> str:
    attempt, detail = found.attempt, found.detail
    breaks = attempt.breaks.message if attempt and attempt.breaks else None
    match found.kind:
        case "accepted":
            return f"accepted {attempt}{detail and ' '}{detail}, but {breaks}"
        case "refused":
            return f"refused {attempt}, which is legal{detail and '; it raised '}{detail}"
        case "answer":
            return f"answered {attempt} wrongly: {detail}"
        case "ended-early":
            return "said that the game is over, but it goes on"
        case "not-ended":
            return f"said that the game goes on, but it is over: {detail}"
    should = f"; it should refuse, since {breaks}" if breaks else ""
    return f"crashed on {attempt or 'its opening'} with {detail}{should}"


def _record(comparison: Comparison) -> Record:
    book, found = comparison.book, comparison.found[-1]

    def move(step: Exchange) -> Move:
        if step.entry:
            return as_move(book, step.entry)
        tried = Move(step.attempt.seat, book.language.written(step.attempt.action)[0])
        return evolve(tried, refused=True, rule=step.attempt.rule) if step.refused else tried

    moves = [move(step) for step in comparison.steps]
    if found.said is not None:
        moves[-1] = evolve(moves[-1], answer=found.said)
    result = _RESULTS.get(found.kind)
    return evolve(blank_record(book), chance=comparison.chance, moves=tuple(moves), result=result)


@frozen
class Summary:
    """How much was compared, and the rules about which the probe can say nothing."""

    seed: int
    findings: int
    games: int
    finished: int
    moves: int
    near_misses: int
    never_tried: list[str]
    not_expressible: list[str]
    skipped: list[str]
    unplayable: list[str]

    def lines(self) -> Iterator[str]:
        yield (
            f"{count(self.findings, 'finding') if self.findings else 'no findings'} in "
            f"{count(self.games, 'game')} ({self.finished} played to the end), "
            f"{count(self.moves, 'legal move')} and "
            f"{count(self.near_misses, 'near miss', 'near misses')}, with seed {self.seed}"
        )
        for what, rules in (
            ("never tried", self.never_tried),
            ("not expressible", self.not_expressible),
            ("skipped", self.skipped),
        ):
            if rules:
                yield f"{what}: {listing(rules, most=len(rules))}"
        if self.unplayable:
            yield f"{count(len(self.unplayable), 'game')} left out: {self.unplayable[0]}"
