"""The processes behind `--jobs`."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

# A worker that is killed while it sends a result hangs the pool, so it is interrupted only at work.
_worker = SimpleNamespace(busy=False, stopping=False)


def _interrupt(*_: object) -> None:
    _worker.stopping = True
    if _worker.busy:
        raise KeyboardInterrupt


def _work(job: Callable[[], Any]) -> Any:
    try:
        _worker.busy = True
        if _worker.stopping:
            raise KeyboardInterrupt
        return job()
    finally:
        _worker.busy = False


def _become_worker() -> None:
    signal.signal(signal.SIGINT, _interrupt)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class Workers(Executor):
    """A process pool that says so when a worker dies, and starts afresh."""

    def __init__(self, jobs: int) -> None:
        # Windows can wait for no more.
        self._jobs = min(jobs, 61) if sys.platform == "win32" else jobs
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # A forked worker would write out its copy of whatever is still buffered.
        sys.stdout.flush()
        return ProcessPoolExecutor(self._jobs, initializer=_become_worker)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        job = partial(fn, *args, **kwargs)
        try:
            return self._pool.submit(_work, job)
        except BrokenProcessPool:
            print("referee: a worker died; its games are judged again one by one", file=sys.stderr)
            self._pool.shutdown()
            self._pool = self._new_pool()
            return self._pool.submit(_work, job)

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        if error is not None:
            for worker in multiprocessing.active_children():
                assert worker.pid is not None
                with suppress(ProcessLookupError):
                    os.kill(worker.pid, signal.SIGINT)
        self._pool.shutdown(cancel_futures=True)
