"""Reads a list as players type and post it: a title, bullets, headings, counts and points."""

import re
from itertools import islice, pairwise

from referee import Unreadable
from referee.rules import Fault
from referee.tables import check_name
from referee.text import QUOTED, tidy
from referee_war_at_sea.cards import LONGEST_CARD
from referee_war_at_sea.collection import MOST_ENTRIES, Collection, Entry, refuse_too_many
from referee_war_at_sea.entries import agreeing, counted, read_entry, refuse_a_long_card, stated_by
from referee_war_at_sea.titles import is_heading, is_title
from referee_war_at_sea.unit_types import type_of

MOST_FAULTS = 100
_MOST_TITLES = 3
_MOST_FACTS = 20
_MOST_LINES = 4 * MOST_ENTRIES

_COMMENT = re.compile(rf"({QUOTED.pattern})|(?:^| )#(?![0-9]).*")
_MARKUP = re.compile(
    rf"({QUOTED.pattern})|\*\*|\[/?(?:[biu]|list|size|color|quote)(?:=[^\[\]]{{0,30}})?\]", re.I
)
_BULLET = re.compile(r"[-*+>] |[•·◦▪‣●] ?|\[\*\] ?|[-*](?=[^\W\d])|([0-9]{1,3})[.)] ")
_JOINED = re.compile(r"[,;]| (?:[+&/]|and|[0-9]+ ?[x×]) ")
_NO_WORDS = re.compile(r"[-=_*~,; ]*|```\w*")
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
    lines, position = _filled_lines(text, file), 0
    for (number, typed, line), (_, _, following) in pairwise([*lines, (0, "", "")]):
        is_first = not (entries or faults)
        try:
            refuse_a_long_card(line)
            position = _position(typed, position)
            if total := _TOTAL.fullmatch(line):
                if not faults:
                    _check_total(int(total[1]), entries)
            elif is_heading(line, collection):
                _check_heading(line, following, collection)
            else:
                entry = _entry(line.rstrip(",;"), collection)
                notes = (*titles, *(_at(note, file, number) for note in entry.notes))
                entries.append(Entry(entry.card, entry.copies, f"{file}, line {number}", notes))
                titles = []
        except Unreadable as error:
            at_top = is_first and len(titles) < _MOST_TITLES
            if at_top and following and _may_be_a_title(error, typed, collection):
                titles.append(_at(_title(line), file, number))
            else:
                fault = error.fault.within("{}" + _advice(error, line, at_top, collection))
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


def _filled_lines(text: str, file: str) -> list[tuple[int, str, str]]:
    """Each line that has words: its number, its text as typed, and its bare text."""
    lines, number, start = [], 1, 0
    for found in islice(re.finditer(r"\S.*", text), _MOST_LINES + 1):
        number, start = number + text.count("\n", start, found.start()), found.start()
        lines.append((number, found[0], _bare(found[0])))
    if len(lines) > _MOST_LINES:
        problem = "{file} is past the limit of {most} lines"
        raise Unreadable(problem, code="too-many-lines", file=file, most=_MOST_LINES)
    return [(number, typed, bare) for number, typed, bare in lines if not _NO_WORDS.fullmatch(bare)]


def _position(typed: str, before: int) -> int:
    """A line's place in a numbered list. A number out of turn is a count, or shows a lost card."""
    found = _BULLET.match(tidy(typed[:20]) + " ")
    if not found or not found[1]:
        return before
    if int(found[1]) not in (1, before + 1):
        problem = (
            "the number {got} is out of turn; if it is a count, write '{got} x NAME', "
            "and if not, look for a lost card"
        )
        raise Unreadable(problem, code="out-of-turn", got=int(found[1]))
    return int(found[1])


def _check_heading(line: str, following: str, collection: Collection) -> None:
    """Cards follow a heading. That of a type cannot have other headings under it."""
    is_wide = not type_of(line, collection.types)
    ends = not following or _TOTAL.fullmatch(following)
    if ends or (is_heading(following, collection) and not is_wide):
        problem = "{heading:quoted} heads nothing; look for a lost card, or delete it"
        raise Unreadable(problem, code="empty-heading", heading=line)


def could_be_a_card(text: str, collection: Collection) -> bool:
    """Whether a line or a cell has a count, or a type beside a name, or is like an owned name."""
    line = _bare(text)
    name = counted(line, collection)[1]
    stem, *facts = (part.strip() for part in re.split(r"[,;|()\[\]]| - ", name)[:_MOST_FACTS])
    has_type = any(type_of(fact, collection.types) for fact in facts)
    is_owned = collection.find(stem) or collection.names.nearest(name, 0.8)
    return bool(name != line or has_type or (is_owned and not is_heading(f"{line}:", collection)))


def _bare(typed: str) -> str:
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
    owned = collection.find(name := entry.card.name)
    if not owned and not QUOTED.match(counted(line, collection)[1]):
        check_name(name)
        if _JOINED.search(name):
            problem = "{name:quoted} could be several cards; give each a line, or quote the name"
            raise Unreadable(problem, code="several-cards", name=name)
    card = agreeing(owned.card, stated_by(entry.card)) if owned else entry.card
    return Entry(card, entry.copies, notes=entry.notes)


def _title(line: str) -> Fault:
    return Fault("title", "{title:quoted} is passed over as a title", title=line)


def _may_be_a_title(error: Unreadable, typed: str, collection: Collection) -> bool:
    if error.code in ("ambiguous-card", "contradicts-collection", "card-too-long", "empty-heading"):
        return False
    line = _bare(typed)
    is_item = _BULLET.match(tidy(typed)) or counted(line, collection)[1] != line
    return not is_item and is_title(line, collection)


def _advice(error: Unreadable, line: str, at_top: bool, collection: Collection) -> str:
    if "(" in line or error.code in ("empty-heading", "out-of-turn"):
        return ""
    if line.endswith(":"):
        return " (if this is a heading, put # before it)"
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
