"""Reads a collection or a fleet list from a spreadsheet or a typed list."""

import os
import re
from pathlib import Path
from typing import Any

from referee import Unreadable
from referee.tables import Column, NoHeader, Row, read_table, read_text
from referee.text import QUOTED, printable, shown, tidy, unknown
from referee_war_at_sea.cards import LARGEST, TYPES, Card, type_of
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.entries import agreeing, card_from, counted, read_entry
from referee_war_at_sea.quantities import doubt_about, refuse_a_count_in_the_name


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
_ATTACK_DICE = re.compile(r"[0-9-]+(?: ?[/ ] ?[0-9-]+)*")
_COMMENT = re.compile(rf"({QUOTED.pattern})|(?:^| )#(?![0-9]).*")
_BULLET = re.compile(r"(?:[-*•·] |[0-9]{1,3}[.)] )")
_TOTAL = re.compile(r"total(?: points| cost)?[ :=]*([0-9]{1,9}) ?(?:points|pts)?", re.IGNORECASE)


def read_list(path: str | os.PathLike[str], collection: Collection) -> list[Entry]:
    """The entries of a file, in order. The collection gives the facts that the file leaves out."""
    file = printable(os.fspath(path))
    try:
        rows = read_table(path, COLUMNS)
    except NoHeader as error:
        if error.text is None:
            raise
        try:
            entries = _typed(error.text, file, collection)
        except Unreadable as fault:
            if Path(path).suffix.lower() not in (".csv", ".tsv"):
                raise
            raise Unreadable(f"{error}. Nor is it a typed list: {fault}") from None
    else:
        if rows:
            _refuse_cards_above(path, rows[0], collection)
        doubt = doubt_about(rows, file)
        entries = [_entry(row, file, collection, doubt) for row in rows]
    if not entries:
        raise Unreadable(f"{file} lists no cards")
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
    for number, line in enumerate(map(_bare, above), 1):
        name = counted(line, collection)[1]
        if name != line or collection.find(name) or collection.find(name.partition("(")[0]):
            raise Unreadable(
                f"{printable(os.fspath(path))}, line {number}: {shown(line)} looks like a card, "
                "but is above the header; move it down, or delete the header"
            )


def _entry(row: Row, file: str, collection: Collection, doubt: str | None) -> Entry:
    copies, name = counted(row["name"], collection)
    if not name:
        row.refuse("name", "it is empty, but the row is not")
    if "quantity" in row:
        if name != row["name"]:
            row.refuse("name", "it holds a count, and so does the column of quantities")
        # Some leave it empty for a card that they lack, and some for a single copy.
        if not row["quantity"]:
            row.refuse("quantity", "it is empty, which could mean none or one; write 0 or 1")
        copies = _number(row, "quantity")
    elif name == row["name"] and not collection.find(name):
        refuse_a_count_in_the_name(row)
    facts, owned = _facts(row), collection.find(name)
    for needed in ("type", "points"):
        if needed not in facts and not collection.entries:
            lack = "it is empty" if needed in row else "there is no such column"
            row.refuse(needed, f"{lack}, and no collection gives the {needed} of {printable(name)}")
    try:
        card = agreeing(owned.card, facts) if owned else card_from(name, facts, collection)
    except Unreadable as error:
        row.refuse("name", error.message)
    return Entry(card, copies, f"{file}, row {row.number}", doubt)


def _facts(row: Row) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if row["type"]:
        facts["type"] = type_of(row["type"])
        if facts["type"] is None:
            row.refuse("type", unknown("type", row["type"], TYPES))
    if row["points"]:
        facts["points"] = _number(row, "points")
    if _ATTACK_DICE.fullmatch(row["torpedo"]):
        # The card's dice at each range, such as 2/1/0.
        facts["torpedo"] = bool(row["torpedo"].strip("0-/ "))
    elif row["torpedo"]:
        facts["torpedo"] = row["torpedo"].lower() == "torpedo" or row.yes_no("torpedo")
    if row["land-based"]:
        facts["land_based"] = row.yes_no("land-based")
    # A 0 fills the cell of a card to which the column does not apply.
    for name in ("squadrons", "rows"):
        if row[name].lower() not in ("", "-", "n/a", "none"):
            number = _number(row, name)
            if number or (name == "squadrons" and facts.get("type") == "carrier"):
                facts[name] = number
    return facts


def _number(row: Row, name: str) -> int:
    found = _WITH_UNIT[name].fullmatch(row[name]) if name in _WITH_UNIT else None
    if (number := int(found[1]) if found else row.whole(name)) > LARGEST:
        row.refuse(name, f"{number} is past the limit of {LARGEST}")
    return number


def _typed(text: str, file: str, collection: Collection) -> list[Entry]:
    entries: list[Entry] = []
    for number, typed in enumerate(text.split("\n"), 1):
        line, place = _bare(typed), f"{file}, line {number}"
        try:
            if total := _TOTAL.fullmatch(line):
                _check_total(int(total[1]), entries)
            elif line.strip("-=_ ") and not _is_heading(line, collection):
                entry = read_entry(line.rstrip(",;"), collection)
                entries.append(Entry(_as_owned(entry.card, collection), entry.copies, place))
        except Unreadable as error:
            advice = _advice(line, entries, collection)
            raise Unreadable(f"{place}: {error.message}{advice}") from None
    return entries


def _bare(typed: str) -> str:
    """A line without its comment and its bullet."""
    line = _COMMENT.sub(lambda found: found[1] or "", tidy(typed)).strip()
    return line[found.end() :] if (found := _BULLET.match(line)) else line


def _advice(line: str, above: list[Entry], collection: Collection) -> str:
    if "(" in line:
        return ""
    if "," in line and collection.find(counted(line.partition(",")[0], collection)[1]):
        return " (give each card a line of its own, as in 2x NAME)"
    is_card = above or counted(line, collection)[1] != line
    return "" if is_card else " (if this is a title, put # before it)"


def _is_heading(line: str, collection: Collection) -> bool:
    """Such as `Destroyers:`."""
    is_card = any(map(str.isdigit, line)) or collection.find(line)
    return line.endswith(":") and not is_card


def _as_owned(card: Card, collection: Collection) -> Card:
    """The collection's card, with any marks that the list has left out."""
    if (owned := collection.find(card.name)) is None:
        return card
    names = ("type", "points", "torpedo", "squadrons", "land_based", "rows")
    stated = {name: getattr(card, name) for name in names}
    return agreeing(
        owned.card, {n: v for n, v in stated.items() if v is not None and v is not False}
    )


def _check_total(stated: int, entries: list[Entry]) -> None:
    points = sum(entry.card.points * entry.copies for entry in entries)
    if stated not in (points, sum(entry.copies for entry in entries)):
        raise Unreadable(
            f"the total is {stated}, but the cards above add up to {points}; "
            "look for a lost card, or correct the total"
        )
