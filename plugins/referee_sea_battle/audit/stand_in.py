"""`fleet unknown`, which a record says in place of a seat's placements."""

from attrs import frozen

from referee.rules import Action, Case, Search, Setup, Solver, Verb
from referee.text import listing
from referee_sea_battle.actions import Fire
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import PLACING, Settings, Step, View


@frozen
class FleetUnknown(Action):
    """In a record only: stands for all of your placements, if they were never written down."""

    words = "fleet unknown"


def _only_in_records(view: View) -> str:
    return (
        "'fleet unknown' is only for checking a record; a match needs every ship placed. "
        "To play on from such a record, use the one that 'referee check --witness' prints"
    )


def _never(step: Step, action: FleetUnknown) -> None:
    raise ValueError(_only_in_records(step))


def _misplaced(view: View) -> str | None:
    seat, placed = view.seat, view.private.berths
    if not has_fleet(view, seat):
        return f"{seat} has no fleet in this game; leave this line out"
    if len(placed) == len(view.settings.fleet) or view.turn.phase != PLACING:
        return f"{seat}'s fleet is given already, by its placements or an earlier 'fleet unknown'"
    if placed:
        return f"'fleet unknown' is for a whole fleet, but {seat} has placed the {listing(placed)}"
    return None


def _defender(setup: Setup[Settings], seat: str, action: Action) -> str | None:
    return setup.settings.enemy.get(seat) if type(action) is Fire else None


def _search(case: Case) -> Search:
    # Imported here, since a program that only plays has no need of it.
    from referee_sea_battle.audit.fleets import Fleets

    return Fleets(case)


STAND_IN = Verb(FleetUnknown, _never, not_now=_only_in_records, anytime=True, random=False)

SOLVER = Solver(
    stand_in=FleetUnknown, what="fleet", misplaced=_misplaced, answerer=_defender, search=_search
)
