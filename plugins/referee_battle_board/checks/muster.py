"""What is legal in the muster."""

from referee.rules import Rules
from referee.text import fold
from referee_battle_board.actions import Dismiss, Muster, Ready, Refit, counter_of
from referee_battle_board.checks.names import whereabouts
from referee_battle_board.naming import ships_named
from referee_battle_board.ships import AT_SEA, MOST_SHIPS, SUNK, fault_in
from referee_battle_board.state import View, own

rules = Rules()


@rules.check(
    "counter",
    "A ship has a name, an attack of 0 to 99 and a defence of 0 to 10. A side has at most 500.",
    on=Muster,
    basic=True,
)
def counter(view: View, muster: Muster) -> str | None:
    if fault := fault_in(counter_of(muster), muster.copies):
        return fault
    afloat = len(own(view).at(*AT_SEA, "repair pool")) + muster.copies
    return f"{afloat} ships are past the limit of {MOST_SHIPS}" if afloat > MOST_SHIPS else None


@rules.check("new-name", "No two ships of a side share a name, sunk or not.", on=Muster, basic=True)
def new_name(view: View, muster: Muster) -> str | None:
    namesake = own(view).ships.get(fold(muster.ship))
    if namesake is None or muster.copies > 1:
        return None
    return f"{whereabouts([namesake])} already"


@rules.check(
    "sunk-for-good",
    "A ship stays in Davy Jones's Locker.",
    on=(Dismiss, Refit),
    after="known-ships",
)
def sunk_for_good(view: View, action: Dismiss | Refit) -> str | None:
    return whereabouts(ship for ship in ships_named(view, action) if ship.place in SUNK) or None


@rules.check("some-ships", "A side needs a ship to be ready.", on=Ready)
def some_ships(view: View, ready: Ready) -> str | None:
    return None if own(view).at(*AT_SEA) else "you have no ship at sea; muster one first"


@rules.check("search-number", "A search number is 0 to 4.", on=Ready)
def search_number(view: View, ready: Ready) -> str | None:
    return None if ready.search <= 4 else f"a search number is 0 to 4, not {ready.search}"
