import re
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from referee.drawing import to_text
from referee.grid import Cell, Grid, Heading
from referee.scene import Board, Caption, Compass, Hull, Mark, Piece, Scene, Zone, Zones
from tests.drawing.scenes import alone, cells, everything

ANSI = re.compile(r"\x1b\[[0-9;]*m")


def test_a_board_says_everything_without_colour():
    marks = (
        Mark(Cell(1, 1), "cross", "gold", "2"),
        Mark(Cell(2, 2), "peg", "white", "1"),
        Mark(Cell(3, 2), "ground", "sand", hint="island"),
        Mark(Cell(1, 3), "counter", "red", "F", Heading.NE, "frigate"),
        Mark(Cell(2, 3), "counter", "blue", "F", Heading.S, "frigate"),
    )
    hulls = (Hull(cells("A1 B1"), "red", "brig"), Hull(cells("C3"), "red", "boat-2"))
    assert to_text(alone(Board("sea", Grid(3, 3), marks, hulls))).splitlines() == [
        "sea",
        "   A  B  C",
        "1 X2  R  .",
        "2  .  1 ::",
        "3 F↗ F↓  B",
        "R brig  B boat  X hit  :: island",
        "A3 red F↗: frigate",
        "B3 blue F↓: frigate",
    ]


def test_a_compass_has_each_label_at_its_point():
    rows = to_text(alone(Compass("", Heading.SE, tuple("12345678")))).splitlines()
    assert [" ".join(row.split()) for row in rows] == [
        "NW 8 N 1 NE 2",
        "W 7 (↘ SE) E 3",
        "SW 6 S 5 SE 4",
    ]


def test_like_pieces_are_counted():
    zones = (Zone("hand", (Piece("ace", detail="high"),) * 3), Zone("pile"))
    assert to_text(alone(Zones("", zones))) == "hand: [ace: high] x3\npile: -"


def test_columns_go_side_by_side_only_where_they_fit():
    scene = Scene(((Caption("left", ()),), (Caption("right", ()),)))
    assert to_text(scene).split() == ["left", "right"] and "\n" not in to_text(scene)
    assert to_text(scene, width=40) == "left\n\nright"


def test_a_wide_board_is_drawn_in_strips_and_loses_no_cell():
    grid = Grid(100, 2)
    board = Board("", grid, tuple(Mark(cell, "peg", "white", "7") for cell in grid.cells))
    words = to_text(alone(board), width=80).split()
    assert words.count("7") == 200
    assert [word for word in words if word.isalpha()] == [c.letter for c in grid.cells[:100]]


@given(st.text("ab 艦é-", max_size=150), st.integers(20, 130))
def test_no_line_is_wider_than_was_asked(word, width):
    assert max(map(cell_len, to_text(everything(word), width=width).splitlines())) <= width


def test_colour_adds_codes_and_changes_no_character():
    scene = everything("[bold]name")
    plain, coloured = to_text(scene), to_text(scene, colour=True)
    assert "\x1b" not in plain and "[bold]name" in plain
    assert coloured != plain == ANSI.sub("", coloured)


def test_a_name_cannot_drive_the_terminal():
    drawn = to_text(everything("\x1b]0;x\x07\r\u202e"), width=200)
    assert r"\x1b]0;x\x07\r\u202e" in drawn
    assert all(line.isprintable() for line in drawn.split("\n"))


def test_a_picture_in_svg_does_not_import_rich():
    code = "import referee, sys; referee.start('sea-battle')._repr_svg_()"
    code += "; print('rich' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
