"""Reads `2 x Grey Wolf (submarine, 11, torpedo)`, in an action, a typed list or an option."""

import re
from typing import Any

import attrs

from referee import Unreadable
from referee.fleet import read_copies
from referee.rules import Fault
from referee.text import QUOTED, split, tidy, unquote
from referee_war_at_sea.cards import LONGEST_CARD, MOST_DETAILS, Card, key_of, written
from referee_war_at_sea.collection import Collection, Entry, refuse_too_many
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.unit_types import Added, type_of, types_with

EXAMPLE = "Grey Wolf (submarine, 11, torpedo)"

_COUNT_LAST = re.compile(r"(?: x ?| ?× ?|(?<=\))[xX] ?|(?<=\)) X ?)([0-9]{1,9})$")
_LOOSE_COUNT_LAST = re.compile(
    r"(?: ?[-,:])? ?[(\[]?(?:(?<![^\W_])[x×*] ?([0-9]{1,9})|\b([0-9]{1,9}) ?[x×])[)\]]?$", re.I
)
_BARE_COUNT = re.compile(r"\(?([0-9]{1,9})\)? (?:- )?(.+)")
_MAYBE_COUNT = re.compile(r"^[-+]?[0-9][0-9.]*[ xX]| (?:[xX*] ?[0-9]+|[0-9]+ ?[xX×])$")
_NAME_AND_FACTS = re.compile(
    rf'({QUOTED.pattern}|[^"“()]++)(?: ?\(((?:{QUOTED.pattern}|[^()"“]++|\([^()]*+\))*+)\))?'
)
_FORM = re.compile(r'(.+) \(((?:[^(),"=]*+,){8}[^(),"=]*+)\)')
_POINTS = re.compile(r"([0-9]{1,9}) ?(?:points?|pts?\.?)?", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,9})[ _-]?(squadron|row)s?", re.IGNORECASE)
_YEAR = re.compile(r"year[ :=]+([0-9]{1,4})", re.IGNORECASE)
_NATION = re.compile(r"nation[ :=]+(.+)", re.IGNORECASE)
_DETAIL = re.compile(rf"({QUOTED.pattern}) ?= ?(.+)")
_MARKS = {"torpedo": "torpedo", "torpedoes": "torpedo", "landbased": "land_based"}
_FACTS = ("type", "points", "torpedo", "squadrons", "land_based", "rows", "nation", "side", "year")


def read_entry(text: str, collection: Collection) -> Entry:
    """A card and its copies. With the card in the collection, words of its name are enough."""
    refuse_a_long_card(text := tidy(text))
    copies, rest = counted(text, collection)
    # A name in the collection may hold brackets or look like a count, and needs no quotes.
    if owned := collection.find(unquote(rest)):
        return Entry(owned.card, copies)
    found = _NAME_AND_FACTS.fullmatch(rest)
    try:
        facts = read_facts(found[2], collection.types) if found and found[2] else {}
    except Unreadable:
        if not collection.knows(rest):
            raise
        facts = {}
    if not facts and (owned := collection.meant(unquote(rest))):
        return Entry(owned.card, copies, notes=(read_as(unquote(rest), owned.card),))
    if found is None:
        raise Unreadable(
            "expected a card such as {example}, not {got:quoted}; quote a name that has brackets",
            code="expected-card",
            example=EXAMPLE,
            got=text,
        )
    name = unquote(found[1])
    if not collection.knows(name) and _MAYBE_COUNT.search(found[1].rstrip()):
        problem = (
            "the number in {name:quoted} could be a count; write '2 x NAME', or quote the name"
        )
        raise Unreadable(problem, code="unclear-count", name=name)
    card = card_from(name, facts, collection)
    return Entry(card, copies, notes=(read_as(name, card),) * (key_of(name) != key_of(card.name)))


def read_taken(text: str, collection: Collection) -> Entry:
    """An entry as typed, or from the form: a card, then brackets with a place for each fact."""
    refuse_a_long_card(text := tidy(text))
    if (found := _FORM.fullmatch(text)) is None:
        return read_entry(text, collection)
    card, facts = found[1].removeprefix("1 x "), found[2]
    if not facts.strip(", "):
        return read_entry(card, collection)
    if not card.endswith(")"):
        return read_entry(f"{card} ({facts})", collection)
    try:
        entry = read_entry(card, collection)
    except Unreadable:
        # The brackets are the name's own.
        copies, name = counted(card, collection)
        return read_entry(f"{copies} x {written(name)} ({facts})", collection)
    return attrs.evolve(entry, card=attrs.evolve(entry.card, **read_facts(facts, collection.types)))


def refuse_a_long_card(text: str) -> None:
    if len(text) > LONGEST_CARD:
        problem = "{got:quoted} is past the limit of {most} letters a card"
        raise Unreadable(problem, code="card-too-long", got=text[:80], most=LONGEST_CARD)


def read_as(name: str, card: Card) -> Fault:
    return Fault("read-as", "{name:quoted} is read as {card}", name=name, card=card.name)


