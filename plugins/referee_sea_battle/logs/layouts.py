"""Reads fleets from text, where they are drawn as grids or listed a ship a line."""

import re
from collections.abc import Sequence

from referee.rules import Fault
from referee.text import shown
from referee_sea_battle.logs import words
from referee_sea_battle.logs.grids import read_drawing
from referee_sea_battle.logs.log import Line, Log, Placement, Spot
from referee_sea_battle.state import Settings

_BARS = re.compile(r"[|│║]")
_BORDER = re.compile(r"[-+=_ ─-╿|]*[+─-╿][-+=_ ─-╿|]*")
_WORD = re.compile(r"(?<![^\W_])-?\d{1,9}(?![^\W_])|[^\W_]+")
_HEADING = re.compile(
    r"\W*+(?:(?:fleet|board|ships) (?:of|for) )?(\w[\w -]{0,30}?)"
    r"(?:(?:['’]s)? (?:fleet|board|ships|grid)\W*+| ?:)|\W*+(player ?\w{1,20})\W*+",
    re.I,
)
_SPACED_CELL = re.compile(r"\b([A-Za-z])[ ,](\d{1,2})(?=[ ,]+[^\W\d_]+$)")
_FILLERS = frozenset(["at", "to", "from", "place", "placed", "ship", "size", "length", "aircraft"])
_AXES = {"x": "x", "col": "x", "column": "x", "y": "y", "row": "y"}
_LONGEST_LINE = 2000


