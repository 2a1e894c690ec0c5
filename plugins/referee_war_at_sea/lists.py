"""Reads a collection or a fleet list from a spreadsheet, JSON or a typed list."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from referee import Unreadable
from referee.rules import Fault
from referee.tables import Column, NoHeader, Row, read_table, read_text
from referee.text import printable
from referee_war_at_sea import json_cards
from referee_war_at_sea.cards import LARGEST, key_of
from referee_war_at_sea.collection import Collection, Entry, refuse_too_many, told_apart
from referee_war_at_sea.entries import agreeing, card_from, counted, read_as
from referee_war_at_sea.nations import side_of
from referee_war_at_sea.quantities import doubt_about, refuse, refuse_a_count_in_the_name
from referee_war_at_sea.typed_lists import MOST_FAULTS, all_of, bare, read_typed
from referee_war_at_sea.unit_types import (
    Added,
    could_be_added,
    like,
    type_of,
    types_with,
    unsettled,
)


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
    _column("number", "no, nr, num, #"),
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
_OTHER_COLUMNS = {
    key_of(heading): name
    for name, headings in {
        "nation": "nation, country, nationality, navy, faction",
        "side": "side, alliance",
        "year": "year, year available, available",
        "planes": "planes",
        "abilities": "special abilities, special ability, abilities, specials, SA, SAs",
    }.items()
    for heading in headings.split(", ")
}


def read_list(path: str | os.PathLike[str], collection: Collection) -> list[Entry]:
    """The entries of a file, in order. The collection gives the facts that the file leaves out."""
    file = printable(os.fspath(path))
    if Path(path).suffix.lower() == ".json":
        entries = _entries(json_cards.read_rows(read_text(path), file, COLUMNS), file, collection)
    else:
        entries = _table_or_text(path, file, collection)
    if not entries:
        raise Unreadable("{file} lists no cards", code="no-cards", file=file)
    return told_apart(entries)


def _table_or_text(path: str | os.PathLike[str], file: str, collection: Collection) -> list[Entry]:
    try:
        rows = read_table(path, COLUMNS)
    except NoHeader as error:
        if error.text is None:
            raise
        if json_cards.is_json(error.text):
            return _entries(json_cards.read_rows(error.text, file, COLUMNS), file, collection)
        try:
            return read_typed(error.text, file, collection)
        except Unreadable as second:
            if Path(path).suffix.lower() not in (".csv", ".tsv"):
                raise
            both = second.fault.within("{table}. Nor is it a typed list: {}", table=str(error))
            raise Unreadable(both) from None
    if rows:
        _refuse_cards_above(path, rows[0], collection)
    return _entries(rows, file, collection)


def _entries(rows: Sequence[Row], file: str, collection: Collection) -> list[Entry]:
    refuse_too_many(len(rows))
    doubt, entries, faults = doubt_about(rows, file), [], []
    for row in rows:
        try:
            entries.append(_entry(row, file, collection, doubt))
        except Unreadable as error:
            faults.append(error.fault)
            # A column that is not there is one fault, and not one a row.
            if len(faults) == MOST_FAULTS or error.code == "column-missing":
                break
    if faults:
        raise Unreadable(all_of(faults))
    return entries


def _refuse_cards_above(path: str | os.PathLike[str], first: Row, collection: Collection) -> None:
    """Above a column of names alone, only the collection can tell a card from a title."""
    # A pipe cannot be read twice.
    if any(column.name in first for column in COLUMNS[1:]) or not Path(path).is_file():
        return
    try:
        above = read_text(path).split("\n")[: first.number - 1]
    except Unreadable:
        return
    for number, line in enumerate(map(bare, above), 1):
        name = counted(line, collection)[1]
        stem = name.partition("(")[0]
        if name != line or collection.find(stem) or collection.names.nearest(name, 0.8):
            raise Unreadable(
                "{file}, line {line_number}: {got:quoted} looks like a card, "
                "but is above the header; move it down, or delete the header",
                code="card-above-header",
                file=printable(os.fspath(path)),
                line_number=number,
                got=line,
            )


def _entry(row: Row, file: str, collection: Collection, doubt: Fault | None) -> Entry:
    # JSON is written by programs, which put no count in a name.
    is_json = isinstance(row, json_cards.CardRow)
    copies, name = (1, row["name"]) if is_json else counted(row["name"], collection)
    if not name:
        refuse(row, "name", Fault("name-empty", "it is empty, but the row is not"))
    if "quantity" in row:
        if name != row["name"]:
            problem = "it holds a count, and so does the column of quantities"
            refuse(row, "name", Fault("count-twice", problem))
        # Some leave it empty for a card that they lack, and some for a single copy.
        if not row["quantity"]:
            problem = "it is empty, which could mean none or one; write 0 or 1"
            refuse(row, "quantity", Fault("quantity-empty", problem))
        copies = _number(row, "quantity")
    elif name == row["name"] and not is_json and not collection.knows(name):
        refuse_a_count_in_the_name(row)
    facts, owned = _facts(row, collection.types), collection.find(name)
    kind = like(facts.get("type") or (owned and owned.card.type), collection.types)
    others = _other_facts(row, kind)
    facts = others | facts | {"details": others["details"] | facts.get("details", {})}
    for needed in ("type", "points"):
        if needed not in facts and not collection.entries:
            empty = needed in row or is_json
            code = "fact-empty" if empty else "column-missing"
            lack = "it is empty" if empty else "there is no such column"
            problem = lack + ", and no collection gives the {fact} of {name}"
            refuse(row, needed, Fault(code, problem, fact=needed, name=printable(name)))
    try:
        card = agreeing(owned.card, facts) if owned else card_from(name, facts, collection)
    except Unreadable as error:
        refuse(row, "name", error.fault)
    place, remarks = (
        f"{file}, {'card' if is_json else 'row'} {row.number}",
        [doubt] if doubt else [],
    )
    if key_of(name) != key_of(card.name):
        remarks.append(read_as(name, card).within("{place}: {}", place=place))
    has_count = "quantity" in row
    return Entry(card, copies, place, str(doubt) if doubt else None, tuple(remarks), has_count)


def _other_facts(row: Row, kind: object) -> dict[str, Any]:
    """What the remaining columns say. All that gives no fact of its own is kept as a detail."""
    facts: dict[str, Any] = {}
    details = {}
    for heading, text in row.others.items():
        column = _OTHER_COLUMNS.get(key_of(heading))
        if column == "nation" and "nation" not in facts and key_of(text):
            facts["nation"] = text
        elif column == "side" and (side := side_of(text)):
            facts["side"] = side
        elif column == "year" and (year := _YEAR.search(text)):
            facts["year"] = int(year[0])
        elif column == "planes" and kind == "carrier" and (small := _PLANES.fullmatch(text)):
            facts["squadrons"] = int(small[1])
        else:
            details["_".join(heading.lower().split())] = text
        if column == "abilities" and kind == "aircraft" and _LAND_BASED.search(text):
            facts["land_based"] = True
    return facts | {"details": details}


def _facts(row: Row, added: Added) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if added is None and could_be_added(row["type"]):
        facts = unsettled(row["type"])
    elif row["type"]:
        facts["type"] = type_of(row["type"], added)
        if facts["type"] is None:
            refuse(row, "type", Fault.unknown("type", row["type"], types_with(added)))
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
        if row[name].lower() not in ("", "-", "n/a", "none"):
            number = _number(row, name)
            if number or (name == "squadrons" and like(facts.get("type"), added) == "carrier"):
                facts[name] = number
    return facts


def _number(row: Row, name: str) -> int:
    found = _WITH_UNIT[name].fullmatch(row[name]) if name in _WITH_UNIT else None
    if (number := int(found[1]) if found else row.whole(name)) > LARGEST:
        problem = "{got} is past the limit of {most}"
        refuse(row, name, Fault("out-of-range", problem, got=number, most=LARGEST))
    return number
