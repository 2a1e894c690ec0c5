"""The cards and ships that house rules may add."""

from typing import Literal

from attrs import frozen

from referee import BadSetup
from referee.cards import PLAYING_CARDS
from referee.fleet import Ship, name_copies
from referee.text import fold
from referee_broadside.ships import BLUE_FLEET, RED_FLEET

_MOST_MASTS = 100


@frozen
class ExtraCard:
    """A card that a house rule `adds`. It turns the wind by `shift`: right if positive."""

    name: str
    shift: int = 0


@frozen
class ExtraShip:
    """A ship that a house rule `adds` to a fleet. Further ones of a kind are numbered on."""

    colour: Literal["blue", "red"]
    kind: str
    masts: int


def checked_cards(cards: tuple[ExtraCard, ...]) -> tuple[ExtraCard, ...]:
    usual = (
        {fold(name) for name in (*PLAYING_CARDS.cards, *PLAYING_CARDS.spellings)} if cards else ()
    )
    first: dict[str, ExtraCard] = {}
    for card in cards:
        name = fold(card.name)
        if not name or name in usual or first.setdefault(name, card) != card:
            problem = "the added card {card:quoted} needs a name that no different card has"
            raise BadSetup(problem, "house rules", code="card-exists", card=card.name)
    return cards


def extra_ships(added: tuple[ExtraShip, ...], colour: str) -> tuple[Ship, ...]:
    """Those of one colour. Copies are numbered across both fleets, so that no name comes twice."""
    for extra in added:
        kind = fold(extra.kind)
        if not (kind and extra.colour in ("blue", "red") and 0 < extra.masts <= _MOST_MASTS):
            raise BadSetup(
                "the added ship {ship:quoted} needs a kind, 1 to {most} masts, and blue or red",
                "house rules",
                code="bad-ship",
                ship=extra.kind,
                most=_MOST_MASTS,
            )
    usual = [ship.kind for ship in (*BLUE_FLEET, *RED_FLEET)]
    names = name_copies(usual + [extra.kind for extra in added])[len(usual) :]
    named = zip(names, added, strict=True)
    return tuple(Ship(name, s.kind, s.masts) for name, s in named if s.colour == colour)
