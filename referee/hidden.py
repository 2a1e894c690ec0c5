"""State, split by who may know it, and the audiences of what happens."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Final, TypeAlias

from attrs import define

from referee.frozen import FrozenMap
from referee.turns import Outcome, Turn

__all__ = ["EVERYONE", "NOBODY", "Audience", "State"]


class Everyone(Enum):
    EVERYONE = "everyone"

    # Every note is looked up by its audience, and an enum's own hash is written in Python.
    __hash__ = object.__hash__


EVERYONE: Final = Everyone.EVERYONE
"""The audience of what is said aloud: every seat, and spectators."""

NOBODY: Final[tuple[str, ...]] = ()
"""The audience of what only the referee knows."""

Audience: TypeAlias = Everyone | str | tuple[str, ...]
"""`EVERYONE`, one seat, or several."""

NOTHING: Final[FrozenMap[Any, Any]] = FrozenMap()


def seats_in(audience: Audience) -> tuple[str, ...] | None:
    """The seats of an audience, or None if it is everyone."""
    if audience is EVERYONE:
        return None
    return (audience,) if isinstance(audience, str) else audience


# Every step makes one, and freezing would more than double that cost. Plugins only get copies.
@define(unsafe_hash=True)
class State:
    """All that is true of a match at one moment. Every part of it must be immutable.

    `turn` and `public` are known to all, `private` holds one part a seat, and only the referee
    holds `secret`. The core fills in the rest.
    """

    turn: Turn
    public: Any
    private: Mapping[str, Any] = NOTHING
    secret: Any = None
    # What house rules keep, by who may know it: EVERYONE, a seat, or NOBODY.
    notes: FrozenMap[Audience, FrozenMap[str, Any]] = NOTHING
    outcome: Outcome | None = None
