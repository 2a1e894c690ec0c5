"""How game code asks for a roll or a card."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from attrs import field, frozen

from referee.cards import Pile
from referee.dice import Die
from referee.errors import Unreadable
from referee.hidden import EVERYONE, Audience
from referee.rules.events import Drew, Event, Rolled
from referee.text import fold, shown, tidy


@frozen
class ChanceRequest:
    """A roll or a draw that a step needs: `what` (`d10`, `card`), `why`, and who may see it."""

    kind: Literal["roll", "draw"]
    what: str
    why: str
    seen_by: Audience
    _from: Die | Pile = field(repr=False, alias="source")

    @property
    def possible(self) -> Sequence[int | str]:
        """The equally likely results. For a draw this is the pile, which only the host may see."""
        return self._from.faces if isinstance(self._from, Die) else self._from.cards

    def _read(self, value: object) -> int | str:
        """The result that `4`, `"d6 4"` or `"card QH"` stands for, if it can happen here."""
        text = tidy(str(value))
        first, _, rest = text.partition(" ")
        if rest and fold(first) == self.what:
            text = rest
        elif rest and (fold(first) == "card" or (first[0] in "dD" and first[1:].isdigit())):
            raise Impossible(f"{self._wanted} is needed here, not {shown(text)}")
        if isinstance(self._from, Die):
            face, faces = self._from.read(text), self._from.faces
            if face is None:
                raise Impossible(
                    f"{self._wanted} shows {faces[0]} to {faces[-1]}, never {shown(text)}"
                )
            return face
        try:
            card = self._from.deck.read(text)
        except Unreadable as error:
            raise Impossible(error.message) from None
        if card not in self._from.cards:
            raise Impossible(f"{self._wanted} cannot be {card}: none is left in that pile")
        return card

    @property
    def _wanted(self) -> str:
        return f"a {self.what} ({self.why})"

    def __str__(self) -> str:
        return f"{self.kind} {self._wanted}"


class Interruption(BaseException):
    """Stops a step. It is no `Exception`, so that game code cannot swallow it by accident."""


class Impossible(Interruption):
    """An outcome that cannot happen. `index` is its place among those of the step."""

    def __init__(self, message: str, index: int = 0) -> None:
        self.message, self.index = message, index


class Paused(Interruption):
    """The step cannot go on until `request` is answered."""

    def __init__(self, request: ChanceRequest, outcomes: tuple[str, ...]) -> None:
        self.request, self.outcomes = request, outcomes
        self.events: tuple[Event, ...] = ()
        self.audiences: dict[int, tuple[str, ...]] | None = None


class ChanceSource(Protocol):
    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        """The match's `nth` outcome, which is this source's `own`th; or None to pause."""


@frozen(eq=False, repr=False)
class ChanceFeed:
    """Where a step's outcomes come from: first those `given`, then `source`.

    `count` outcomes came before the step, and the source took over after `first` of them.
    """

    source: ChanceSource
    count: int = 0
    first: int = 0
    given: tuple[str, ...] = ()


class Chance:
    """A step's dice and cards, as `step.chance`. Each result is told to those who may see it."""

    def __init__(self, luck: ChanceFeed, emit: Callable[[Event, Audience], None]) -> None:
        self._luck, self._emit = luck, emit
        self._outcomes: list[str] = []

    def roll(self, die: Die, why: str, seen_by: Audience = EVERYONE) -> int:
        """Roll a die. `why` is a few words for whoever rolls it, such as "red's search"."""
        if not isinstance(die, Die):
            raise TypeError(f"roll() takes a die such as referee.dice.D6, not {die!r}")
        value = int(self._next(ChanceRequest("roll", str(die), why, seen_by, die)))
        self._emit(Rolled(str(die), value, why), seen_by)
        return value

    def draw(self, pile: Pile, why: str, seen_by: Audience) -> str:
        """The top card of a face-down pile. The caller keeps `pile.without(card)`."""
        if not pile:
            raise ValueError(f"cannot draw from an empty pile ({why})")
        card = str(self._next(ChanceRequest("draw", "card", why, seen_by, pile)))
        self._emit(Drew(card, why), seen_by)
        return card

    def _next(self, request: ChanceRequest) -> int | str:
        luck, index = self._luck, len(self._outcomes)
        try:
            if index < len(luck.given):
                value: object = luck.given[index]
            else:
                nth = luck.count + index
                value = luck.source._decide(request, nth, nth - luck.first)
            if value is None:
                raise Paused(request, tuple(self._outcomes))
            result = request._read(value)
        except Impossible as impossible:
            raise Impossible(impossible.message, index) from None
        self._outcomes.append(f"{request.what} {result}")
        return result
