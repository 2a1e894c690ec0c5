"""How game code asks for a roll or a card."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Literal, Protocol, TypeVar

from attrs import field, frozen

from referee.cards import Pile
from referee.dice import Die, pick
from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import quick
from referee.hidden import EVERYONE, Audience
from referee.rules.events import Drew, Event, Rolled
from referee.text import fold, tidy
from referee.turns import TABLE

T = TypeVar("T")


@quick
@frozen
class ChanceRequest:
    """A roll or a draw that a step needs: `what` (`d10`, `card`), `why`, and who may see it.

    The step is an action of `seat`, or the table's.
    """

    kind: Literal["roll", "draw"]
    what: str
    why: str
    seen_by: Audience
    _source: "Die | Pile" = field(repr=False)
    seat: str = TABLE

    @property
    def possible(self) -> Sequence[int | str]:
        """The equally likely results. For a draw this is the pile, which only the host may see."""
        return self._source.faces if isinstance(self._source, Die) else self._source.cards

    def __str__(self) -> str:
        return f"{self.kind} a {self.what} ({self.why})"


def outcome_at(request: ChanceRequest, place: int) -> str:
    """One of the possible results, with its kind in front so that any card's name reads back."""
    return f"{request.what} {request.possible[place]}"


def _result(request: ChanceRequest, source: "Die | Pile", value: object) -> int | str:
    """The result that `4`, `"d6 4"` or `"card QH"` stands for, if it can happen here."""
    if not isinstance(source, Die):
        for exact in str(value).removeprefix("card "), value:
            if exact in source.cards:
                return str(exact)
    text, asked = tidy(str(value)), {"what": request.what, "why": request.why}
    first, _, rest = text.partition(" ")
    if rest and fold(first) == request.what:
        text = rest
    elif rest and (fold(first) == "card" or (first[0] in "dD" and first[1:].isdigit())):
        raise Impossible(Fault("wrong-kind", **asked, got=text))
    if isinstance(source, Die):
        face, faces = source.read(text), source.faces
        if face is None:
            raise Impossible(
                Fault("no-such-face", **asked, least=faces[0], most=faces[-1], got=text)
            )
        return face
    try:
        card = source.deck.read(text)
    except Unreadable:
        raise Impossible(Fault.unknown("card", text, dict.fromkeys(source.deck.cards))) from None
    if card not in source.cards:
        raise Impossible(Fault("card-gone", why=request.why, card=card))
    return card


class Interruption(BaseException):
    """Stops a step. It is no `Exception`, so that game code cannot swallow it by accident."""


class Impossible(Interruption):
    """An outcome that cannot happen."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Paused(Interruption):
    """The step cannot go on until `request` is answered."""

    def __init__(self, request: ChanceRequest) -> None:
        self.request = request


class ChanceSource(Protocol):
    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        """The match's `nth` outcome, which is this source's `own`th; or None to pause."""


@quick
@frozen(eq=False, repr=False)
class ChanceFeed:
    """Where a step's outcomes come from: first those `given`, then `source`, if there is one.

    `count` outcomes came before the step, and the source took over after `first` of them.
    """

    source: ChanceSource | None = None
    count: int = 0
    first: int = 0
    given: tuple[object, ...] = ()

    def value(self, request: ChanceRequest, index: int) -> object:
        """The step's outcome in that place, or None if it must be waited for."""
        if index < len(self.given):
            return self.given[index]
        if self.source is None:
            return None
        nth = self.count + index
        return self.source._decide(request, nth, nth - self.first)


NO_CHANCE = ChanceFeed()


@frozen(eq=False, repr=False)
class RandomDice:
    """Chance for a game that nobody plays, such as a guess at another's."""

    rng: Random

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        return outcome_at(request, pick(self.rng, range(len(request.possible))))


class Chance:
    """A step's dice and cards, as `step.chance`. Each result is told to those who may see it."""

    def __init__(
        self, feed: ChanceFeed, outcomes: list[str], emit: Callable[[Event, Audience], None]
    ) -> None:
        self._feed, self._outcomes, self._emit = feed, outcomes, emit

    def roll(self, die: Die, why: str, seen_by: Audience = EVERYONE) -> int:
        """Roll a die. `why` is a few words for whoever rolls it, such as "red's search"."""
        if not isinstance(die, Die):
            raise TypeError(f"roll() takes a die such as referee.dice.D6, not {die!r}")
        request = ChanceRequest("roll", str(die), why, seen_by, die)
        value = int(self._next(request, die))
        self._emit(Rolled(request.what, value, why), seen_by)
        return value

    def pick(self, things: Iterable[T], why: str, seen_by: Audience = EVERYONE) -> T:
        """One of some things, such as cells, by a die with a side for each, in the order given."""
        if isinstance(things, set | frozenset):
            raise TypeError("a set has no order that a record could keep; pass sorted(things)")
        if not (listed := list(things)):
            raise ValueError(f"there is nothing to pick from ({why})")
        return listed[self.roll(Die(len(listed)), why, seen_by) - 1]

    def draw(self, pile: Pile, why: str, seen_by: Audience) -> str:
        """The top card of a face-down pile. The caller keeps `pile.without(card)`."""
        if not pile:
            raise ValueError(f"cannot draw from an empty pile ({why})")
        card = str(self._next(ChanceRequest("draw", "card", why, seen_by, pile), pile))
        self._emit(Drew(card, why), seen_by)
        return card

    def _next(self, request: ChanceRequest, source: "Die | Pile") -> int | str:
        value = self._feed.value(request, len(self._outcomes))
        if value is None:
            raise Paused(request)
        result = _result(request, source, value)
        self._outcomes.append(f"{request.what} {result}")
        return result
