"""A user's chart and forces, from CSV or .xlsx to the text that an option holds."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TypeVar

from attrs import evolve

from referee import Unreadable
from referee.fleet import read_copies
from referee.rules import Fault
from referee.tables import (
    Column,
    NoHeader,
    Row,
    check_name,
    check_quantities,
    option_text,
    read_table,
)
from referee.text import QUOTED, fold, printable, split, tidy
from referee_battle_board.chart import BOXES, Entry, Results, own_chart, read_band, read_line
from referee_battle_board.classes import Added, ShipClass, read_kind
from referee_battle_board.ships import (
    MOST_ATTACK,
    MOST_DEFENCE,
    Roster,
    Ship,
    read_ship,
    write_ships,
)

T = TypeVar("T")

SIDES = ("allied", "central")
_SIDE_NAMES = {"allies": "allied", "alliedpowers": "allied", "centralpowers": "central"}
_SIDE_NAMES |= {side: side for side in SIDES}
_MARKS = {"damaged": "damaged", "facedown": "face down", "flipped": "face down"}
_MARKS |= dict.fromkeys(("", "ok", "undamaged", "faceup"), "")
# The words of the other figures that are printed on a counter.
_ON_A_COUNTER = ("bombardment", "build", "cost", "move", "movement", "range", "speed", "turns")
_A_MARK = re.compile(r"(?<!not )\b(?:damaged|face.?down|flipped|sunk)\b", re.IGNORECASE)
_MUSTER = re.compile(r"(?:(\w[\w ]*): ?)?muster ", re.IGNORECASE)


def _cell(row: Row, name: str, read: Callable[[str], T]) -> T:
    text = row[name]
    try:
        return read(text)
    except Unreadable as error:
        row.refuse(name, error.fault)


def _name_of(path: str | os.PathLike[str]) -> str:
    return printable(os.fspath(path))


def read_chart(path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
    """The value for the option `chart`, from a CSV or .xlsx file.

    Its columns are line, factors, ships, sunk, damaged and abort. A gap, an overlap or a bad cell
    raises `Unreadable`, with its place. `encoding` is as for `referee.tables.read_table`.
    """
    columns = (
        Column("line", ("chart line", "type", "combat type")),
        Column("factors", ("attack factors", "attack", "factor")),
        Column("ships", ("targets", "target ships", "enemy ships")),
        Column("sunk", ("sink", "sinkings", "destroyed")),
        Column("damaged", ("damage",)),
        Column("abort", ("aborts", "aborted")),
    )
    entries = []
    for row in read_table(path, columns, encoding=encoding):
        bands = _cell(row, "factors", read_band), _cell(row, "ships", read_band)
        results = Results(*(0 if row[box] == "-" else row.whole(box) for box in BOXES))
        entries.append((row.number, Entry(_cell(row, "line", read_line), *bands, results)))
    try:
        return str(own_chart(entries, "row"))
    except Unreadable as error:
        raise Unreadable(error.fault.within("{file}, {}", file=_name_of(path))) from None


def read_forces(
    path: str | os.PathLike[str],
    side: str | None = None,
    *,
    encoding: str | None = None,
    classes: Added | None = (),
) -> str:
    """The value for an option such as `allied forces`, from CSV, .xlsx or typed lines.

    The columns are name, class, attack and defence, and any of quantity, damaged, face down, status
    and side. If the file holds both sides, `side` says which is wanted: `allied` or `central`.
    `encoding` is as for `referee.tables.read_table`. `classes` are those that house rules add.
    Without them, the match reads each class by its own house rules, and with None it is also left
    to refuse an unknown one.
    """
    wanted = None if side is None else _read_side(side)
    return option_text(path, partial(_forces_in, wanted, encoding), ShipClass, classes)


def _forces_in(
    wanted: str | None, encoding: str | None, path: os.PathLike[str], classes: Added
) -> str:
    try:
        ships = _from_table(path, wanted, encoding, classes)
    except NoHeader as error:
        if error.text is None or Path(path).suffix.lower() == ".csv" or "(" not in error.text:
            raise
        ships = _from_lines(error.text, _name_of(path), wanted, classes)
    if not ships:
        problem = "{file} lists no ship" + (" for {side}" if wanted else "")
        raise Unreadable(problem, code="empty-list", file=_name_of(path), side=wanted)
    return write_ships(ships.values())


def _read_side(text: str) -> str:
    if fold(text) not in _SIDE_NAMES:
        raise Unreadable(Fault.unknown("side", text, SIDES))
    return _SIDE_NAMES[fold(text)]


def _read_status(text: str) -> set[str]:
    for word in (words := split(text)):
        if fold(word) not in _MARKS:
            raise Unreadable(Fault.unknown("status", word, ("ok", "damaged", "face down")))
    return {_MARKS[fold(word)] for word in words}


def _from_table(
    path: str | os.PathLike[str], side: str | None, encoding: str | None, added: Added
) -> dict[str, Ship]:
    columns = (
        Column("name", ("ship", "ship name", "unit")),
        Column("class", ("type", "kind", "ship class", "ship type")),
        Column("attack", ("att", "atk", "attack factor")),
        Column("defence", ("defense", "def", "defence factor", "defense factor")),
        Column("quantity", ("qty", "copies", "count", "amount", "how many"), required=False),
        Column("damaged", ("damage",), required=False),
        Column("face down", ("flipped",), required=False),
        Column("status", ("state", "condition"), required=False),
        Column("side", required=False),
    )
    rows = read_table(path, columns, encoding=encoding, is_item=partial(_has_a_class, added))
    check_quantities(rows, "quantity", known=_ON_A_COUNTER)
    if any(row["side"] for row in rows):
        sides = [_cell(row, "side", _read_side) for row in rows]
        _refuse_both(sides, side, _name_of(path))
        rows = tuple(row for row, own in zip(rows, sides, strict=True) if side in (None, own))
    roster = Roster()
    for row in rows:
        ship, copies = _ship_in(row, added), row.whole("quantity", 1)
        try:
            if not row["quantity"]:
                in_name, name = read_copies(ship.name)
                check_name(name)
                ship, copies = evolve(ship, name=name), 1 if in_name is None else in_name
            # A quantity of 0 is how a list of all one's counters leaves one at home.
            if copies:
                roster.add(ship, copies)
        except Unreadable as error:
            row.refuse("name", error.fault)
    return roster.ships


def _has_a_class(added: Added, row: str) -> bool:
    """Whether a class follows other words, as it does in no title."""
    for cell in re.split("[,;(]", row)[1:]:
        with suppress(Unreadable):
            return bool(read_kind(cell.strip(" )"), added))
    return False


def _refuse_both(sides: list[str], wanted: str | None, file: str) -> None:
    if wanted is None and len(set(sides)) > 1:
        problem = "{file} holds both sides; say which one is wanted"
        raise Unreadable(problem, code="both-sides", file=file)


def _ship_in(row: Row, added: Added) -> Ship:
    for heading, text in (("name", row["name"]), *row.others.items()):
        is_ticked = fold(text) in ("yes", "y", "x", "true", "1")
        is_a_mark = _A_MARK.search(heading if is_ticked else text)
        meant = "side" if fold(text) in _SIDE_NAMES else is_a_mark and "status"
        if meant and meant not in row:
            problem = (
                "{got:quoted} is not read here; say it in a column {name:quoted}, or delete it"
            )
            row.refuse(heading, Fault("column-not-read", problem, got=text, name=meant))
    for name, most in (("attack", MOST_ATTACK), ("defence", MOST_DEFENCE)):
        if row.whole(name) > most:
            problem = "the factor is 0 to {most}, not {got:quoted}"
            row.refuse(name, Fault("factor-past-limit", problem, most=most, got=row[name]))
    marks = _cell(row, "status", _read_status)
    return Ship(
        row["name"],
        _cell(row, "class", lambda text: read_kind(text, added)),
        row.whole("attack"),
        row.whole("defence"),
        row.yes_no("damaged") or "damaged" in marks,
        row.yes_no("face down") or "face down" in marks,
    )


def _from_lines(text: str, file: str, side: str | None, added: Added) -> dict[str, Ship]:
    roster, sides, lines = Roster(), [], text.split("\n")
    for number, typed in compress(enumerate(lines, 1), map(str.strip, lines)):
        line = tidy(typed)
        try:
            for entry in () if line.startswith("#") else split(line):
                if (order := _MUSTER.match(entry)) and order[1]:
                    sides.append(_read_side(order[1]))
                entry = entry[order.end() :] if order else entry
                ship, copies = read_ship(entry, added)
                if not QUOTED.search(entry):
                    check_name(ship.name)
                if not sides or side in (None, sides[-1]):
                    roster.add(ship, copies)
        except Unreadable as error:
            fault = error.fault.within("{file}, line {line}: {}", file=file, line=number)
            raise Unreadable(fault) from None
    _refuse_both(sides, side, file)
    return roster.ships
