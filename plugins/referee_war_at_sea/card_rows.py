"""Reads cards from rows, which a spreadsheet or JSON gave."""

import re
from collections.abc import Sequence
from typing import Any

from referee import Unreadable
from referee.rules import Fault
from referee.tables import Column, Row, check_name, check_quantities
from referee.text import printable
from referee_war_at_sea.cards import LARGEST, key_of
from referee_war_at_sea.collection import Collection, Entry, refuse_too_many
from referee_war_at_sea.entries import agreeing, card_from, counted, read_as
from referee_war_at_sea.nations import SIDES, side_of
from referee_war_at_sea.typed_lists import MOST_FAULTS, all_of
from referee_war_at_sea.unit_types import Added, like, type_of, types_with


def _column(name: str, synonyms: str) -> Column:
    return Column(name, tuple(synonyms.split(", ")), required=name == "name")


COLUMNS = (
    _column("name", "card, unit, ship, card name, unit name, ship name, model"),
    _column("type", "unit type, ship type, card type, class, category, kind"),
    _column("points", "cost, pts, point cost, point value, points each, point, pt, value"),
    _column(
        "quantity",
        "qty, count, copies, owned, own, have, amount, quant, how many, stock, number owned, "
        "qty owned, quantity owned, number of copies, no of copies",
    ),
    _column("torpedo", "torpedoes, torpedos, torp, torps, torpedo attack, has torpedo"),
    _column("squadrons", "squadron, capacity, basing, basing capacity, sqn"),
    _column("land-based", "land, land only"),
    _column("rows", "submarine rows, sub rows"),
    _column("nation", "country, nationality, navy, faction"),
    _column("side", "alliance"),
    _column("year", "year available, available"),
)

_WITH_UNIT = {
    "points": re.compile(r"([0-9]{1,9}) ?(?:points?|pts?\.?)", re.IGNORECASE),
    "quantity": re.compile(r"[x×]? ?([0-9]{1,9}) ?[x×]?", re.IGNORECASE),
}
_ATTACK_DICE = re.compile(r"[0-9*/,; '\"\[\]-]+")
_DICE_AT_RANGE = re.compile(r"[^:;]*+: ?([^:;]*+)")
_PLANES = re.compile(r"([0-9]{1,2})(?:[.,]0+)?")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")
# An ability of that name, and not another whose text speaks of land-based aircraft.
_LAND_BASED = re.compile(r"""(?:^|[;,|/.'"\[] ?)land[ _-]?based(?: ?[;,|/:.('"\]]| -|$)""", re.I)
_ABILITIES = ("specialabilities", "specialability", "abilities", "specials", "sa", "sas")
_TOTALS = ("total", "totalpoints", "totalcost", "subtotal", "sum")
_OF_OTHER_CARDS = re.compile("(?:embarked|aboard|escort|air(?:group|wing))s?(?:name)?")
_OF_POINTS = re.compile("(?<!hull)(?<!total)(?:points|pts|cost)$")
_FIGURE = re.compile("[0-9]{1,9}")
_BLANK = ("", "-", "n/a", "none")
# The words of the other figures that are printed on a card.
_ON_A_CARD = (
    *("aa", "air", "anti", "antiair", "armor", "armour", "asw", "attack", "bomb", "class"),
    *("flagship", "gunnery", "hull", "main", "planes", "points", "range", "rarity", "secondary"),
    *("set", "speed", "sub", "submarine", "tertiary", "torpedo", "vital"),
)


def entries_of(rows: Sequence[Row], unit: str, owned: Collection, has_header: bool) -> list[Entry]:
    refuse_too_many(len(rows))
    entries, faults = [], []
    for row in rows:
        try:
            entries.append(_entry(row, f"{unit} {row.number}", owned, has_header))
        except Unreadable as error:
            faults.append(error.fault)
            # A column that is not there is one fault, and not one a row.
            if len(faults) == MOST_FAULTS or error.code == "column-missing":
                break
    if faults:
        raise Unreadable(all_of(faults))
    check_quantities(rows, "quantity", known=(*_ON_A_CARD, "total"))
    _check_sums(rows, entries)
    return entries


def _check_sums(rows: Sequence[Row], entries: list[Entry]) -> None:
    """A column of points times copies shows whether both were read rightly."""
    pairs = list(zip(rows, entries, strict=True))
    for heading in dict.fromkeys(heading for row in rows for heading in row.others):
        figures = [
            (r, e, int(t)) for r, e in pairs if _FIGURE.fullmatch(t := r.others.get(heading, ""))
        ]
        several = [row for row, entry, _ in figures if entry.copies > 1]
        is_each = several and heading.lower().startswith(("cost", "pt", "point", "value", "each"))
        if is_each and all(e.card.points == each * e.copies for _, e, each in figures if e.copies):
            problem = (
                "this is {each:quoted} times the quantity, not the points of one copy; "
                "head this column 'Total', and that one 'Points'"
            )
            several[0].refuse("points", Fault("points-of-all-copies", problem, each=heading))
        for row, entry, total in figures if key_of(heading) in _TOTALS else ():
            if "quantity" not in row and total != entry.card.points * entry.copies:
                problem = "{total} is not the points of {entry}; give its copies a column Quantity"
                row.refuse(heading, Fault("wrong-row-total", problem, total=total, entry=entry))


