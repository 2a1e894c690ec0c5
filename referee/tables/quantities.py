"""Asks about quantities that a list holds anywhere but under their heading."""

import re
from collections.abc import Collection, Sequence

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.rows import Row

_SMALL = re.compile(r"([0-9]{1,2})(?:[.,]0+)?|[x×] ?([0-9]{1,3})|([0-9]{1,3}) ?[x×]", re.I)
_SPELT = "two|three|four|five|six"
_TIMES = re.compile(rf"[x×] ?[0-9]{{1,3}}|[0-9]{{1,3}}(?: ?[x×]| copies| pcs| off)|{_SPELT}", re.I)
_IN_A_NAME = re.compile(
    rf"^(?:[-+]?[0-9]{{1,2}}(?:\.[0-9]+)?(?: ?[x×*])?|[x×] ?[0-9]+|{_SPELT}) "
    r"|^[(\[][x×]?[0-9]{1,2}[x×]?[)\]]|[(\[][x×]? ?[0-9]{1,2} ?[x×]?[)\]]$"
    r"| (?:[0-9]{1,2} ?[x×]|[x×*] ?[0-9]{1,2})$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[^\W\d_a-z]+(?![a-z])|#")
_SAYS_QUANTITY = re.compile(r"\b(?:qty|quantit\w*|copies|amount|count|how many|anzahl)\b")
_SAYS_CHOSEN = re.compile(
    r"(?:(?:qty|quantity|copies|amount|number|#) )?"
    r"(?:in (?:fleet|list|use|play|battle|game)|taken?|used?|chosen|selected|fielded|needed)"
)
_SAYS_NUMBERING = re.compile(r"(?:(?:card|ship|set) )?(?:no|nr|num|number|#)|[a-z]|")
_NEVER_QUANTITIES = frozenset(("id", "index", "line", "page", "price", "row", "year"))

_UNCLEAR = (
    "this looks like quantities; head the column 'Quantity' if so, "
    "and if not, head it 'ID' or add a column 'Quantity'"
)
_NOT_READ = (
    "this may say which copies to use; make it the only column headed 'Quantity' if so, "
    "and give it another heading if not"
)


def check_quantities(rows: Sequence[Row], name: str, *, known: Collection[str] = ()) -> None:
    """Raise `Unreadable` if a column that is not read may hold the quantities.

    `name` is their own column. A heading whose words are all `known`, such as `speed`, is of
    something else.
    """
    has_quantities = any(row[name] for row in rows)
    uncounted = [row for row in rows if not (has_quantities and name in row)]
    other_words = _NEVER_QUANTITIES.union(known)
    firsts = {heading: row for row in reversed(rows) for heading in reversed(list(row.others))}
    for heading, first in reversed(firsts.items()):
        words = [word.lower() for word in _WORD.findall(heading)]
        if _SAYS_CHOSEN.fullmatch(" ".join(words)):
            first.refuse(heading, Fault("column-not-read", _NOT_READ))
        cells = [row.others.get(heading, "") for row in uncounted]
        if not (words and other_words.issuperset(words)) and _may_count(" ".join(words), cells):
            row = next(row for row in uncounted if heading in row.others)
            row.refuse(heading, Fault("unclear-quantities", _UNCLEAR))


def _may_count(heading: str, cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell not in ("", "-")]
    # A formula without a value shows as "=".
    if "=" in filled or any(map(_TIMES.fullmatch, filled)):
        return True
    found = filter(None, map(_SMALL.fullmatch, filled))
    numbers = [int(each[1] or each[2] or each[3]) for each in found]
    if not filled or numbers == [1] * len(cells):
        return False
    if _SAYS_NUMBERING.fullmatch(heading) and _numbers_the_rows(numbers, len(cells)):
        return False
    # A stray "?" does not make a column into words.
    return 2 * len(numbers) >= len(filled) or _SAYS_QUANTITY.search(heading) is not None


def _numbers_the_rows(numbers: list[int], rows: int) -> bool:
    """As few as 1, 2, 3 may well be quantities, but not ten that all differ."""
    counts_up = numbers in (list(range(rows)), list(range(1, rows + 1)))
    return (rows >= 4 and counts_up) or (rows >= 10 and len(set(numbers)) == rows)


def check_name(name: str) -> None:
    """Raise `Unreadable` if a name may hold a count, as `Terrier (2)` and `two Terriers` do."""
    if _IN_A_NAME.search(name):
        problem = (
            "the number in {name:quoted} could be a count; if so, write '2 x NAME', and if not, "
            "quote the name or, in a table, give its quantity"
        )
        raise Unreadable(problem, code="unclear-count", name=name)
