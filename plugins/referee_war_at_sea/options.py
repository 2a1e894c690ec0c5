"""The options of War at Sea, and the settings made from them."""

import os
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from referee import BadSetup, Unreadable
from referee.frozen import FrozenMap
from referee.rules import Fault, Option, Setup
from referee.text import fold
from referee_war_at_sea.cards import TYPES, Card, key_of
from referee_war_at_sea.collection import NO_CARDS, Collection, Entry
from referee_war_at_sea.entries import read_option
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.state import Settings
from referee_war_at_sea.unit_types import AS_WRITTEN, Added, UnitType, type_of, types_with

_EVERY_OR_NO_SEAT = ("both", "none")


def read_collection(path: str | os.PathLike[str], *, types: Added = ()) -> str:
    """The cards of a CSV, .xlsx or JSON file or a typed list, for the option `collection`.

    `types` are those that house rules add. With None, the match settles an unknown type.
    """
    # Imported here, since most matches read no file.
    from referee_war_at_sea.lists import read_list

    return str(Collection.of(read_list(path, Collection.of((), types))))


class _FileText(str):
    """The option's text that came from a file."""

    path: Path

    def __str__(self) -> str:
        # Options are passed through `str()`, which would leave the path behind.
        return self


@frozen
class _FileCollection(Collection):
    """Cards with unknown types. Their file is read again once the house rules are known."""

    _path: Path = field(eq=False, repr=False, kw_only=True)

    def under(self, added: Added) -> Collection:
        try:
            return read_option(read_collection(self._path, types=added))
        except Unreadable as error:
            fault = error.fault.within("option {option}: {}", option="collection")
            raise BadSetup(fault, "collection") from None
        except OSError:
            return self


def _from_file(path: Path) -> str:
    text = _FileText(read_collection(path, types=None))
    text.path = path
    return text


def _read(text: str) -> Collection:
    cards = read_option(text)
    # A pipe cannot be read twice.
    if not isinstance(text, _FileText) or text.path.is_fifo() or text.path.is_char_device():
        return cards
    if all(e.card.type in TYPES and AS_WRITTEN not in e.card.details for e in cards.entries):
        return cards
    by_key = FrozenMap({key_of(entry.card.name): entry for entry in cards.entries})
    return _FileCollection(cards.entries, by_key, path=text.path)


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
        _read,
        values="cards, or a file",
        from_file=_from_file,
        from_data=_collection_from,
        recorded="never",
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
    owned = settled(chosen["collection"] or NO_CARDS, setup.added(UnitType))
    return Settings(chosen["points"], rollers, chosen["arrival"], chosen["submarine rows"], owned)


def settled(collection: Collection, added: Added) -> Collection:
    """An option is read before the house rules are known, so its types are checked here."""
    if isinstance(collection, _FileCollection):
        collection = collection.under(added)
    return Collection.of((_settled(entry, added) for entry in collection.entries), added)


def _settled(entry: Entry, added: Added) -> Entry:
    card = entry.card
    word = card.details.get(AS_WRITTEN, card.type)
    if (kind := type_of(word, added)) is None:
        fault = Fault.unknown("type", word, types_with(added))
        raise BadSetup(fault.within("option collection: {card}: {}", card=card.name), "collection")
    if AS_WRITTEN in card.details:
        card = evolve(card, details=card.details.without(AS_WRITTEN))
    return entry if kind == word else evolve(entry, card=evolve(card, type=kind))
