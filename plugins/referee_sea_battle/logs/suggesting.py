"""Asks about the pieces that are in doubt, with flags to paste."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import define

from referee import Unreadable
from referee.rules import Fault
from referee.text import nearest, shown
from referee_sea_battle.logs.axes import ends_shown
from referee_sea_battle.logs.doubts import NAMES_A_PLAYER
from referee_sea_battle.logs.lines import by_lines
from referee_sea_battle.logs.log import Doubt, LogFile, LogLine, Patterns
from referee_sea_battle.logs.patterns import DENIAL, Pattern
from referee_sea_battle.logs.shapes import Shaper, flag, literal, names_in
from referee_sea_battle.logs.words import A_CELL, WAYS

_MOST_SHAPES = 12
_SAMPLE = 200
_PLACE = re.compile(r"\{(?:cells?|x|y)\}")
_ODD_WORD = re.compile(r"\{(?:cell|x|y)\}[^{]*?(\w+)\W*$")


class InDoubt(Unreadable):
    """Its message has a line for each shape, and may end with the `flags` of its facts."""


@define
class _Group:
    """Doubts of one shape, and the `flag` that may read them, or else the `cure` for them."""

    pattern: Pattern
    doubts: list[Doubt]
    flag: str | None = None
    cure: str = "correct it, or describe it with --pattern or --placement"


def question(log: LogFile) -> InDoubt:
    """Patterns are suggested only for a log of lines, on which they can be tried."""
    doubts = log.doubts
    groups, flags = _suggestion(log, log.patterns) if log.patterns else (_groups(log, ()), [])
    for group in () if log.patterns else groups:
        group.cure = "correct it, or give it a key that is known, such as 'cell' or 'answer'"
    lines = [_about(log, group, is_read=bool(flags and group.flag)) for group in groups]
    if rest := len(doubts) - sum(len(group.doubts) for group in groups):
        lines.append(f"and {rest} more")
    if flags:
        where = "where {x} is the column and {y} the row, " if "{x}" in "".join(flags) else ""
        lines.append(f"{where}{'add' if any(log.entries) else 'try'} {' '.join(flags)}")
    facts = {"file": log.file, "row": doubts[0].numbers[0], "flags": flags}
    return InDoubt(Fault("in-doubt", lambda **_: "\n".join(lines), **facts))


def _about(log: LogFile, group: _Group, is_read: bool) -> str:
    numbers, piece, why = group.doubts[0]
    others = sum(len(doubt.numbers) for doubt in group.doubts) - 1
    said = f"{LogLine(log.file, numbers[0])}: nothing reads {shown(piece.text)}, which {why}"
    said += f" ({others} more like it)" * bool(others) + f"; {group.cure}" * (not is_read)
    if is_read and not any(log.entries):
        return said
    # The shape will not do if it also takes lines that are read.
    used = [*islice((e.line.number for e in log.entries), _SAMPLE), *islice(log.meanings, _SAMPLE)]
    takes_more = not piece.key and any(group.pattern.fits(log.text_of(n)) for n in used)
    skip = literal(piece.text) if takes_more else group.pattern.text
    return f"{said}; if it does not matter, add {flag('skip', skip)}"


def _groups(log: LogFile, seats: Sequence[str]) -> list[_Group]:
    shaper = Shaper(log.words, seats)
    groups: list[_Group] = []
    for doubt in log.doubts:
        text, key, _ = doubt.piece
        # A shape without a cell, such as "{seat}:", fits moves too.
        alike = (g for g in groups if key or g.pattern.has_place == (doubt.why == "has a cell"))
        if group := next((each for each in alike if each.pattern.fits(text)), None):
            group.doubts.append(doubt)
        elif len(groups) < _MOST_SHAPES:
            pattern = Pattern(literal(key) + ": {}" if key else shaper.shape(text), log.words)
            if not pattern.fits(text):
                pattern = Pattern(literal(text), log.words)
            groups.append(_Group(pattern, [doubt]))
    return groups


def _suggestion(log: LogFile, given: Patterns) -> tuple[list[_Group], list[str]]:
    """The groups under the first names with which their shapes read the file, and those flags."""
    known = list(log.games[0].seats.values())
    for seats in _possible_seats(log, known):
        groups = _with_flags(_groups(log, seats), given)
        if flags := _tried(log, groups, seats, given):
            return groups, flags
    return _with_flags(_groups(log, known), given), []


def _possible_seats(log: LogFile, known: list[str]) -> Iterator[Sequence[str]]:
    if known:
        yield known
    if len(known) < 2:
        moves = [d.piece.text[:_SAMPLE] for d in log.doubts[:_SAMPLE] if d.why == "has a cell"]
        yield from names_in(moves, log.words)
        # "You shoot at B7" and "The enemy attacks C3" differ in more than a name.
        starts = {
            word
            for text in moves
            for word in re.findall(r"[^\W\d_]{2,}", A_CELL.split(text)[0])[:1]
        }
        if len(starts) == 2 and not any(map(log.words.a_ship.match, starts)):
            yield sorted(starts)
        others = (piece.text[:_SAMPLE] for piece in islice(log.games[0].unread, _SAMPLE))
        yield from names_in([text for text in others if not A_CELL.search(text)], log.words)
        yield ()


def _with_flags(groups: list[_Group], given: Patterns) -> list[_Group]:
    """A shot that lacks the seat or the answer that others have is a prompt, or is damaged."""
    shapes = [*given.shots, *(group.pattern.text for group in groups)]
    answered = [shape for shape in shapes if _PLACE.search(shape) and "{answer" in shape]
    for group in groups:
        fields, shape = group.pattern.fields, group.pattern.text
        odd = _ODD_WORD.search(shape)
        if DENIAL.search(shape.partition("{answer}")[0]):
            continue
        if group.doubts[0].why == NAMES_A_PLAYER and "seat" in fields:
            claim = flag("pattern", shape.replace("{seat}", "{winner}"))
            group.cure = f"if it says who won, add {claim}"
        elif not group.pattern.has_place:
            is_a_count = "{}" in shape.partition("{answer}")[2]
            group.flag = "pattern" if fields & {"answer", "winner"} and not is_a_count else None
        elif "ship" in fields and "answer" not in fields:
            if odd and "direction" not in fields and shape.count("{cell}") < 2:
                way = nearest(odd[1], [word for word in WAYS if len(word) > 3]) or "down"
                group.cure = _to_explain(odd[1], way, "placement", f"{shape} {{direction={way}}}")
            else:
                group.flag = "placement"
        elif shape.endswith("{answer}*"):
            group.cure = _to_explain("*", "sunk", "pattern", shape + " {answer=sunk}")
        elif answered and "answer" not in fields:
            if odd:
                answer = nearest(odd[1], ("miss", "sunk")) or "hit"
                group.cure = _to_explain(odd[1], answer, "pattern", f"{shape} {{answer={answer}}}")
        elif "seat" in fields or not any("{seat" in each for each in answered):
            group.flag = "pattern"
    return groups


def _to_explain(word: str, meaning: str, name: str, pattern: str) -> str:
    return f"if {shown(word)} means {meaning}, add {flag(name, pattern)}"


def _tried(log: LogFile, groups: list[_Group], seats: Sequence[str], given: Patterns) -> list[str]:
    """Flags that read the groups that have one, and keep the seats apart. Or else none."""
    shots = [group.pattern.text for group in groups if group.flag == "pattern"]
    ships = [group.pattern.text for group in groups if group.flag == "placement"]
    if not seats and len({_PLACE.split(shape)[0] for shape in shots if _PLACE.search(shape)}) > 1:
        return []
    moves = [shape for shape in shots + ships if _PLACE.search(shape)]
    if seats and (any("{seat}" not in shape for shape in moves) or not shots + ships):
        shaper = Shaper(log.words, seats)
        shapes = (shaper.shape(piece.text) for piece in islice(log.games[0].unread, _SAMPLE))
        shots[:0] = [s for s in shapes if re.findall(r"\{\w+\}", s) == ["{seat}"]][:1]
    try:
        more = Patterns([*given.shots, *shots], [*given.placements, *ships], given.new_game)
        read = by_lines(log, more)
        read.refuse_gaps()
    except Unreadable:
        return []
    if seats and (len(read.games[0].seats) < len(seats) or not all(e.seat for e in read.entries)):
        return []
    unread = {doubt.piece for doubt in read.doubts}
    if failed := [g for g in groups if g.flag and any(d.piece in unread for d in g.doubts)]:
        for group in failed:
            group.flag = None
        return _tried(log, groups, seats, given)
    flags = [flag("pattern", shape) for shape in shots] + [flag("placement", s) for s in ships]
    origins = ends_shown(read) if "{x}" in "".join(moves) and not any(log.entries) else {}
    return flags + [f"--origin {origin}" for origin in origins if len(origins) == 1]
