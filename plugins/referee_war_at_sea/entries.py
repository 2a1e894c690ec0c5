"""Reads `2 x Grey Wolf (submarine, 11, torpedo)`, in an action, a typed list or an option."""

import re
from typing import Any

import attrs

from referee import Unreadable
from referee.fleet import read_copies
from referee.text import QUOTED, listing, shown, split, tidy, unknown, unquote
from referee_war_at_sea.cards import TYPES, Card, key_of, type_of
from referee_war_at_sea.collection import NO_CARDS, Collection, Entry

EXAMPLE = "Grey Wolf (submarine, 11, torpedo)"

_LONGEST = 400
_COUNT_LAST = re.compile(r"(.+?)(?: x ?| ?× ?|(?<=\))[xX] ?|(?<=\)) X ?)([0-9]{1,9})")
_BARE_COUNT = re.compile(r"([0-9]{1,9}) (.+)")
_MAYBE_COUNT = re.compile(r"^[-+]?[0-9][0-9.]*[ xX]| (?:[xX*] ?[0-9]+|[0-9]+ ?[xX×])$")
_NAME_AND_FACTS = re.compile(rf'({QUOTED.pattern}|[^"“()]+?)(?: ?\(((?:[^()]|\([^()]*\))*)\))?')
_POINTS = re.compile(r"([0-9]{1,9}) ?(?:points?|pts?\.?)?", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,9})[ _-]?(squadron|row)s?", re.IGNORECASE)
_MARKS = {"torpedo": "torpedo", "torpedoes": "torpedo", "landbased": "land_based"}


def read_entry(text: str, collection: Collection) -> Entry:
    """A card and its copies. With the card in the collection, its name is enough."""
    if len(text := tidy(text)) > _LONGEST:
        raise Unreadable(f"{shown(text)} is past the limit of {_LONGEST} letters a card")
    copies, rest = counted(text, collection)
    # A name in the collection may hold brackets or look like a count, and needs no quotes.
    if owned := collection.find(unquote(rest)):
        return Entry(owned.card, copies)
    found = _NAME_AND_FACTS.fullmatch(rest)
    if found is None:
        raise Unreadable(
            f"expected a card such as {EXAMPLE}, not {shown(text)}; quote a name that has brackets"
        )
    name, owned = unquote(found[1]), collection.find(unquote(found[1]))
    if not owned and _MAYBE_COUNT.search(found[1]):
        raise Unreadable(
            f"the number in {shown(name)} could be a count; write '2 x NAME', or quote the name"
        )
    return Entry(card_from(name, read_facts(found[2] or ""), collection), copies)


def counted(text: str, collection: Collection) -> tuple[int, str]:
    """The count in `2 x NAME` or `NAME x2`, and the rest."""
    if collection.find(unquote(text)):
        return 1, text
    copies, rest = read_copies(text)
    if copies is not None:
        return copies, rest
    if found := _COUNT_LAST.fullmatch(text):
        return int(found[2]), found[1]
    if (found := _BARE_COUNT.fullmatch(text)) and collection.find(unquote(found[2])):
        return int(found[1]), found[2]
    return 1, text


def read_facts(text: str) -> dict[str, Any]:
    """The fields of a `Card` that `carrier, 25, 3 squadrons` gives, in any order."""
    facts: dict[str, Any] = {}
    for item in split(text):
        name, value = _fact(item)
        if name in facts:
            raise Unreadable(f"{shown(text)} gives the {name.replace('_', '-')} twice")
        facts[name] = value
    return facts


def _fact(item: str) -> tuple[str, object]:
    if found := _POINTS.fullmatch(item):
        return "points", int(found[1])
    if found := _NUMBERED.fullmatch(item):
        return f"{found[2].lower()}s", int(found[1])
    if mark := _MARKS.get(key_of(item)):
        return mark, True
    if kind := type_of(item):
        return "type", kind
    if any(letter.isdigit() for letter in item):
        raise Unreadable(
            f"expected whole points, 'N squadrons' or 'N rows', not {shown(item)}; "
            "quote a name that has brackets"
        )
    raise Unreadable(unknown("type or mark", item, (*TYPES, "torpedo", "land-based")))


def card_from(name: str, facts: dict[str, Any], collection: Collection) -> Card:
    """The card that the facts spell out or, if they are too few, the collection's."""
    missing = [fact for fact in ("type", "points") if fact not in facts]
    if not missing:
        return Card(name, **facts)
    if owned := collection.find(name):
        return agreeing(owned.card, facts)
    if collection.entries:
        raise Unreadable(collection.lacks(name))
    raise Unreadable(
        f"{shown(name)} needs its {listing(missing)}, as in {EXAMPLE}; "
        "a name is enough only with a collection"
    )


def agreeing(owned: Card, facts: dict[str, Any]) -> Card:
    """The collection's card, unless the facts that were given say otherwise."""
    if (stated := attrs.evolve(owned, **facts)) != owned:
        raise Unreadable(f"this says {stated}, but the collection has {owned}")
    return owned


def read_option(text: str) -> Collection:
    """The text of the option `collection`: cards with semicolons or line breaks between."""
    items = [item for line in text.splitlines() for item in split(line, ",;")]
    if not items:
        raise Unreadable(f"expected cards such as {EXAMPLE}")
    return Collection.of(read_entry(item, NO_CARDS) for item in items)
