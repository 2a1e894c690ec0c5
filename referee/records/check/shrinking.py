"""Cuts a failing record down to the moves that its first problem needs."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from referee.errors import PluginError, Unreadable
from referee.record import Move, Record
from referee.records.check.report import EXIT_CODES, Problem, Report
from referee.records.read.parsed import ParsedRecord

T = TypeVar("T")

# The moves that may be replayed for one record, which bounds the time that a huge one takes.
_MOST_MOVES = 1_000_000


def shrunk(
    parsed: ParsedRecord, report: Report, judge: Callable[[Record], Report]
) -> Record | None:
    """A record in which the same move has the same fault. None if the fault is in the reading."""
    first = report.problems[0]
    if EXIT_CODES[report.status] == 2 and report.status != "crashed":
        return None
    try:
        whole = evolve(parsed, fault=None).record()
    except (Unreadable, PluginError):
        return None
    if first.index is None:
        kept, last = whole.moves, whole.moves[:0]
    else:
        kept, last = whole.moves[: first.index], whole.moves[first.index : first.index + 1]
    result = whole.result if first.rule == "core/result" else None

    def record(moves: tuple[Move, ...]) -> Record:
        return evolve(whole, moves=moves + last, result=result)

    def fails_alike(moves: tuple[Move, ...]) -> bool:
        found = judge(record(moves)).problems
        index = len(moves) if last else None
        return bool(found) and (_kind(found[0]), found[0].index) == (_kind(first), index)

    if not fails_alike(kept):
        # The fault shows only with what follows it, as when an outcome is missing.
        last = whole.moves[len(kept) : len(kept) + 2]
        if not fails_alike(kept):
            return whole
    return record(fewest(kept, fails_alike, len(whole.seats), _MOST_MOVES))


def fewest(
    moves: Sequence[T], fails_alike: Callable[[tuple[T, ...]], bool], seats: int, effort: int
) -> tuple[T, ...]:
    """As few of the moves as still fail alike, found by trying at most `effort` moves in all."""
    kept, before = tuple(moves), None
    while len(kept) != before:
        before = len(kept)
        for size, stride in _cuts(len(kept), seats):
            # Later moves lean on earlier ones, so they go first.
            start = len(kept) - size
            while start >= 0 and effort > 0:
                shorter = kept[:start] + kept[start + size :]
                effort -= len(shorter) + 1
                if fails_alike(shorter):
                    kept = shorter
                start = min(start - stride, len(kept) - size)
    return kept


def _kind(problem: Problem) -> tuple[object, ...]:
    return problem.rule, problem.code, problem.expected, problem.got


def _cuts(moves: int, seats: int) -> Iterator[tuple[int, int]]:
    """The lengths of the runs to leave out, each with the distance from one try to the next."""
    if moves:
        yield moves, moves
    # Whole rounds keep the order of turns.
    rounds = moves // seats // 2
    while rounds > 1:
        yield rounds * seats, rounds * seats
        rounds //= 2
    for size in range(2 * seats, 0, -1):
        yield size, 1
