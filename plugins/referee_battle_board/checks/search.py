"""What is legal in step 1: the flip and the scouts."""

from referee.rules import Rules
from referee.text import count, listing
from referee_battle_board.actions import Initiate, Rejoin, Scout
from referee_battle_board.checks.names import classes, whereabouts
from referee_battle_board.naming import meant, ships_named
from referee_battle_board.questions import may_scout, most_squadrons, squadron_size
from referee_battle_board.ships import AT_SEA
from referee_battle_board.state import SCOUTING, View, own

rules = Rules()


@rules.check(
    "flip-a-unit",
    "Step 1: the side that initiates flips one face-up unit.",
    on=Initiate,
    after="known-ships",
)
def flip_a_unit(view: View, initiate: Initiate) -> str | None:
    ship = meant(view, initiate)[0]
    if ship.place not in AT_SEA:
        return whereabouts([ship])
    return f"{ship.name} is face down already" if ship.face_down else None


def scouting_is_closed(view: View) -> str | None:
    """A side with all its squadrons is not asked again, but deserves to hear the real reason."""
    if view.turn.phase == SCOUTING and view.seat in view.turn.waiting:
        return None
    if view.setup.enforces("two-squadrons") and two_squadrons(view, None):
        return None
    waiting = listing(view.turn.waiting)
    return f"you cannot detach scouts now: waiting for {waiting} ({view.turn.prompt})"


@rules.check(
    "two-squadrons",
    "Step 1: each scouting squadron gives -2 on the search, at most -4, so a third is refused.",
    on=Scout,
)
def two_squadrons(view: View, scout: Scout | None) -> str | None:
    most = most_squadrons(view, view.seat)
    if own(view).squadrons < most:
        return None
    return f"you may detach {count(most, 'squadron')}, and no more: the bonus is at its limit"


@rules.check(
    "scout-classes", "Step 1: only PC, AC and BC may scout.", on=Scout, after="known-ships"
)
def scout_classes(view: View, scout: Scout) -> str | None:
    barred = [ship for ship in ships_named(view, scout) if not may_scout(view, ship)]
    return f"{classes(barred)} cannot scout" if barred else None


@rules.check(
    "squadron-size",
    "Step 1: a scouting squadron has at least 2 ships at FA scale, or 4 at DiF scale.",
    on=Scout,
    after="known-ships",
)
def big_enough(view: View, scout: Scout) -> str | None:
    size, least = len(ships_named(view, scout)), squadron_size(view)
    if size >= least:
        return None
    scale = "DiF" if view.settings.scale == "dif" else "FA"
    return f"a squadron needs {count(least, 'ship')} at {scale} scale, not {size}"


@rules.check("scouts-to-rejoin", "Step 1: only a side with scouts out has them rejoin.", on=Rejoin)
def scouts_to_rejoin(view: View, rejoin: Rejoin) -> str | None:
    return None if own(view).at("scouts") else "you have no scouts out"
