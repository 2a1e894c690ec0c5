"""What happens in Naval Panic."""

from typing import Literal

from attrs import frozen

from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules import Event
from referee.text import count, listing, one, possessive
from referee_naval_panic.board import ENEMY
from referee_naval_panic.ships import Fleet, Kind, in_words


@frozen
class Deals(Event):
    """A round of the draft begins."""

    seat: str
    round: int

    def __str__(self) -> str:
        return f"{self.seat} deals round {self.round}"


@frozen
class Restocked(Event):
    """The stock had run out, and the discards took its place."""

    cards: int

    def __str__(self) -> str:
        return f"the discard pile of {count(self.cards, 'card')} is shuffled into a new stock"


@frozen
class Draws(Event):
    """A seat takes a card. Which card is told to that seat alone."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} draws a card"


@frozen
class CardReceived(Event):
    """The passed card that a seat has just drawn. Only that seat is told."""

    secret = True
    reveals = True
    seat: str
    card: Kind

    def __str__(self) -> str:
        return f"passed to {self.seat}: {self.card}"


@frozen
class Passes(Event):
    """A seat passes a card face down `to` the next seat, or with None to the discard pile."""

    seat: str
    to: str | None

    def __str__(self) -> str:
        return f"{self.seat} passes a card to {self.to or 'the discard pile'}"


@frozen
class CardPassed(Event):
    """The card that a seat has just passed. Only that seat is told."""

    secret = True
    seat: str
    card: Kind

    def __str__(self) -> str:
        return f"passed by {self.seat}: {self.card}"


@frozen
class Contested(Event):
    """Several seats hit the button, which tells that each held four of a kind."""

    reveals = True
    shares: FrozenMap[str, int]

    def __str__(self) -> str:
        hands = listing(f"{seat} has {share}" for seat, share in self.shares.items())
        return f"the button is shared: {hands}"


@frozen
class ShipWon(Event):
    """A seat has shown four of a kind, and won a ship for its side."""

    reveals = True
    seat: str
    side: str
    ship: Kind

    def __str__(self) -> str:
        team = "" if self.seat == self.side else f" for {self.side}"
        return f"{self.seat} hits the button and wins {one(self.ship)}{team}"


@frozen
class DraftOver(Event):
    """The draft has ended, with these fleets by side."""

    fleets: FrozenMap[str, Fleet]

    def __str__(self) -> str:
        fleets = "; ".join(f"{side} has {in_words(won)}" for side, won in self.fleets.items())
        return f"the draft is over: {fleets}"


@frozen
class Placed(Event):
    """A ship was lined up."""

    seat: str
    ship: Kind
    cell: Cell

    def __str__(self) -> str:
        return f"{self.seat} places {one(self.ship)} on {self.cell}"


@frozen
class FleetReady(Event):
    """A side has lined up its whole fleet."""

    side: str

    def __str__(self) -> str:
        return f"{possessive(self.side)} fleet is lined up"


@frozen
class TurnPassed(Event):
    """A turn passed by itself, since the roll was `zero` or there was `no-move` of that count."""

    seat: str
    ship: Kind
    count: int
    reason: Literal["zero", "no-move"]

    def __str__(self) -> str:
        passes = f"{possessive(self.seat)} turn passes"
        if self.reason == "zero":
            return f"{passes}: a roll of 0 moves no {self.ship}"
        spaces = count(self.count, "space")
        return f"{passes}: no {self.ship} of its side can move exactly {spaces}"


@frozen
class Moved(Event):
    """A ship moved from one square to another."""

    seat: str
    ship: Kind
    start: Cell
    end: Cell

    def __str__(self) -> str:
        return f"{self.seat} moves {one(self.ship)} from {self.start} to {self.end}"


@frozen
class ReachedPort(Event):
    """A ship left the board at the far end."""

    seat: str
    ship: Kind
    start: Cell

    def __str__(self) -> str:
        return f"{self.seat} brings {one(self.ship)} from {self.start} into port"


@frozen
class Fought(Event):
    """A ship of `side` attacked the enemy on `cell`. Unless it `won`, it was taken itself."""

    side: str
    attacker: Kind
    defender: Kind
    cell: Cell
    attack: int
    defence: int
    won: bool

    def __str__(self) -> str:
        return (
            f"{possessive(self.side)} {self.attacker} {'takes' if self.won else 'is taken by'} "
            f"{possessive(ENEMY[self.side])} {self.defender} on {self.cell}, "
            f"{self.attack} to {self.defence}"
        )


@frozen
class Sunk(Event):
    """A house rule sank a ship of `side`. One that is taken in a fight has `fought` alone."""

    side: str
    ship: Kind
    cell: Cell

    def __str__(self) -> str:
        return f"{possessive(self.side)} {self.ship} sinks on {self.cell}"
