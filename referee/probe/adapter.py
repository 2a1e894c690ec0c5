"""Runs an adapter's file as a child process, so that nothing that it does can hold up the probe."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import Thread, main_thread
from traceback import extract_stack
from types import ModuleType
from typing import Any

from referee.discovery.loading import described
from referee.errors import crashes
from referee.probe.child import TIMEOUT, Child
from referee.probe.engines import Crash, Declined, EngineError, InPython

_START = (
    "import json, sys; sys.path[:], *given = json.loads(sys.argv.pop()); "
    "from referee.probe.adapter import serve; serve(*given)"
)
_MODULE = "referee_adapter"
_TICK = 0.05
_FAILURES = {"crash": Crash, "declined": Declined, "error": EngineError}


class Adapter(Child):
    """The `Engine` of a file. It may import its neighbours, and what it prints is no output."""

    failures = _FAILURES

    def __init__(self, file: str | os.PathLike[str], timeout: float = TIMEOUT) -> None:
        given = json.dumps([list(map(str, sys.path)), os.fspath(file), timeout])
        # The child keeps its own time, and can say where it is stuck. This limit is for when it
        # cannot, and leaves it time to start.
        super().__init__([sys.executable, "-u", "-c", _START, given], timeout + TIMEOUT)


def serve(file: str, timeout: float) -> None:
    """Answer the probe's calls, in the child."""
    # The engine, and whatever it starts, must neither read the calls nor write among the replies.
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(number: int, **said: object) -> None:
        replies.write(json.dumps({"id": number, **said}, default=str).encode() + b"\n")
        replies.flush()

    watch, engines = _Watchdog(timeout, reply), None
    said: Mapping[str, object]
    for line in calls:
        arguments = json.loads(line)
        number, method = arguments.pop("id"), arguments.pop("call")
        try:
            engines = engines or InPython(_load(Path(file)))
            watch.call = number, method, time.monotonic()
            if method == "new":
                engines.new()
                value = {"whole_fleets": engines.whole_fleets}
            else:
                value = engines.call(method, **arguments)
            said = {"not_implemented": True} if value is NotImplemented else {"result": value}
        except (Crash, Declined, EngineError) as error:
            said = {key: str(error) for key, kind in _FAILURES.items() if isinstance(error, kind)}
        watch.call = None
        reply(number, **said)


def _load(path: Path) -> Callable[[], Any]:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise EngineError(f"cannot read the adapter {path}: {error.strerror}") from None
    sys.path.insert(0, str(path.resolve().parent))
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path.resolve())
    try:
        exec(compile(source, path, "exec"), vars(module))
    except crashes() as error:
        raise EngineError(f"cannot load the adapter {path}: {described(error)}") from None
    if not callable(make := getattr(module, "Engine", None)):
        raise EngineError(f"the adapter {path} has no class called Engine")
    return make  # type: ignore[no-any-return]


class _Watchdog:
    """Answers for a `call` that is overdue. It raises nothing, which the engine could swallow."""

    def __init__(self, seconds: float, reply: Callable[..., None]) -> None:
        self.call: tuple[int, str, float] | None = None
        Thread(target=self._wait, args=(seconds, reply), daemon=True).start()

    def _wait(self, seconds: float, reply: Callable[..., None]) -> None:
        while (call := self.call) is None or time.monotonic() < call[2] + seconds:
            time.sleep(_TICK)
        number, method, _ = call
        last = extract_stack(sys._current_frames()[main_thread().ident or 0])[-1]
        place = f"{Path(last.filename).name}, line {last.lineno}"
        problem = f"the engine took more than {seconds:g} s over '{method}' ({place})"
        reply(number, error=problem)
        os._exit(2)
