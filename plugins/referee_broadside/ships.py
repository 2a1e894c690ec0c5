"""The two fleets, and the names of their ships. A ship's size is its number of masts."""

from referee.fleet import Fleet

BRIG, MERCHANT = "brig", "merchant"

BLUE_FLEET = Fleet.of([("frigate", 3), ("frigate", 3), (BRIG, 2), (MERCHANT, 1)])
RED_FLEET = Fleet.of([("line", 4), ("line", 4)])
NAMES = frozenset(ship.name for ship in (*BLUE_FLEET, *RED_FLEET))


def spelt(typed: str) -> str:
    """`frigate-1` for `Frigate 1`. Any other name is left for a rule to judge."""
    if typed in NAMES:
        return typed
    ships = BLUE_FLEET.named(typed) or RED_FLEET.named(typed)
    return ships[0].name if len(ships) == 1 else typed