class LayoutReader:
    def __init__(self, file: str, settings: Settings) -> None:
        self.file, self.settings, self.log = file, settings, Log()
        self.seat: str | None = None
        self.fleets = 0
        self.rows: list[tuple[Line, list[str]]] = []

    def read(self, lines: Sequence[str]) -> Log:
        for number, text in enumerate(lines, 1):
            line = Line(self.file, number)
            if len(text) > _LONGEST_LINE:
                self.log.passed_over += 1
            elif self._is_whole_fleet_above(text):
                self.fleets, self.seat = self.fleets + 1, None
            elif text and not _BORDER.fullmatch(text.replace("| ", "x")):
                self._read_line(line, text)
        self._end_grid()
        return self.log

    def _is_whole_fleet_above(self, text: str) -> bool:
        fleet = None if text else self.log.games.get(self.fleets)
        return fleet is not None and len(fleet.entries) >= len(self.settings.fleet)

    def _read_line(self, line: Line, text: str) -> None:
        if self._read_row(line, text):
            return
        if placement := self._listed(line, text):
            self.log.add(placement, self.fleets)
            return
        heading = _HEADING.fullmatch(text)
        if heading and not self.settings.fleet.named(seat := heading[1] or heading[2]):
            self._end_grid()
            self.fleets, self.seat = self.fleets + 1, seat
            return
        self.log.passed_over += 1
        names_a_ship = any(map(self.settings.fleet.named, _WORD.findall(text)))
        if words.cells_in(text) or (names_a_ship and re.search(r"\d", text)):
            self.log.warnings.append((line, f"this may be a ship, and is left out: {shown(text)}"))

    def _read_row(self, line: Line, text: str) -> bool:
        """Takes a row of a grid, or the labels of its columns."""
        width = self.settings.grid.width
        for marks in _splittings(text):
            labels = [mark for mark in marks if mark]
            if not self.rows and len(labels) == width > 2 and _are_labels(labels):
                self.log.lettered = "columns" if labels[0].isalpha() else self.log.lettered
                return True
            label = marks[0] if len(marks) in (width + 1, width + 2) else None
            if label is not None and len(marks) == width + 2 and marks[-1] != label:
                continue
            if label is not None and self._is_row_label(label):
                marks = marks[1 : width + 1]
            if len(marks) == width and _are_marks(marks):
                if label and label.isalpha():
                    self.log.lettered = "rows"
                self.rows.append((line, marks))
                if len(self.rows) == self.settings.grid.height:
                    self._end_grid()
                return True
        return False

    def _is_row_label(self, label: str) -> bool:
        row = len(self.rows)
        letter = self.settings.grid.cell(row + 1, 1).letter
        return label.upper() in (str(row), str(row + 1), f"{row + 1:02}", letter)

    def _end_grid(self) -> None:
        rows, self.rows, grid = self.rows, [], self.settings.grid
        if len(rows) == grid.height:
            for placement in read_drawing(rows, self.seat, self.settings, self.log):
                self.log.add(placement, self.fleets)
            self.fleets, self.seat = self.fleets + 1, None
            self.log.lettered = self.log.lettered or "neither"
        elif len(rows) > 2:
            problem = (
                "this grid has {got:count row} of {width} cells, not {height}; "
                "for another size, give --option width=N and --option height=N"
            )
            facts = {"got": len(rows), "width": grid.width, "height": grid.height}
            raise rows[0][0].refusal(Fault("grid-size", problem, **facts))
        else:
            self.log.passed_over += len(rows)

    def _listed(self, line: Line, text: str) -> Placement | None:
        """`Carrier A1 down`, `carrier,0,0,H`, `5 (2, 3) V` or `Destroyer: A1-A2`."""
        text = re.sub(r"^\d{1,3}[.)] |^[-*] ", "", text)
        if not words.cells_in(text) and len(re.findall(r"\d+", text)) == 1:
            text = _SPACED_CELL.sub(r"\1\2", text, count=1)
        spots = [s for cell in words.cells_in(text) if (s := words.spot(cell))]
        rest = _WORD.findall(words.CELL_IN_A_LIST.sub(" ", text).casefold())
        rest = [word for word in rest if word not in _FILLERS]
        numbers = {n: int(word) for n, word in enumerate(rest) if re.fullmatch(r"-?\d{1,9}", word)}
        axes = {_AXES[rest[n - 1]]: n for n in numbers if n and rest[n - 1] in _AXES}
        if len(axes) == 2:
            spots.append(Spot("xy", (numbers.pop(axes["x"]), numbers.pop(axes["y"]))))
        names = [word for word in rest if word.isalpha() and word not in _AXES]
        ways = [word for word in names if word in words.WAYS]
        way = words.WAYS[ways[-1]] if ways else None
        ship = " ".join(word for word in names if word not in ways[-1:]) or None
        left = list(numbers.values())
        known = self.settings.fleet.named(ship or "")
        if not spots and way and len(left) == 3:
            left = self._size_first(line, left, known[0].size if known else None)
        if not spots and len(left) in (2, 3):
            spots, left = [Spot("pair", tuple(left[-2:]))], left[:-2]
        is_whole = way or len(spots) > 1 or (known and known[0].size == 1) or left == [1]
        if not spots or not is_whole or len(left) > 1 or words.results_in(text):
            return None
        if left and not 0 < left[0] <= 100:
            return None
        if ship and not known and len(ship.split()) > 2:
            return None
        return Placement(line, self.seat, ship, tuple(spots), way, left[0] if left else None)

    def _size_first(self, line: Line, numbers: list[int], size: int | None) -> list[int]:
        sizes = {size} if size else {ship.size for ship in self.settings.fleet}
        ways = {(numbers[0], *numbers[1:]), (numbers[2], *numbers[:2])}
        fitting = [way for way in ways if way[0] in sizes]
        if len(fitting) != 1:
            problem = (
                "cannot tell which of {numbers} is the length; "
                "read the file with --placement, or head its columns"
            )
            raise line.refusal(Fault("which-length", problem, numbers=numbers))
        return list(fitting[0])


def _splittings(text: str) -> list[list[str]]:
    """The ways in which a line may be cut into the marks of cells."""
    bare = re.sub(r"[\[\]{}'\"]", " ", text).strip()
    label, _, rest = _BARS.sub(" ", bare).strip().partition(" ")
    cut = [[mark.strip() for mark in re.split(r"[,;|│║]", each)] for each in (bare, bare[:-1])]
    return [
        re.sub(r"[|│║,;:]", " ", bare).split(),
        *cut,
        cut[1][1:],
        list(bare.strip("|│║, ")),
        [label.rstrip(":"), *rest.strip()],
    ]


def _are_labels(marks: list[str]) -> bool:
    runs = [[str(n + first) for n in range(len(marks))] for first in (0, 1)]
    return marks in runs or (
        marks[0] in ("A", "a", "А", "а") and marks == sorted(set(marks)) and marks[-1].isalpha()
    )


def _are_marks(marks: list[str]) -> bool:
    """A row has water or repeats itself, as a short line of words does not."""
    if any(len(mark) > 2 or mark == " " for mark in marks) or set(marks) & {"=", ","}:
        return False
    return max(map(marks.count, marks)) * 3 >= len(marks) or bool(set(marks) & set(".~0"))
