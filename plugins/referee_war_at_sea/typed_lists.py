"""Reads a list as players type and post it: a title, bullets, headings, counts and points."""

import re
from itertools import islice

from referee import Unreadable
from referee.rules import Fault
from referee.text import QUOTED, tidy
from referee_war_at_sea.cards import LONGEST_CARD
from referee_war_at_sea.collection import MOST_ENTRIES, Collection, Entry, refuse_too_many
from referee_war_at_sea.entries import agreeing, counted, read_entry, refuse_a_long_card, stated_by
from referee_war_at_sea.titles import is_heading, is_plain_heading, is_title

MOST_FAULTS = 100
_MOST_TITLES = 3
_MOST_LINES = 4 * MOST_ENTRIES

_COMMENT = re.compile(rf"({QUOTED.pattern})|(?:^| )#(?![0-9]).*")
_MARKUP = re.compile(
    rf"({QUOTED.pattern})|\*\*|\[/?(?:[biu]|list|size|color|quote)(?:=[^\[\]]{{0,30}})?\]", re.I
)
_BULLET = re.compile(r"[-*+>] |[•·◦▪‣●] ?|\[\*\] ?|[-*](?=[^\W\d])|[0-9]{1,3}[.)] ")
_UNIT = r" ?(?:points?|pts?\.?)"
_TOTAL = re.compile(
    rf"total(?: points| cost)?[ :=-]*([0-9]{{1,9}})(?: ?/ ?[0-9]{{1,9}})?(?:{_UNIT})?", re.I
)
_PRICE = re.compile(
    rf"(?: ?[(\[]([0-9]{{1,6}})(?:{_UNIT})?(?: each)?[)\]]"
    rf"|(?: -| ?[:=@]) ?([0-9]{{1,6}})(?:{_UNIT})?(?: each)?|,? ([0-9]{{1,6}}){_UNIT}(?: each)?)$",
    re.IGNORECASE,
)


def read_typed(text: str, file: str, collection: Collection) -> list[Entry]:
    """The entries of a typed list. One `Unreadable` tells of every line that is not one."""
    entries: list[Entry] = []
    faults: list[Fault] = []
    titles: list[Fault] = []
    lines = _filled_lines(text, file)
    for index, (number, typed) in enumerate(lines):
        line, place = bare(typed), f"{file}, line {number}"
        try:
            refuse_a_long_card(line)
            if total := _TOTAL.fullmatch(line):
                if not faults:
                    _check_total(int(total[1]), entries)
            elif is_heading(line, collection, not entries):
                if not entries and not is_plain_heading(line, collection):
                    titles.append(_at(_title(line), file, number))
            elif line.strip("-=_*~ "):
                entry = _entry(line.rstrip(",;"), collection)
                remarks = (*titles, *(_at(remark, file, number) for remark in entry.remarks))
                entries.append(Entry(entry.card, entry.copies, place, remarks=remarks))
                titles = []
        except Unreadable as error:
            at_top = not (entries or faults) and len(titles) < _MOST_TITLES
            if at_top and index + 1 < len(lines) and _may_be_a_title(error, typed, collection):
                titles.append(_at(_title(line), file, number))
            else:
                fault = error.fault.within("{}" + _advice(line, at_top, collection))
                faults.append(_at(fault, file, number))
        if len(faults) == MOST_FAULTS:
            stop = Fault("too-many-faults", "reading stops after {most} faults", most=MOST_FAULTS)
            faults.append(_at(stop, file, number))
            break
        refuse_too_many(len(entries))
    if faults:
        raise Unreadable(all_of(faults))
    return entries


def all_of(faults: list[Fault]) -> Fault:
    """One fault that tells of several, a line each."""
    if not faults[1:]:
        return faults[0]
    each: list[object] = []
    for fault in faults:
        own = {"code": fault.code, "message": str(fault), "facts": fault.facts}
        each += fault.facts["faults"] if fault.code == "several-faults" else [own]
    return Fault("several-faults", _one_after_another, faults=each)


def _one_after_another(faults: list[dict[str, str]]) -> str:
    return "\n".join(fault["message"] for fault in faults)


def _at(fault: Fault, file: str, line: int) -> Fault:
    return fault.within("{file}, line {line}: {}", file=file, line=line)


def _filled_lines(text: str, file: str) -> list[tuple[int, str]]:
    lines, number, start = [], 1, 0
    for found in islice(re.finditer(r"\S.*", text), _MOST_LINES + 1):
        number, start = number + text.count("\n", start, found.start()), found.start()
        lines.append((number, found[0]))
    if len(lines) > _MOST_LINES:
        problem = "{file} is past the limit of {most} lines"
        raise Unreadable(problem, code="too-many-lines", file=file, most=_MOST_LINES)
    return lines


def bare(typed: str) -> str:
    """A line without its comment, its markup and its bullet."""
    line = _COMMENT.sub(lambda found: found[1] or "", tidy(typed)[: LONGEST_CARD + 20])
    if len(line) > LONGEST_CARD:
        return line
    line = _MARKUP.sub(lambda found: found[1] or "", line).strip()
    return line[found.end() :] if (found := _BULLET.match(line)) else line


def _entry(line: str, collection: Collection) -> Entry:
    price = _PRICE.search(line, max(1, len(line) - 30))
    if price is None or collection.knows(counted(line, collection)[1]) or not collection.entries:
        entry = read_entry(line, collection)
    else:
        entry = read_entry(line[: price.start()], collection)
        # Players note the points of one copy, or of them all.
        points = int(price[1] or price[2] or price[3])
        if points != entry.card.points * entry.copies:
            agreeing(entry.card, {"points": points})
    owned = collection.find(entry.card.name)
    card = agreeing(owned.card, stated_by(entry.card)) if owned else entry.card
    return Entry(card, entry.copies, remarks=entry.remarks)


def _title(line: str) -> Fault:
    return Fault("title", "{title:quoted} is passed over as a title", title=line)


def _may_be_a_title(error: Unreadable, typed: str, collection: Collection) -> bool:
    if error.code in ("ambiguous-card", "contradicts-collection", "card-too-long"):
        return False
    line = bare(typed)
    is_item = _BULLET.match(tidy(typed)) or counted(line, collection)[1] != line
    return not is_item and is_title(line, collection)


def _advice(line: str, at_top: bool, collection: Collection) -> str:
    if "(" in line:
        return ""
    if "," in line and collection.knows(counted(line.partition(",")[0], collection)[1]):
        return " (give each card a line of its own, as in 2x NAME)"
    name, _, last = line.rpartition(" ")
    if last.isdigit() and collection.knows(name):
        return " (if the number is a count, put x before it)"
    is_card = not at_top or counted(line, collection)[1] != line
    return "" if is_card else " (if this is a title, put # before it)"


def _check_total(stated: int, entries: list[Entry]) -> None:
    points = sum(entry.card.points * entry.copies for entry in entries)
    if stated not in (points, sum(entry.copies for entry in entries)):
        raise Unreadable(
            "the total is {stated}, but the cards above add up to {points}; "
            "look for a lost card, or correct the total",
            code="wrong-total",
            stated=stated,
            points=points,
        )
