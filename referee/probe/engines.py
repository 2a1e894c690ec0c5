"""What the probe asks of an engine, and engines that come as a Python adapter."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from referee.discovery.loading import described
from referee.errors import RefereeError, crashes


class EngineError(RefereeError):
    """The engine cannot be run, or does not keep to the interface."""


class Crash(Exception):
    """The engine failed in one call, which is a finding."""


class Declined(Exception):
    """The engine refused a move by raising an exception."""


class Engines(Protocol):
    """Someone's engine, which plays one game at a time."""

    whole_fleets: bool

    def new(self) -> None:
        """Begin a game."""

    def call(self, method: str, **arguments: Any) -> Any:
        """What a method returns, or NotImplemented if there is none."""


class InPython:
    def __init__(self, make: Callable[[], Any]) -> None:
        self.make, self.whole_fleets = make, False

    def new(self) -> None:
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
        try:
            result = function(*arguments.values())
            result = list(result) if isinstance(result, Iterator) else result
            if method == "over" and result is not None and result is not NotImplemented:
                return bool(result)
        except (*crashes(), *self.refusals) as error:
            refused = method == "play" and isinstance(error, self.refusals)
            raise (Declined if refused else Crash)(described(error)) from error
        return checked_answer(result) if method == "play" else result


def checked_answer(said: Any) -> Any:
    if said is not NotImplemented and not isinstance(said, str | bool | None):
        wanted = "False, NotImplemented, None or the answer as text"
        raise EngineError(f"play returns {wanted}, not {said!r:.80}")
    return said
