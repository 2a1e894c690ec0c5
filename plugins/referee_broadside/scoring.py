"""The score and the end of Broadside."""

from referee import Outcome
from referee.rules import Rules
from referee_broadside.state import View

rules = Rules()


@rules.score("masts-shot-away", "A point for each enemy mast shot away.")
def masts_shot_away(view: View, side: str) -> int:
    sea = view.public
    ships = (*sea.ships.values(), *sea.sunk, *sea.escaped)
    return sum(ship.lost for ship in ships if ship.seat != side)


@rules.ending("merchant-escapes", "Blue wins at once when the merchant leaves by the south edge.")
def merchant_escapes(view: View) -> Outcome | None:
    for ship in view.public.escaped:
        if ship.is_merchant:
            return Outcome.win(ship.seat, f"{ship} has escaped")
    return None


@rules.ending("merchant-sunk", "Red wins when the merchant is sunk.")
def merchant_sunk(view: View) -> Outcome | None:
    for ship in view.public.sunk:
        if ship.is_merchant:
            return Outcome.win(view.setup.opponent(ship.seat), f"{ship} is sunk")
    return None
