"""Finds quantities that a spreadsheet holds anywhere but under a heading that is known."""

import re
from collections.abc import Sequence
from typing import NoReturn

from referee import Unreadable
from referee.rules import Fault
from referee.tables import Row
from referee.text import listing, shown

_SMALL = re.compile(r"[x×]? ?([0-9]{1,2})(?:[.,]0+)? ?[x×]?", re.IGNORECASE)
_IN_A_NAME = re.compile(
    r"^[0-9]{1,2} |[(\[][x×]? ?[0-9]{1,2} ?[x×]?[)\]]$| (?:[0-9]{1,2} ?[x×]|[x*] ?[0-9]{1,2})$",
    re.IGNORECASE,
)
_SAYS_QUANTITY = re.compile(r"\b(?:qty|quantit\w*|copies|owned|how many|anzahl)\b", re.IGNORECASE)
_SAYS_CHOSEN = re.compile(
    r"(?:(?:qty|quantity|#) )?(?:in (?:fleet|list|use)|taken?|used?|chosen|selected|fielded)\??",
    re.IGNORECASE,
)
_SAYS_OTHERWISE = re.compile(
    r"\b(?:id|set|year|speed|armou?r|hull|flagship|gunnery|range|asw|aa|price|total"
    r"|planes|rarity|anti ?air|anti ?sub\w*|attack)\b",
    re.IGNORECASE,
)


def refuse(row: Row, column: str, fault: Fault) -> NoReturn:
    """Refuse one cell, at its place and with the fault's own code."""
    try:
        row.refuse(column, str(fault))
    except Unreadable as error:
        message, place = error.message, {"row": row.number, "column": column} | error.facts
    place.pop("cause", None)
    raise Unreadable(Fault(fault.code, lambda **_: message, **(place | fault.facts)))


def doubt_about(rows: Sequence[Row], file: str) -> Fault | None:
    """A warning of columns that may hold the quantities. A likelier one is `Unreadable`."""
    if not rows:
        return None
    headings = dict.fromkeys(heading for row in rows for heading in row.others)
    if "quantity" in rows[0]:
        _refuse_points_of_all_copies(rows)
        if chosen := next(filter(_SAYS_CHOSEN.fullmatch, headings), None):
            problem = (
                "{file}: the column {column:quoted} is not read; "
                "if it has the copies to use, make it the only one headed 'Quantity'"
            )
            return Fault("column-not-read", problem, file=file, column=chosen)
        return None
    if "number" in rows[0]:
        _refuse_unclear_numbers(rows)
    suspects = []
    for heading in headings:
        if not _could_be_quantities([row.others.get(heading, "") for row in rows]):
            continue
        if _SAYS_QUANTITY.search(words := heading.replace("_", " ")):
            raise Unreadable(
                "{file}: the column {column:quoted} looks like quantities; "
                "head it 'Quantity' if so, and 'ID' if not",
                code="unclear-quantities",
                file=file,
                column=heading,
            )
        if not _SAYS_OTHERWISE.search(words):
            suspects.append(heading)
    return Fault("maybe-quantities", _one_copy, file=file, columns=suspects) if suspects else None


def _one_copy(file: str, columns: list[str]) -> str:
    return (
        f"{file}: each row is read as one copy; if the column {listing(map(shown, columns), 'or')} "
        "holds quantities, head it 'Quantity'"
    )


def refuse_a_count_in_the_name(row: Row) -> None:
    if _IN_A_NAME.search(row["name"]):
        problem = (
            "the number in {name:quoted} could be a count; "
            "write '2x NAME' if so, and add a column Quantity if not"
        )
        refuse(row, "name", Fault("unclear-count", problem, name=row["name"]))


def _could_be_quantities(cells: list[str]) -> bool:
    found = [_SMALL.fullmatch(cell) for cell in cells if cell not in ("", "-")]
    numbers = [int(each[1]) for each in found if each]
    # Ones alone would change nothing, and a stray "?" does not make a column into words.
    return 2 * len(numbers) > len(found) and set(numbers) != {1} and not _counts_up(cells)


def _counts_up(cells: list[str]) -> bool:
    """Whether they number the rows. As few as 1, 2, 3 may well be quantities."""
    return len(cells) not in (2, 3) and cells == [str(n) for n in range(1, len(cells) + 1)]


def _refuse_unclear_numbers(rows: Sequence[Row]) -> None:
    numbers = [row["number"] for row in rows]
    # Cards' own numbers all differ, but so may the quantities of a short list.
    if not _counts_up(numbers) and (len(set(numbers)) < len(rows) or len(rows) < 10):
        problem = "this could be a quantity; head it 'Quantity' if so, and 'ID' if not"
        refuse(rows[0], "number", Fault("unclear-quantities", problem))


def _refuse_points_of_all_copies(rows: Sequence[Row]) -> None:
    """As under Cost, Qty and Points, where the last is the first two multiplied."""
    several = [row for row in rows if _small(row["quantity"]) > 1]
    for heading in several[0].others if several and "points" in rows[0] else ():
        if heading.lower().startswith(("cost", "pt", "point", "value", "each")) and all(
            row["points"] == str(_small(row.others.get(heading, "")) * _small(row["quantity"]))
            for row in rows
            if _small(row["quantity"])
        ):
            problem = (
                "this is {each:quoted} times the quantity, not the points of one copy; "
                "head this column 'Total', and that one 'Points'"
            )
            refuse(several[0], "points", Fault("points-of-all-copies", problem, each=heading))


def _small(cell: str) -> int:
    return int(found[1]) if (found := _SMALL.fullmatch(cell)) else 0
