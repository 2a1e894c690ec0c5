"""The questions whose answers house rules may adjust."""

from referee.rules import question
from referee_battle_board.chart import Box
from referee_battle_board.classes import HEAVY, LIGHT
from referee_battle_board.ships import Ship, Whereabouts, Zone
from referee_battle_board.state import Guns, Use, View, enemy_of, own

_COSTS: dict[Use, int] = {"rejoin": 4, "torpedoes": 4, "target": 3, "shift": 2, "avoid": 4}


@question("may-scout")
def may_scout(view: View, ship: Ship) -> bool:
    """Whether the ship may be in a scouting squadron."""
    return view.settings.plays_as(ship) in ("PC", "AC", "BC") or not view.setup.enforces(
        "scout-classes"
    )


@question("squadron-size")
def squadron_size(view: View) -> int:
    """The fewest ships that make a scouting squadron."""
    if not view.setup.enforces("squadron-size"):
        return 1
    return 4 if view.settings.scale == "dif" else 2


@question("most-squadrons")
def most_squadrons(view: View, seat: str) -> int:
    """How many scouting squadrons the seat may detach."""
    return 2 if view.setup.enforces("two-squadrons") else len(own(view, seat).ships)


@question("search-bonus")
def search_bonus(view: View, seat: str) -> int:
    """What is added to the seat's search roll: -2 for each scouting squadron, at most -4."""
    return max(-4, -2 * own(view, seat).squadrons)


@question("search-succeeds")
def search_succeeds(view: View, seat: str, roll: int) -> bool:
    """Whether the seat finds the enemy with this roll, to which the bonus has been added."""
    return roll <= (own(view, seat).search or 0)


@question("surprise-total")
def surprise_total(view: View, seat: str, enemy_roll: int) -> int:
    """The seat's total for surprise. The side with the higher gets the difference in points."""
    return (own(view, seat).search or 0) + enemy_roll


@question("surprise-cost")
def surprise_cost(view: View, use: Use) -> int:
    """The points for one use of surprise: `rejoin`, `torpedoes`, `target`, `shift` or `avoid`."""
    return _COSTS[use]


@question("zones-open")
def zones_open(view: View, ship: Ship) -> tuple[Zone, ...]:
    """The zones in which the ship may be placed, its usual one first."""
    if (kind := view.settings.plays_as(ship)) == "SUB":
        return ("submarines",)
    usual: Zone = "line" if kind in HEAVY else "screen" if kind in LIGHT else "screened"
    if not view.setup.enforces("zone-classes"):
        return tuple(dict.fromkeys((usual, "line", "screen", "screened")))
    return (usual,) if usual == "screened" else (usual, "screened")


@question("firing-ships")
def firing_ships(view: View, seat: str, guns: Guns) -> tuple[Ship, ...]:
    """The ships whose attack factors count for `line`, `screen`, `torpedoes`, and so on."""
    force = own(view, seat)
    if guns == "ASW":
        ships = force.at("screen", "line")
        return tuple(ship for ship in ships if view.settings.plays_as(ship) in ("DD", "PC"))
    if guns == "torpedoes":
        zones = ["screen", "line"] if view.options["line torpedoes"] else ["screen"]
        # The sheet gives its free attack to unscreened ships.
        if "line" in zones and view.setup.revision >= 3 and not free_torpedoes(view, seat):
            zones.append("screened")
        return tuple(ship for ship in force.at(*zones) if view.settings.plays_as(ship) in LIGHT)
    return tuple(force.at(guns))


@question("attack-factors")
def attack_factors(view: View, seat: str, guns: Guns) -> int:
    """The factors with which the seat's guns fire, before any secondary guns."""
    return sum(ship.attack for ship in firing_ships(view, seat, guns))


@question("secondary-guns")
def secondary_guns(view: View, seat: str) -> int:
    """The factors that the seat's line adds in step 4."""
    return sum(not ship.damaged for ship in own(view, seat).at("line"))


@question("targets")
def targets(view: View, seat: str, guns: Guns) -> tuple[Zone, ...]:
    """The enemy zones at which the seat's guns may fire in this step."""
    held = {ship.place for ship in enemy_of(view, seat).ships.values()}
    zones: tuple[Zone, ...]
    if guns == "ASW":
        return ("submarines",) if "submarines" in held else ()
    if guns == "line" and view.setup.enforces("line-fire"):
        zones = ("line",) if "line" in held else ("screen",)
    elif guns == "screen" and view.setup.enforces("screen-fire"):
        zones = ("screen",) if "screen" in held else ("line",)
    elif guns == "torpedoes" and view.setup.enforces("night-torpedoes"):
        zones = ("line",)
    else:
        zones = ("screen", "line")
    if held.isdisjoint(("screen", "line")) or not view.setup.enforces("screened-ships"):
        zones += ("screened",)
    return tuple(zone for zone in zones if zone in held)


@question("free-torpedoes")
def free_torpedoes(view: View, seat: str) -> bool:
    """Whether the seat's torpedo attack costs no surprise in this round."""
    has_destroyer = any(
        view.settings.plays_as(ship) == "DD" for ship in own(view, seat).at("screen")
    )
    return seat in view.public.closed and has_destroyer


@question("test-fails")
def fails_test(view: View, ship: Ship, box: Box, roll: int) -> bool:
    """Whether the ship fails its test in the `sunk`, `damaged` or `abort` box with this d10."""
    return roll <= ship.defence


@question("after-failure")
def after_failure(view: View, ship: Ship, box: Box) -> Whereabouts:
    """Where the ship goes when it fails a test: `sunk this turn`, `repair pool` or `port`."""
    return "sunk this turn" if box == "sunk" else "repair pool"


@question("morale-loss")
def morale_loss(view: View, ship: Ship) -> int:
    """The morale that a side loses when this ship is sunk."""
    return view.settings.morale.get(ship.kind, 1)
