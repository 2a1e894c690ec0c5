"""What is legal in step 1: the flip and the scouts."""

from referee.rules import Fault, Rules, says
from referee.text import count
from referee_battle_board.actions import Initiate, Rejoin, Scout
from referee_battle_board.checks.names import by_class, by_place, classes, whereabouts
from referee_battle_board.naming import meant, ships_named
from referee_battle_board.questions import may_scout, most_squadrons, squadron_size
from referee_battle_board.ships import AT_SEA
from referee_battle_board.state import SCOUTING, View, at_hand, own

rules = Rules()


def _too_small(least: int, scale: str, size: int) -> str:
    called = "DiF" if scale == "dif" else "FA"
    return f"a squadron needs {count(least, 'ship')} at {called} scale, not {size}"


@rules.check(
    "flip-a-unit",
    "Step 1: the side that initiates flips one face-up unit.",
    on=Initiate,
    after="known-ships",
)
@says("not-at-sea", whereabouts)
@says("face-down", "{ship} is face down already")
def flip_a_unit(view: View, initiate: Initiate) -> Fault | None:
    ship = meant(view, initiate)[0]
    if ship.place not in AT_SEA:
        return by_place("not-at-sea", [ship])
    return Fault("face-down", ship=ship.name) if ship.face_down else None


@says("scouting-closed", "you cannot detach scouts now: waiting for {waiting} ({prompt})", "phase")
def scouting_is_closed(view: View) -> Fault | None:
    """A side with all its squadrons is not asked again, but deserves to hear the real reason."""
    if view.turn.phase == SCOUTING and view.seat in view.turn.waiting:
        return None
    if view.setup.enforces("two-squadrons") and two_squadrons(view, None):
        return None
    turn = view.turn
    return Fault("scouting-closed", waiting=turn.waiting, phase=turn.phase, prompt=turn.prompt)


@rules.check(
    "two-squadrons",
    "Step 1: each scouting squadron gives -2 on the search, at most -4, so a third is refused.",
    on=Scout,
)
@says(
    "too-many-squadrons",
    "you may detach {most:count squadron}, and no more: the bonus is at its limit",
)
def two_squadrons(view: View, scout: Scout | None) -> Fault | None:
    most = most_squadrons(view, view.seat)
    if own(view).squadrons < most:
        return None
    return Fault("too-many-squadrons", most=most)


@rules.check(
    "scout-classes", "Step 1: only PC, AC and BC may scout.", on=Scout, after="known-ships"
)
@says("cannot-scout", lambda ships, kinds: f"{classes(ships, kinds)} cannot scout")
def scout_classes(view: View, scout: Scout) -> Fault | None:
    barred = [ship for ship in ships_named(view, scout) if not may_scout(view, ship)]
    return by_class("cannot-scout", barred)


@rules.check(
    "squadron-size",
    "Step 1: a scouting squadron has at least 2 ships at FA scale, or 4 at DiF scale.",
    on=Scout,
    after="known-ships",
)
@says("small-squadron", _too_small)
def big_enough(view: View, scout: Scout) -> Fault | None:
    size, least = len(ships_named(view, scout)), squadron_size(view)
    if size >= least:
        return None
    return Fault("small-squadron", least=least, scale=view.settings.scale, size=size)


@rules.warning(
    "extra-squadrons",
    "Step 1: the bonus is for extra squadrons, so some ship should stay behind.",
    on=Scout,
    after=("known-ships", "two-squadrons", "scout-classes", "squadron-size"),
)
@says("all-scouting", "with {ships} gone, every ship scouts; the bonus is for extra squadrons")
def extra_squadrons(view: View, scout: Scout) -> Fault | None:
    ships = ships_named(view, scout)
    if set(ships) != set(at_hand(view, view.seat)):
        return None
    return Fault("all-scouting", ships=[ship.name for ship in ships])


@rules.check("scouts-to-rejoin", "Step 1: only a side with scouts out has them rejoin.", on=Rejoin)
@says("no-scouts", "you have no scouts out")
def scouts_to_rejoin(view: View, rejoin: Rejoin) -> Fault | None:
    return None if own(view).at("scouts") else Fault("no-scouts")
