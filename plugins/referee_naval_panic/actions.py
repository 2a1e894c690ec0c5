"""What a player, or the table, can do in Naval Panic."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell
from referee.rules import Action, Words
from referee.text import fold, quote
from referee_naval_panic.board import OFF, Destination
from referee_naval_panic.ships import Kind

# Far more than there are seats. Each costs a search for where its name ends.
_MOST_SHARES = 100


def _ship(words: Words) -> Kind:
    settings = words.setup.settings
    spellings: Mapping[str, Kind] = settings.deck.spellings
    return spellings[words.accept(*spellings) or words.one_of(settings.kinds, "ship")]


@frozen
class Draw(Action):
    """Take a card: from the stock if you deal, and otherwise the oldest one passed to you."""

    words = "draw"


@frozen
class Pass(Action):
    """Pass one of your five cards to your left, face down."""

    words = "pass {ship}"
    ship: Kind

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_ship(words))


@frozen
class Panic(Action):
    """Hit the button with four of a kind, and win such a ship for your side."""

    words = "panic"

    @classmethod
    def read(cls, words: Words) -> Self:
        if not words.done:
            raise Unreadable(
                "only the table gives shares, as 'table: {usage}', "
                "and a seat's own panic names nothing",
                code="shares-from-seat",
                usage=ContestedPanic.usage(),
            )
        return cls()


@frozen
class ContestedPanic(Action):
    """Settle a press by several hands, giving each seat's share: panic entente 60, central 40."""

    words = "panic {shares}"
    shares: tuple[tuple[str, int], ...]

    @classmethod
    def usage(cls) -> str:
        return "panic SEAT SHARE, SEAT SHARE"

    @classmethod
    def read(cls, words: Words) -> Self:
        shares = [_share(words)]
        while words.mark(",;") or words.accept("and") or not words.done:
            if len(shares) == _MOST_SHARES:
                raise Unreadable(
                    "there are more than {most} shares; name each seat once",
                    code="too-many-shares",
                    most=_MOST_SHARES,
                )
            shares.append(_share(words))
        return cls(tuple(shares))

    def __str__(self) -> str:
        return "panic " + ", ".join(f"{quote(seat)} {share}" for seat, share in self.shares)


def _share(words: Words) -> tuple[str, int]:
    seats = {fold(seat): seat for seat in words.setup.seats}
    longest = max(map(len, seats))
    short = takewhile(lambda each: len(fold(each[0])) <= longest, words.names())
    # A name may end in a number, so the longest one that leaves a share is the one meant.
    names = [(name, end) for name, end in short if fold(name) in seats][::-1]
    with suppress(Unreadable):
        share = words.try_names(lambda name: (seats[fold(name)], words.number()), names=names)
        words.mark("%")
        return share
    return words.seat(), words.number("that seat's share of the button, as a whole number")


@frozen
class Place(Action):
    """Line up one of your side's ships."""

    words = "place {ship} {cell}"
    ship: Kind
    cell: Cell

    @classmethod
    def read(cls, words: Words) -> Self:
        ship = _ship(words)
        words.mark(",;")
        return cls(ship, words.cell())


@frozen
class Roll(Action):
    """Name a type that your side has on the board, and roll its die."""

    words = "roll {ship}"
    ship: Kind

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_ship(words))


@frozen
class Move(Action):
    """Move a ship of that type by the count rolled, to a square or 'off' into port."""

    words = "move {start} {end}"
    start: Cell
    end: Destination

    @classmethod
    def read(cls, words: Words) -> Self:
        start = words.cell()
        if not words.mark(",;-"):
            words.accept("to")
        if words.accept(OFF, "off the board", "port"):
            return cls(start, OFF)
        return cls(start, words.accept_cell() or words.expected("a cell such as B7, or 'off'"))


@frozen
class Attack(Action):
    """In the battle, pick which of several enemies your ship fights next."""

    words = "attack {cell}"
    cell: Cell
