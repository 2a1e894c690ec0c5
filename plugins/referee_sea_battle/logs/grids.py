"""Finds the ships in a fleet that is drawn as a grid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from referee.fleet import Fleet
from referee.grid import Cell, Heading, heading_of
from referee.rules import Fault
from referee_sea_battle.logs.log import LogFile, LogLine, Placement
from referee_sea_battle.logs.words import Spot

_WATER = frozenset(["", *".~0-_·•□≈", "False"])
_WAYS = Heading.E, Heading.S
_MOST_STEPS = 20_000
_Ships = list[tuple[Cell, ...]]


def read_drawing(
    rows: Sequence[tuple[LogLine, list[str]]], seat: str | None, log: LogFile
) -> list[Placement]:
    """Each ship on the line of its first cell. What is no ship is left for a rule to refuse."""
    tally = Counter(mark for _, marks in rows for mark in marks)
    water = _WATER if _WATER & tally.keys() else {tally.most_common(1)[0][0]}
    marks = {
        Cell(column, row): mark
        for row, (_, drawn) in enumerate(rows, 1)
        for column, mark in enumerate(drawn, 1)
        if mark not in water
    }
    fleet, top = log.words.fleet, rows[0][0]
    if len(signs := sorted({mark for mark in marks.values() if not mark.isalnum()})) > 1:
        problem = (
            "cannot tell what the signs {signs:quoted} mean; "
            "draw the ships with one sign, or each with a letter of its own, and no shots"
        )
        raise top.refusal(Fault("signs-unclear", problem, signs=signs))
    if not marks:
        raise top.refusal(Fault("empty-grid", "this grid shows no ship; draw them, or delete it"))
    ships = _shapes(marks, Counter(ship.size for ship in fleet), top)
    names, log.lettered = _names(ships, marks, fleet), log.lettered or "neither"
    return [
        Placement(
            rows[min(cell.row for cell in ship) - 1][0],
            seat,
            name,
            tuple(Spot("drawn", tuple(cell)) for cell in ship),
            size=len(ship),
        )
        for ship, name in zip(ships, names, strict=True)
    ]


def _shapes(marks: dict[Cell, str], sizes: Counter[int], top: LogLine) -> _Ships:
    groups = _groups(marks)
    straight = all(len(group) == 1 or heading_of(group) for group in groups)
    if (straight and Counter(map(len, groups)) == sizes) or len(marks) != sum(sizes.elements()):
        return groups
    ways = list(islice(_Cutter(marks, top).cuts(frozenset(marks), sizes), 2))
    if len(ways) > 1:
        raise _unclear(top)
    return ways[0] if ways else groups


def _groups(marks: dict[Cell, str]) -> _Ships:
    """The cells of each letter if every ship has its own, or else those that join side to side."""
    by_mark: dict[str, list[Cell]] = {}
    for cell, mark in marks.items():
        by_mark.setdefault(mark, []).append(cell)
    groups: _Ships = []
    for cells in by_mark.values():
        in_line = len({cell.row for cell in cells}) == 1 or len({c.column for c in cells}) == 1
        is_one = len(by_mark) > 1 and (in_line or heading_of(cells))
        groups += [tuple(cells)] if is_one else _joined(cells)
    return sorted(groups, key=lambda group: (group[0].row, group[0].column))


def _joined(cells: list[Cell]) -> Iterator[tuple[Cell, ...]]:
    left = set(cells)
    for first in cells:
        if first in left:
            left.remove(first)
            group = [first]
            for cell in group:
                near = left.intersection(cell.step(way) for way in Heading if not way.diagonal)
                left -= near
                group += sorted(near)
            yield tuple(group)


class _Cutter:
    """Cuts ships that touch apart, in every way that gives the fleet."""

    def __init__(self, marks: dict[Cell, str], top: LogLine) -> None:
        self.marks, self.top, self.steps = marks, top, 0

    def cuts(self, left: frozenset[Cell], sizes: Counter[int]) -> Iterator[_Ships]:
        if not left:
            yield []
            return
        self.steps += 1 + len(left) // 20
        if self.steps > _MOST_STEPS:
            raise _unclear(self.top)
        first = min(left, key=lambda cell: (cell.row, cell.column))
        lines = (tuple(first.step(w, n) for n in range(size)) for size in sizes for w in _WAYS)
        for ship in dict.fromkeys(lines):
            if left.issuperset(ship) and len({self.marks[cell] for cell in ship}) == 1:
                for rest in self.cuts(left.difference(ship), sizes - Counter([len(ship)])):
                    yield [ship, *rest]


def _unclear(top: LogLine) -> Exception:
    problem = "ships touch in this grid, so it does not show where each lies; give each a letter"
    return top.refusal(Fault("ships-unclear", problem))


def _names(ships: _Ships, marks: dict[Cell, str], fleet: Fleet) -> list[str | None]:
    """The kind that each ship's letter stands for, where it is an initial."""
    if len(set(marks.values())) == 1 and len(fleet.kinds) > 1:
        return [None] * len(ships)
    names: list[str | None] = []
    for ship in ships:
        meant = [each for each in fleet if each.kind.startswith(marks[ship[0]].casefold())]
        kinds = {each.kind for each in meant if each.size == len(ship)}
        names.append(kinds.pop() if len(kinds) == 1 else None)
    return names