def _entry(row: Row, place: str, collection: Collection, has_header: bool) -> Entry:
    copies, name = counted(row["name"], collection)
    if not name:
        problem = "it is empty" + ", but the row is not; write the name, or Total" * has_header
        row.refuse("name", Fault("name-empty", problem))
    if "quantity" in row:
        if name != row["name"]:
            problem = "it holds a count, and so does the column of quantities"
            row.refuse("name", Fault("count-twice", problem))
        # Some leave it empty for a card that they lack, and some for a single copy.
        if not row["quantity"]:
            problem = "it is empty, which could mean none or one; write 0 or 1"
            row.refuse("quantity", Fault("quantity-empty", problem))
        copies = _number(row, "quantity")
    _refuse_a_second_card(row, name, collection)
    facts, owned = _facts(row, collection.types) | _origin(row), collection.find(name)
    kind = like(facts.get("type") or (owned and owned.card.type), collection.types)
    facts = _other_facts(row, kind) | facts
    for needed in ("type", "points"):
        if needed not in facts and not collection.entries:
            empty = needed in row or not has_header
            code = "fact-empty" if empty else "column-missing"
            lack = "it is empty" if empty else "there is no such column"
            problem = lack + ", and no collection gives the {fact} of {name}"
            row.refuse(needed, Fault(code, problem, fact=needed, name=printable(name)))
    try:
        if "quantity" not in row and not collection.knows(name):
            check_name(name)
        card = agreeing(owned.card, facts) if owned else card_from(name, facts, collection)
    except Unreadable as error:
        row.refuse("name", error.fault)
    is_whole = key_of(name) == key_of(card.name)
    notes = () if is_whole else (read_as(name, card).within("{place}: {}", place=place),)
    return Entry(card, copies, place, notes, "quantity" in row)


def _refuse_a_second_card(row: Row, name: str, collection: Collection) -> None:
    """As where two lists stand side by side, or a carrier's row names its aircraft."""
    others = [(heading, key_of(heading), text) for heading, text in row.others.items()]
    has_points = any(_OF_POINTS.search(key) and text.isdigit() for _, key, text in others)
    for heading, key, text in others:
        bare = key_of(text := counted(text, collection)[1])
        # A class is named after a ship, and some ships after a nation.
        if "class" in key or bare in (key_of(name), "", "none", "na", "yes", "no") or side_of(text):
            continue
        is_listed = _OF_OTHER_CARDS.fullmatch(key) and re.search(r"[^\W\d]{2}", text)
        if is_listed or collection.find(text) or (has_points and type_of(text, collection.types)):
            problem = "{got:quoted} may be of another card; give that a row, or delete the column"
            row.refuse(heading, Fault("card-in-card", problem, got=text))


def _origin(row: Row) -> dict[str, Any]:
    facts: dict[str, Any] = {"nation": row["nation"]} if key_of(row["nation"]) else {}
    if side := side_of(row["side"]):
        facts["side"] = side
    # A program's own number for a side says nothing, but the nation does.
    elif row["side"].lower() not in (*_BLANK, "neutral") and not (
        row["side"].isdigit() and side_of(row["nation"])
    ):
        row.refuse("side", Fault.unknown("side", row["side"], SIDES))
    if year := _YEAR.search(row["year"]):
        facts["year"] = int(year[0])
    elif row["year"].lower() not in _BLANK:
        problem = "expected a year such as 1941, not {got:quoted}; correct it, or the heading"
        row.refuse("year", Fault("not-a-year", problem, got=row["year"]))
    return facts


def _other_facts(row: Row, kind: object) -> dict[str, Any]:
    """What the remaining columns say. All that gives no fact of its own is kept as a detail."""
    facts: dict[str, Any] = {}
    details = {}
    for heading, text in row.others.items():
        if key_of(heading) == "planes" and kind == "carrier" and text.lower() not in _BLANK:
            if not (small := _PLANES.fullmatch(text)):
                problem = "expected a number of squadrons, not {got:quoted}"
                row.refuse(heading, Fault("not-whole", problem, got=text))
            facts["squadrons"] = int(small[1])
        else:
            details["_".join(heading.lower().split())] = text
        if key_of(heading) in _ABILITIES and kind == "aircraft" and _LAND_BASED.search(text):
            facts["land_based"] = True
    return facts | {"details": details}


def _facts(row: Row, added: Added) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if row["type"]:
        facts["type"] = type_of(row["type"], added)
        if facts["type"] is None:
            row.refuse("type", Fault.unknown("type", row["type"], types_with(added)))
    if row["points"]:
        facts["points"] = _number(row, "points")
    # The card's dice at each range, such as 2/1/0 or `0: 2; 1: 1`.
    by_range = [
        found[1] for part in row["torpedo"].split(";") if (found := _DICE_AT_RANGE.match(part))
    ]
    if _ATTACK_DICE.fullmatch(dice := "/".join(by_range) or row["torpedo"]):
        facts["torpedo"] = re.search("[1-9]", dice) is not None
    elif row["torpedo"]:
        facts["torpedo"] = row["torpedo"].lower() == "torpedo" or row.yes_no("torpedo")
    if row["land-based"]:
        facts["land_based"] = row.yes_no("land-based")
    # A 0 fills the cell of a card to which the column does not apply.
    for name in ("squadrons", "rows"):
        if row[name].lower() not in _BLANK:
            number = _number(row, name)
            if number or (name == "squadrons" and like(facts.get("type"), added) == "carrier"):
                facts[name] = number
    return facts


def _number(row: Row, name: str) -> int:
    found = _WITH_UNIT[name].fullmatch(row[name]) if name in _WITH_UNIT else None
    if (number := int(found[1]) if found else row.whole(name)) > LARGEST:
        problem = "{got} is past the limit of {most}"
        row.refuse(name, Fault("out-of-range", problem, got=number, most=LARGEST))
    return number
