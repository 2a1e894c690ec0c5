"""The options of War at Sea, and the settings made from them."""

import os
from functools import partial
from typing import Any

from attrs import evolve

from referee import BadSetup
from referee.rules import Option, Setup
from referee.text import fold
from referee_war_at_sea.cards import Card
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.entries import read_option
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.state import Settings
from referee_war_at_sea.unit_types import Added, UnitType

_EVERY_OR_NO_SEAT = ("both", "none")


def read_collection(path: str | os.PathLike[str], *, types: Added | None = ()) -> str:
    """The cards of a CSV, .xlsx or JSON file or a typed list, for the option `collection`.

    `types` are those that house rules add. Without them, the match reads each type by its own
    house rules, and with None it is also left to refuse an unknown one.
    """
    # Imported here, since most matches read no file.
    from referee.tables import option_text
    from referee_war_at_sea.lists import collection_in

    return option_text(path, collection_in, UnitType, types)


def _collection_from(data: Any) -> str:
    return "; ".join(Entry(Card(**e["card"]), e["copies"]).in_full() for e in data["entries"])


OPTIONS = (
    Option.number("points", "The agreed points of each fleet.", 200, 1, 10_000),
    Option.one_of(
        "selection", "Who rolls on the selection table.", "both", _EVERY_OR_NO_SEAT, seats=True
    ),
    Option.yes_no("arrival", "Whether the fleets arrive over six turns.", True),
    Option.number("submarine rows", "The rows of a submarine's normal area.", 5, 1, 100),
    Option(
        "collection",
        "Cards that may be taken by name alone. Both seats see it, and records leave it out.",
        None,
        read_option,
        values="cards, or a file",
        from_file=partial(read_collection, types=None),
        from_data=_collection_from,
        recorded="never",
        content=UnitType,
    ),
    Option.one_of(
        "side", "The side of the first seat's cards; the second has the other.", None, SIDES
    ),
    evolve(Option.number("year", "The latest year of a card.", 0, 1000, 9999), default=None),
    Option.yes_no("failure ends tries", "Whether a failed try ends a carrier's tries.", False),
)


def prepare(setup: Setup[None]) -> Settings:
    chosen, selection = setup.options, setup.options["selection"]
    if any(fold(seat) in _EVERY_OR_NO_SEAT for seat in setup.seats):
        problem = "a seat cannot be called 'both' or 'none': the option selection uses those words"
        raise BadSetup(problem, "seats", code="reserved-seat", reserved=_EVERY_OR_NO_SEAT)
    rollers = tuple(seat for seat in setup.seats if selection in ("both", seat))
    owned = chosen["collection"] or Collection.of((), setup.added(UnitType))
    return Settings(chosen["points"], rollers, chosen["arrival"], chosen["submarine rows"], owned)
