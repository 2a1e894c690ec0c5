"""`fleet unknown`, which a record says in place of a seat's placements."""

from attrs import frozen

from referee.rules import Action, Case, Fault, Search, Setup, Solver, Verb, says
from referee_sea_battle.actions import Fire
from referee_sea_battle.declarations import declared
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import PLACING, Settings, Step, View, side_of


@frozen
class FleetUnknown(Action):
    """In a record only: stands for all of your placements, if they were never written down."""

    words = "fleet unknown"


@says(
    "only-in-records",
    "'fleet unknown' is only for checking a record; a match needs every ship placed. "
    "To play on from such a record, use the one that 'referee check --witness' prints",
)
def _only_in_records(view: View) -> Fault:
    return Fault("only-in-records")


def _never(step: Step, action: FleetUnknown) -> None:
    raise ValueError("'fleet unknown' is only for checking a record")


@says("no-fleet", "{seat} has no fleet in this game; leave this line out")
@says(
    "fleet-given",
    "{seat}'s fleet is given already, by its placements or an earlier 'fleet unknown'",
)
@says("partly-placed", "'fleet unknown' is for a whole fleet, but {seat} has placed the {ships}")
def _misplaced(view: View) -> Fault | None:
    seat, placed = side_of(view, view.seat), view.private.berths
    if not has_fleet(view, seat):
        return Fault("no-fleet", seat=seat)
    if len(placed) == len(view.settings.fleet) or view.turn.phase != PLACING:
        return Fault("fleet-given", seat=seat)
    return Fault("partly-placed", seat=seat, ships=list(placed)) if placed else None


def _defender(setup: Setup[Settings], seat: str, action: Action) -> str | None:
    return (action.target or setup.settings.enemy.get(seat)) if type(action) is Fire else None


def _search(case: Case) -> Search:
    # Imported here, which keeps cachetools out of a match that only plays.
    from referee_sea_battle.audit.fleets import Fleets

    return Fleets(case)


STAND_IN = Verb(FleetUnknown, _never, not_now=_only_in_records, anytime=True, random=False)

SOLVER = Solver(
    stand_in=FleetUnknown,
    what="fleet",
    misplaced=_misplaced,
    answerer=_defender,
    search=_search,
    declared=declared,
)
