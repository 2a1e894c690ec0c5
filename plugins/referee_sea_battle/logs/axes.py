"""Decides whether a log counts from 0 or 1, and whether it gives the row or the column first."""

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell, Grid
from referee.rules import Fault
from referee_sea_battle.logs.log import LogFile, LogLine, Placement, Shot
from referee_sea_battle.logs.words import DASHED, Spot


@frozen
class Axes:
    grid: Grid
    origin: int
    row_first: bool

    @classmethod
    def of(cls, log: LogFile) -> "Axes":
        """By the flags, or else by what the log shows. Raises `Unreadable` to ask for a flag."""
        lines: dict[Spot, LogLine] = {}
        for entry in log.entries:
            for spot in _written(entry):
                lines.setdefault(spot, entry.line)
        _refuse_a_stray_dash(log, lines)
        origin, order = log.flags.origin, log.flags.order
        row_first = order == "yx" if order else _is_row_first(log, lines)
        origin = _origin_shown(log, lines, row_first) if origin is None else origin
        return cls(log.words.grid, origin, row_first)

    def cell(self, spot: Spot, line: LogLine) -> Cell:
        if spot.form == "number":
            return self.grid.numbered(self._counted(spot.parts[0], line))
        if spot.form == "drawn":
            return self.grid.cell(*map(int, spot.parts))
        return self.grid.cell(
            *(self._counted(p, line) for p in _column_first(spot, self.row_first))
        )

    def _counted(self, part: int | str, line: LogLine) -> int:
        if isinstance(part, int):
            return part - self.origin + 1
        try:
            return self.grid.cells[0].parse(f"{part}1").column
        except Unreadable:
            problem = "{letter:quoted} is no column's letter; for others, give --option columns=..."
            raise line.refusal(Fault("unknown-letter", problem, letter=part)) from None


def _refuse_a_stray_dash(log: LogFile, lines: dict[Spot, LogLine]) -> None:
    """`B-1` is B1, unless it is how a program shows that it has counted past the edge."""
    named = {line: spot for spot, line in lines.items() if spot.form == "name"}
    dashed = {line: DASHED.findall(log.text_of(line.number)) for line in named}
    for line, spot in () if all(dashed.values()) else named.items():
        if line.file == log.file and spot.parts[1] == 1 and "1" in dashed[line]:
            problem = "cannot tell whether this is row 1 or -1; write {cell}1, or else {cell},-1"
            raise line.refusal(Fault("stray-dash", problem, cell=spot.parts[0]))


def _written(entry: Shot | Placement) -> list[Spot]:
    return (
        [entry.spot] if isinstance(entry, Shot) else [s for s in entry.spots if s.form != "drawn"]
    )


def _column_first(spot: Spot, row_first: bool) -> tuple[int | str, ...]:
    return spot.parts[::-1] if row_first and spot.form != "xy" else spot.parts


def ends_shown(log: LogFile, row_first: bool = False) -> dict[int, list[LogLine]]:
    """The moves that speak for each origin: those with a 0, and those with the field's size."""
    width, height = log.words.grid.width, log.words.grid.height
    shown: dict[int, list[LogLine]] = {}
    for entry in log.entries:
        origins = set()
        for spot in _written(entry):
            sizes = (width * height,) if spot.form == "number" else (width, height)
            for part, size in zip(_column_first(spot, row_first), sizes, strict=True):
                if part in (0, size):
                    origins.add(int(part != 0))
        for origin in origins:
            shown.setdefault(origin, []).append(entry.line)
    return shown


def _origin_shown(log: LogFile, lines: dict[Spot, LogLine], row_first: bool) -> int:
    if all(0 not in spot.parts and str in map(type, spot.parts) for spot in lines):
        return 1
    shown = ends_shown(log, row_first)
    origin, evidence = min(shown.items(), default=(1, list(lines.values())[:1]))
    # One move may be the faulty one.
    if len(shown) == 1 and len(evidence) > 1:
        why = f"as {evidence[0]} and another move show"
        log.notes.append(f"counted from {origin}, {why}; --origin {1 - origin} says otherwise")
        return origin
    problem = "cannot tell whether the numbers start at 0 or 1; give --origin 0 or --origin 1"
    raise evidence[0].refusal(Fault("which-origin", problem))


def _is_row_first(log: LogFile, lines: dict[Spot, LogLine]) -> bool:
    named = [spot for spot in lines if spot.form == "name"]
    unclear = [spot for spot in lines if spot.form == "pair"]
    # Letters for rows only mirror a game, unless it is laid over a drawing.
    if unclear := unclear or (named if log.lettered == "neither" else []):
        problem = (
            "cannot tell whether {first} or {second} is the row; "
            "give --order xy if the column comes first, or --order yx if the row does"
        )
        first, second = unclear[0].parts
        raise lines[unclear[0]].refusal(Fault("which-order", problem, first=first, second=second))
    if named and log.lettered == "rows":
        log.notes.append("letters are read as rows, as in the grid; --order xy says otherwise")
    return log.lettered == "rows"
