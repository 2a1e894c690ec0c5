"""Hands chunks to an executor's workers, and gives their reports back in the order of the input."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from referee.records.check.report import Problem, Report
from referee.records.read.splitting import Chunk

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

JudgeBatch = Callable[[list[Chunk]], list[Report]]

_BATCH_BYTES = 256 * 1024
_BATCH_GAMES = 256
# What may be on its way at once, which keeps memory flat however long the input is.
_MOST_BYTES = 16 * 1024 * 1024
_MOST_BATCHES = 64


class _Task:
    def __init__(self, batch: list[Chunk], judge: JudgeBatch, executor: "Executor") -> None:
        self.batch, self.size = batch, sum(len(chunk.text) for chunk in batch)
        self.future: Future[list[Report]] | None = None
        self.error: Exception | None = None
        try:
            self.future = executor.submit(judge, batch)
        except Exception as error:
            self.error = error

    def reports(self) -> list[Report] | None:
        try:
            return self.future.result() if self.future else None
        except Exception as error:
            self.error = error
            return None


def in_parallel(
    chunks: Iterable[Chunk], judge: JudgeBatch, executor: "Executor"
) -> Iterator[Report]:
    pending: deque[_Task] = deque()

    def oldest() -> Iterator[Report]:
        task = pending.popleft()
        if (reports := task.reports()) is not None:
            yield from reports
            return
        # With nothing else running, a game that kills its worker takes no other with it.
        for other in pending:
            other.reports()
        for chunk in task.batch:
            alone = _Task([chunk], judge, executor)
            yield from alone.reports() or [_lost(chunk, alone.error)]

    try:
        for batch in _batches(chunks):
            pending.append(_Task(batch, judge, executor))
            while len(pending) > _MOST_BATCHES or (
                len(pending) > 2 and sum(task.size for task in pending) > _MOST_BYTES
            ):
                yield from oldest()
        while pending:
            yield from oldest()
    except GeneratorExit:
        for task in pending:
            with suppress(Exception):
                task.future.cancel()  # type: ignore[union-attr]
        raise


def _batches(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    batch: list[Chunk] = []
    size = 0
    for chunk in chunks:
        batch.append(chunk)
        size += len(chunk.text)
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_GAMES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _lost(chunk: Chunk, error: Exception | None) -> Report:
    problem = f"this game was not judged, as its worker failed: {type(error).__name__}: {error}"
    line = chunk.original.locate(chunk.line).line if chunk.original else chunk.line
    problems = (Problem(line, "crashed", problem),)
    return Report(chunk.file, line, None, "crashed", problems=problems)
