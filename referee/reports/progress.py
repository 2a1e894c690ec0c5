"""A progress bar that appears only on a terminal, and only once a run has proved long."""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from referee.records.read.folders import records_and_others
from referee.records.read.splitting import Chunk

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 1.0


class ProgressBar:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = paths
        self._due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else None
        self._bar: rich.progress.Progress | None = None
        self._bytes = self._games = 0

    def watch(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            self._bytes += len(chunk.text)
            yield chunk

    def advance(self) -> None:
        self._games += 1
        if self._due is not None and time.monotonic() > self._due:
            self._due = time.monotonic() + 0.1
            bar = self._bar = self._bar or self._new_bar()
            bar.start()
            text = f"{self._games:,} games"
            bar.update(bar.task_ids[0], completed=self._bytes, description=text, refresh=True)

    def make_room(self) -> None:
        """Take the bar off the screen before a line is printed there."""
        if self._bar is not None and sys.stdout.isatty():
            self.close()

    def close(self) -> None:
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()

    def _new_bar(self) -> "rich.progress.Progress":
        import rich.console
        import rich.progress

        files = [Path(file) for path in self._paths for file in records_and_others(path)[0]]
        # How much a pipe or a compressed file holds is not known until its end.
        known = files and all(file.is_file() and file.suffix.lower() != ".gz" for file in files)
        bar = rich.progress.Progress(
            console=rich.console.Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=sum(file.stat().st_size for file in files) if known else None)
        return bar