def counted(text: str, collection: Collection) -> tuple[int, str]:
    """The count in `2 x NAME` or `NAME x2`, and the rest."""
    if collection.find(unquote(text)):
        return 1, text
    copies, rest = read_copies(text)
    if copies is not None:
        return copies, rest
    tail = max(1, len(text) - 20)
    found = _LOOSE_COUNT_LAST.search(text, tail)
    if found and collection.knows(unquote(name := text[: found.start()])):
        return int(found[1] or found[2]), name
    if found := _COUNT_LAST.search(text, tail):
        return int(found[1]), text[: found.start()]
    found = _BARE_COUNT.fullmatch(text)
    if found and collection.knows(unquote(found[2])) and not collection.knows(text):
        return int(found[1]), found[2]
    return 1, text


def read_facts(text: str, added: Added) -> dict[str, Any]:
    """The fields of a `Card` that `carrier, 25, 3 squadrons` gives, in any order."""
    facts: dict[str, Any] = {}
    details: dict[str, str] = {}
    for item in split(text):
        if (found := _DETAIL.fullmatch(item)) and len(details) <= MOST_DETAILS:
            held, name, value = details, unquote(found[1]), unquote(found[2])
        else:
            held, (name, value) = facts, _fact(item, added)
        if name in held:
            problem, fact = "{got:quoted} gives the {fact} twice", name.replace("_", "-")
            raise Unreadable(problem, code="fact-twice", got=text, fact=fact)
        held[name] = value
    return facts | {"details": details} if details else facts


def _fact(item: str, added: Added) -> tuple[str, Any]:
    if found := _POINTS.fullmatch(item):
        return "points", int(found[1])
    if found := _NUMBERED.fullmatch(item):
        return f"{found[2].lower()}s", int(found[1])
    if found := _YEAR.fullmatch(item):
        return "year", int(found[1])
    if found := _NATION.fullmatch(item):
        return "nation", unquote(found[1])
    if item.lower() in SIDES:
        return "side", item.lower()
    if mark := _MARKS.get(key_of(item)):
        return mark, True
    if kind := type_of(item, added):
        return "type", kind
    if any(letter.isdigit() for letter in item):
        raise Unreadable(
            "expected whole points, 'N squadrons', 'N rows' or 'year N', not {got:quoted}; "
            "quote a name that has brackets",
            code="expected-fact",
            got=item,
        )
    raise Unreadable(
        Fault.unknown("type or mark", item, (*types_with(added), "torpedo", "land-based"))
    )


def card_from(name: str, facts: dict[str, Any], collection: Collection) -> Card:
    """The card that the facts spell out or, if they are too few, the collection's."""
    missing = [fact for fact in ("type", "points") if fact not in facts]
    if not missing:
        return Card(name, **facts)
    if owned := collection.meant(name):
        return agreeing(owned.card, facts)
    if collection.entries:
        raise Unreadable(collection.lacks(name))
    raise Unreadable(
        "{name:quoted} needs its {missing}, as in {example}; "
        "a name is enough only with a collection",
        code="facts-missing",
        name=name,
        missing=missing,
        example=EXAMPLE,
    )


def stated_by(card: Card) -> dict[str, Any]:
    """The facts that a card spells out. A mark that it lacks may only have been left out."""
    facts = {name: getattr(card, name) for name in _FACTS}
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}


def contradictions(owned: Card, facts: dict[str, Any]) -> list[str]:
    """The facts that are not the collection's. It need not know a nation, a side or a year."""
    differing = [n for n in _FACTS if n in facts and facts[n] != getattr(owned, n)]
    if "nation" in differing and key_of(facts["nation"]) == key_of(owned.nation or ""):
        differing.remove("nation")
    return [n for n in differing if n in _FACTS[:6] or getattr(owned, n) is not None]


def agreeing(owned: Card, facts: dict[str, Any]) -> Card:
    """The collection's card, unless the facts that were given say otherwise."""
    if differing := contradictions(owned, facts):
        raise Unreadable(
            "this says {stated}, but the collection has {owned}",
            code="contradicts-collection",
            stated=attrs.evolve(owned, **facts),
            owned=owned,
            differing=differing,
        )
    more = {n: facts[n] for n in _FACTS[6:] if n in facts and getattr(owned, n) is None}
    return attrs.evolve(owned, **more) if more else owned


def read_option(text: str, types: Added = ()) -> Collection:
    """The text of the option `collection`: cards with semicolons or line breaks between."""
    lines = list(filter(str.strip, text.splitlines()))
    refuse_too_many(len(lines))
    items = [item for line in lines for item in split(line, ",;")]
    refuse_too_many(len(items))
    if not items:
        raise Unreadable("expected cards such as {example}", code="no-cards", example=EXAMPLE)
    no_cards = Collection.of((), types)
    return Collection.of((_owned(item, no_cards) for item in items), types)


def _owned(item: str, no_cards: Collection) -> Entry:
    """Among many cards, one whose type is unknown is named."""
    try:
        return read_entry(item, no_cards)
    except Unreadable as error:
        found = _NAME_AND_FACTS.fullmatch(counted(tidy(item), no_cards)[1])
        if error.code != "unknown-type-or-mark" or not found:
            raise
        if any(type_of(fact, no_cards.types) for fact in split(found[2])):
            raise
        fault = Fault.unknown("type", error.facts["word"], types_with(no_cards.types))
        raise Unreadable(fault.within("{card}: {}", card=tidy(unquote(found[1])))) from None
