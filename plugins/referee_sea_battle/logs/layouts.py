"""Reads fleets from text, where they are drawn as grids or listed a ship a line."""

import re

from referee.rules import Fault
from referee_sea_battle.logs.grids import read_drawing
from referee_sea_battle.logs.log import LogFile, LogLine, Placement
from referee_sea_battle.logs.words import A_CELL, LISTED_CELL, WAYS, Spot, Vocabulary

_BARS = re.compile(r"[|│║]")
_BORDER = re.compile(r"(?=.*[+─-╿])[-+=_ ─-╿|]+")
_WORD = re.compile(r"(?<![^\W_])-?\d{1,9}(?![^\W_])|[^\W_]+|[*?]")
_HEADING = re.compile(
    r"\W*+(?:(?:fleet|board|ships) (?:of|for) )?(\w[\w -]{0,30}?)"
    r"(?:(?:['’]s)? (?:fleet|board|ships|grid)\W*+| ?:)|\W*+(player ?\w{1,20})\W*+",
    re.I,
)
_SPACED_CELL = re.compile(r"^(\D*)\b([A-Za-z])[ ,](\d{1,2}[ ,]+[^\W\d_]+)$")
_FILLERS = frozenset(["at", "to", "from", "place", "placed", "ship", "size", "length"])
_AXES = {"x": "x", "col": "x", "column": "x", "y": "y", "row": "y"}


class LayoutReader:
    """Each fleet is a game of its own."""

    def __init__(self, log: LogFile) -> None:
        self.log = log
        self.seat: str | None = None
        self.rows: list[tuple[LogLine, list[str]]] = []
        self.is_new = False

    def read(self, line: LogLine, text: str, owner: str | None) -> bool:
        """Whether the line is part of a fleet."""
        log = self.log
        self.seat = owner or self.seat
        if _BORDER.fullmatch(text.replace("| ", "x")) or self._read_row(line, text):
            log.meanings[line.number] = "part of a grid"
        elif placement := listed(line, text, self.seat, log.words):
            self._add([placement])
        elif (found := _HEADING.fullmatch(text)) and self._is_a_name(seat := found[1] or found[2]):
            self.end_grid()
            self.is_new, self.seat = True, seat
            log.meanings[line.number] = f"the ships below are of {seat}"
        else:
            return False
        return True

    def _is_a_name(self, text: str) -> bool:
        return not self.log.words.a_ship.search(text) and not A_CELL.search(text, 1)

    def _add(self, placements: list[Placement]) -> None:
        for placement in placements:
            if self.is_new:
                self.log.begin_game(placement.line)
            self.is_new = False
            self.log.game.add(placement)

    def end_fleet(self) -> None:
        """A blank line ends a fleet that is whole."""
        if not self.is_new and len(self.log.game.placements) >= len(self.log.words.fleet):
            self.is_new, self.seat = True, None

    def end_grid(self) -> None:
        rows, self.rows, grid = self.rows, [], self.log.words.grid
        if len(rows) == grid.height:
            self._add(read_drawing(rows, self.seat, self.log))
            self.is_new, self.seat = True, None
        elif rows:
            problem = (
                "this grid has {got:count row} of {width} cells, not {height}; for another size, "
                "give --option width=N and --option height=N; --skip a line that is no row"
            )
            facts = {"got": len(rows), "width": grid.width, "height": grid.height}
            raise rows[0][0].refusal(Fault("grid-size", problem, **facts))

    def _read_row(self, line: LogLine, text: str) -> bool:
        """Takes a row of a grid, or the labels of its columns."""
        width = self.log.words.grid.width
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
                if len(self.rows) == self.log.words.grid.height:
                    self.end_grid()
                return True
        return False

    def _is_row_label(self, label: str) -> bool:
        row = len(self.rows)
        letter = self.log.words.grid.cell(row + 1, 1).letter
        return label.upper() in (str(row), str(row + 1), f"{row + 1:02}", letter)


def listed(line: LogLine, text: str, seat: str | None, words: Vocabulary) -> Placement | None:
    """`Carrier A1 down`, `carrier,0,0,H`, `5 (2, 3) V` or `Destroyer: A1-A2`, and no more."""
    text = re.sub(r"^\d{1,3}[.)] |^[-*] ", "", text)
    ships = words.a_ship.findall(text)
    text = _SPACED_CELL.sub(r"\1\2\3", words.a_ship.sub(" ", text))
    spots = [words.spot(cell) for cell in LISTED_CELL.findall(text)]
    rest = [w for w in _WORD.findall(LISTED_CELL.sub(" ", text).casefold()) if w not in _FILLERS]
    numbers = {n: int(word) for n, word in enumerate(rest) if re.fullmatch(r"-?\d{1,9}", word)}
    axes = {_AXES[rest[n - 1]]: n for n in numbers if n and rest[n - 1] in _AXES}
    ways = [WAYS.get(word) for n, word in enumerate(rest) if n not in numbers and word not in _AXES]
    if len(axes) == 2:
        spots.append(Spot("xy", (numbers.pop(axes["x"]), numbers.pop(axes["y"]))))
    sizes = list(numbers.values())
    if not spots and len(sizes) == 2:
        spots, sizes = [Spot("pair", tuple(sizes))], []
    if not spots or None in spots or None in ways or max(map(len, (ships, ways, sizes))) > 1:
        return None
    ship, way, size = (ships or [None])[0], (ways or [None])[0], sizes[0] if sizes else None
    is_a_boat = size == 1 or any(each.size == 1 for each in words.fleet.named(ship or ""))
    if not (way or len(spots) > 1 or is_a_boat) or (size is not None and not 0 < size <= 100):
        return None
    return Placement(line, seat, ship, tuple(filter(None, spots)), way, size, len(spots) == 2)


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
