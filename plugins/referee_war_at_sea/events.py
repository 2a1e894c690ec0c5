"""What happens in War at Sea."""

from collections import Counter

from attrs import frozen

from referee.rules import Event
from referee.text import count, listing, possessive
from referee_war_at_sea.cards import Card
from referee_war_at_sea.collection import Entry
from referee_war_at_sea.quotas import Quota, counted


@frozen
class QuotaRolled(Event):
    """A seat rolled on the selection table. `points` must go on the quota; a free roll has none."""

    seat: str
    quota: Quota | None
    points: int

    def __str__(self) -> str:
        if self.quota is None:
            return f"{self.seat} rolls free: no quota"
        needed = f"{count(self.points, 'point')} of {counted(self.quota)}"
        return f"{self.seat} rolls {self.quota}: at least {needed}"


@frozen
class RerollGranted(Event):
    """The table set a seat's roll aside."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} is granted a new roll"


@frozen
class Taken(Event):
    """Cards joined a list, which now has `total` points. While it is secret, its owner is told."""

    secret = True
    seat: str
    card: Card
    copies: int
    total: int

    def __str__(self) -> str:
        taken = Entry(self.card, self.copies)
        return f"{self.seat} takes {taken}, which makes {count(self.total, 'point')}"


@frozen
class Dropped(Event):
    """A card left a list, which now has `total` points. Only its owner is told."""

    secret = True
    seat: str
    card: Card
    total: int

    def __str__(self) -> str:
        return f"{self.seat} drops {self.card.name}, which leaves {count(self.total, 'point')}"


@frozen
class Locked(Event):
    """A seat closed its list."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} locks a fleet"


@frozen
class FleetShown(Event):
    """A list was made public, both being locked."""

    reveals = True
    seat: str
    cards: tuple[Card, ...]

    def __str__(self) -> str:
        entries = ", ".join(str(Entry(*held)) for held in Counter(self.cards).items())
        points = count(sum(card.points for card in self.cards), "point")
        return f"{self.seat} shows {points}: {entries or 'no cards'}"


@frozen
class EmbarkTried(Event):
    """An aircraft rolled for a place on a carrier."""

    seat: str
    aircraft: str
    carrier: str
    embarked: bool

    def __str__(self) -> str:
        if self.embarked:
            return f"{possessive(self.seat)} {self.aircraft} embarks on {self.carrier}"
        missed = f"{self.aircraft} misses {self.carrier}"
        return f"{possessive(self.seat)} {missed}, and arrives by its own roll"


@frozen
class Scheduled(Event):
    """A seat rolled its arrival. `piles` has the cards that it deploys in each of the six turns."""

    seat: str
    piles: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        piles = (
            f"turn {n}: {', '.join(pile) or 'nothing'}" for n, pile in enumerate(self.piles, 1)
        )
        return f"{possessive(self.seat)} piles are {'; '.join(piles)}"


@frozen
class TurnBegun(Event):
    """A turn of arrival began."""

    turn: int

    def __str__(self) -> str:
        return f"turn {self.turn} begins"


@frozen
class Deployed(Event):
    """A card came on, with any aircraft `aboard`."""

    seat: str
    card: str
    row: int | None
    aboard: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = "" if self.row is None else f" on row {self.row}"
        aboard = f", with {listing(self.aboard)}" if self.aboard else ""
        return f"{self.seat} deploys {self.card}{where}{aboard}"


@frozen
class BatteryFired(Event):
    """A shore battery fired."""

    seat: str
    card: str

    def __str__(self) -> str:
        return f"{self.seat} fires {self.card}"
