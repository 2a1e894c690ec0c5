"""What everyone knows. A seat's private part is its cup: a tuple of faces."""

from typing import TypeAlias

from attrs import frozen

from referee import rules
from referee.frozen import FrozenMap

from .events import Raised


@frozen
class Public:
    """How many dice each seat has, and the bid that stands."""

    dice: FrozenMap[str, int]
    bid: Raised | None = None


View: TypeAlias = rules.View[None, Public, tuple[int, ...]]
Step: TypeAlias = rules.Step[None, Public, tuple[int, ...]]
