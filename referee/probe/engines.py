"""What the probe asks of an engine, and engines that come as a Python adapter."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from threading import current_thread, main_thread
from types import ModuleType
from typing import Any, Protocol

from referee.discovery.loading import described
from referee.errors import RefereeError, crashes

_MODULE = "referee_adapter"


class EngineError(RefereeError):
    """The engine cannot be run, or does not keep to the interface."""


class Crash(Exception):
    """The engine failed in one call, which is a finding."""


class Refusal(Exception):
    """The engine refused a move by raising an exception."""


class _Overdue(BaseException):
    """It is no `Exception`, so that an engine cannot swallow it by accident."""


class Engines(Protocol):
    """Someone's engine, which plays one game at a time."""

    whole_fleets: bool

    def new(self) -> None:
        """Begin a game."""

    def call(self, method: str, **arguments: Any) -> Any:
        """What a method returns, or NotImplemented if there is none."""


class InPython:
    def __init__(self, make: Callable[[], Any], timeout: float | None = None) -> None:
        self.make, self.timeout, self.whole_fleets = make, timeout, False

    def new(self) -> None:
        with _within(self.timeout, "making an Engine"):
            try:
                self.engine = self.make()
            except crashes() as error:
                raise EngineError(f"cannot make an Engine: {described(error)}") from error
        if not callable(getattr(self.engine, "play", None)):
            raise EngineError("the Engine has no method play(seat, action)")
        self.whole_fleets = bool(getattr(self.engine, "whole_fleets", False))
        given: Any = getattr(self.engine, "refusals", ())
        self.refusals = tuple(given) if isinstance(given, tuple | list | set) else (given,)
        if not all(isinstance(r, type) and issubclass(r, BaseException) for r in self.refusals):
            raise EngineError(f"refusals is a tuple of exception classes, not {given!r:.80}")

    def call(self, method: str, **arguments: Any) -> Any:
        if (function := getattr(self.engine, method, None)) is None:
            return NotImplemented
        if not callable(function):
            raise EngineError(f"the Engine's {method} is a method, not {function!r:.80}")
        with _within(self.timeout, f"'{method}'"):
            try:
                result = function(*arguments.values())
                return list(result) if isinstance(result, Iterator) else result
            except _Overdue:
                raise
            except (*crashes(), *self.refusals) as error:
                refused = method == "play" and isinstance(error, self.refusals)
                raise (Refusal if refused else Crash)(described(error)) from error


@contextmanager
def _within(seconds: float | None, what: str) -> Iterator[None]:
    """Stop code that hangs, where the system has an alarm for it."""
    if seconds is None or sys.platform == "win32" or current_thread() is not main_thread():
        yield
        return

    def stop(*details: object) -> None:
        raise _Overdue(f"the engine took more than {seconds:g} s over {what}")

    before = signal.signal(signal.SIGALRM, stop)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Overdue as overdue:
        raise EngineError(described(overdue).partition(": ")[2]) from None
    finally:
        signal.signal(signal.SIGALRM, before)


@contextmanager
def adapter_at(file: str | os.PathLike[str], timeout: float | None = None) -> Iterator[InPython]:
    """The `Engine` of a file. It may import its neighbours, and what it prints is no output."""
    path, module = Path(file), ModuleType(_MODULE)
    try:
        source = path.read_bytes()
    except OSError as error:
        raise EngineError(f"cannot read the adapter {path}: {error.strerror}") from None
    module.__file__, folder = str(path.resolve()), str(path.resolve().parent)
    loaded = set(sys.modules)
    sys.path.insert(0, folder)
    sys.modules[_MODULE] = module
    try:
        with redirect_stdout(sys.stderr):
            try:
                exec(compile(source, path, "exec"), vars(module))
            except crashes() as error:
                raise EngineError(f"cannot load the adapter {path}: {described(error)}") from error
            if not callable(make := getattr(module, "Engine", None)):
                raise EngineError(f"the adapter {path} has no class called Engine")
            yield InPython(make, timeout)
    finally:
        sys.modules.pop(_MODULE, None)
        if folder in sys.path:
            sys.path.remove(folder)
        _forget_neighbours(Path(folder), loaded)


def _forget_neighbours(folder: Path, loaded: set[str]) -> None:
    """Or the next adapter's `import game` would be given this one's, and be judged by it."""
    for name in sys.modules.keys() - loaded:
        top, file = name.partition(".")[0], getattr(sys.modules[name], "__file__", None)
        homes = folder / top, folder / f"{top}.py"
        if top not in loaded and file and any(map(Path(file).is_relative_to, homes)):
            del sys.modules[name]
