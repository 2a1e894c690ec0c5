"""What is open to a side. Checks, effects, choices and prompts all ask here, so they agree."""

from referee_battle_board.chart import ChartLine
from referee_battle_board.questions import (
    attack_factors,
    free_torpedoes,
    may_scout,
    most_squadrons,
    secondary_guns,
    squadron_size,
    surprise_cost,
    targets,
    zones_open,
)
from referee_battle_board.ships import AT_SEA, Ship, Zone
from referee_battle_board.state import Guns, Use, View, Volley, at_hand, enemy_of, own

_LINES: dict[Guns, ChartLine] = {
    "line": "surface",
    "screen": "surface",
    "torpedoes": "submarine",
    "submarines": "submarine",
    "ASW": "ASW",
}
_MOST_FREE_SHIFTS = 20


def face_up(view: View, seat: str) -> list[Ship]:
    ships = own(view, seat).at(*AT_SEA)
    return [s for s in ships if not s.face_down] if view.setup.enforces("flip-a-unit") else ships


def spare_scouts(view: View, seat: str) -> list[Ship]:
    """The ships from which the seat can make one more squadron; none if it cannot."""
    if own(view, seat).squadrons >= most_squadrons(view, seat):
        return []
    ships = [ship for ship in at_hand(view, seat) if may_scout(view, ship)]
    return ships if len(ships) >= squadron_size(view) else []


def affords(view: View, seat: str, use: Use) -> bool:
    return own(view, seat).surprise >= surprise_cost(view, use)


def may_rejoin(view: View, seat: str) -> bool:
    return bool(own(view, seat).at("scouts")) and affords(view, seat, "rejoin")


def to_place(view: View, seat: str) -> list[Ship]:
    """The ships for which there is a choice of zone."""
    return [ship for ship in at_hand(view, seat) if len(zones_open(view, ship)) > 1]


def may_advance(view: View, seat: str) -> bool:
    return bool(own(view, seat).at("screen")) and not enemy_of(view, seat).at("screen")


def aim(view: View, seat: str, guns: Guns, zone: Zone, shift: int = 0) -> Volley:
    """The fire that those guns would bring on that zone."""
    attack = attack_factors(view, seat, guns)
    secondaries = secondary_guns(view, seat) if guns == "screen" and zone != "line" else 0
    ships = len(enemy_of(view, seat).at(zone))
    return Volley(seat, guns, zone, _LINES[guns], attack, secondaries, ships, shift)


def fee(view: View, volley: Volley) -> int:
    """The surprise that it costs to fire at all. Free torpedoes are for a battle line."""
    if volley.guns != "torpedoes":
        return 0
    may_be_free = volley.zone != "screened" or view.setup.revision < 2
    free = may_be_free and free_torpedoes(view, volley.seat)
    return 0 if free else surprise_cost(view, "torpedoes")


def volleys_open(view: View, seat: str, guns: Guns) -> list[Volley]:
    """Each fire that the guns can afford, with something to fire and something to fire at."""
    volleys = (aim(view, seat, guns, zone) for zone in targets(view, seat, guns))
    points = own(view, seat).surprise
    return [v for v in volleys if v.factors > 0 and v.ships and fee(view, v) <= points]


def must_fire(view: View, volley: Volley) -> bool:
    """Whether the rules order this fire, where elsewhere they say "may"."""
    if volley.zone == "screened" or fee(view, volley):
        return False
    ordered = volley.guns not in ("line", "screen") or volley.guns == volley.zone
    return ordered and view.setup.enforces("exchange-fire")


def room_to_shift(view: View, volley: Volley, up: bool) -> int | None:
    """The columns between this fire and the chart's edge; None if the chart is on paper."""
    chart = view.settings.chart
    if chart.source == "ask" or volley.factors < 1 or not volley.ships:
        return None
    row, place = chart.columns(volley.line, volley.factors, volley.ships)
    return max(0, len(row) - 1 - place - volley.shift if up else place + volley.shift)


def most_shifts(view: View, seat: str, volley: Volley) -> int:
    """How far the seat can shift this fire: up if it is its own, and down if it is the enemy's."""
    up, cost = seat == volley.seat, surprise_cost(view, "shift")
    points = own(view, seat).surprise - (fee(view, volley) if up else 0)
    most = points // cost if cost > 0 else _MOST_FREE_SHIFTS
    room = room_to_shift(view, volley, up) if most > 0 else 0
    return most if room is None else min(most, room)


def under_fire(view: View) -> list[Ship]:
    """The ships that can take the next result."""
    volley = view.public.volleys[0]
    return enemy_of(view, volley.seat).at(volley.zone)
