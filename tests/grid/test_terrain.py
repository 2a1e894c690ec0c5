import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Unreadable
from referee.grid import Cell, Grid, Terrain

LEGEND = {".": "water", "x": "land", "I": "an isle"}
CLEAN = Terrain(("...x", ".I..", "xx.."))


def read(text):
    return Terrain.read(text, LEGEND)


def test_each_cell_has_its_mark_and_there_is_none_off_the_grid():
    assert CLEAN.grid == Grid(4, 3)
    assert [CLEAN.at(Cell.parse(name)) for name in ("D1", "B2", "A1")] == ["x", "I", "."]
    assert [CLEAN.at(Cell(*place)) for place in ((0, 1), (1, 0), (5, 1), (1, 4))] == [None] * 4


def test_cells_are_found_by_their_marks_in_reading_order():
    assert list(map(str, CLEAN.where("Ix"))) == ["D1", "B2", "A3", "B3"]


@pytest.mark.parametrize(
    "typed",
    [
        "...x/.I../xx..",
        " ...X / .i.. / Xx.. /",
        "...x, .I.., xx..",
        "\ufeff…x\r\n\r\n.I..\rxx..\n",
        ". . . x\n.\tI\t.\t.\nx\u00a0x . .",
        '.,.,.,x\n.;I;.;.\n"x","x",".","."\n,,,',
        "# A bay, 4/3\n#\n...x  # the cape\n.I..\nxx..",
        "  A B C D\n1 . . . x\n2 . I . .\n3 x x . .",
        ",a,b,c,d\n1,.,.,.,x\n2,.,I,.,.\n3,x,x,.,.",
        "1. . . . x\n2. . I . .\n3. x x . .",
        "```text\n...x\n.I..\nxx..\n```",
        "sep=;\n.;.;.;x\n.;I;.;.\nx;x;.;.",
        "01: ...x\n02: .I..\n03: xx..",
    ],
)
def test_rows_as_people_type_them_read_like_clean_ones(typed):
    assert read(typed) == CLEAN


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        (" / \n# nothing yet", "there are no rows"),
        ("..../.../....", "row 2 has 3 marks, but row 1 has 4"),
        (".../..../....", "row 1 has 3 marks, but row 2 has 4"),
        ("..../..o.", "row 2 has the unknown mark 'o' in column C; expected '.' (water), 'x'"),
        ("# A bay\n\n....\n...", "line 4: row 2 has 3 marks"),
        ("..\x1b.", "unknown mark '\\x1b'"),
        ("1 ....\n3 ....", "line 2: row 2 is numbered 3"),
        ("1 ....\n....", "row 1 has the unknown mark '1'"),
        ("1....\n2....", "row 1 has the unknown mark '1'"),
        ("My harbour\n....", "or a # in front if it is a title"),
        ("A B C D\n...\n...", "line 1: the column letters do not match the rows, which have 3"),
        ("." * 101, "past the limit of 100 by 100"),
    ],
)
def test_a_fault_is_refused_with_its_row_and_its_cause(typed, saying):
    with pytest.raises(Unreadable, match=re.escape(saying)):
        read(typed)


@pytest.mark.parametrize(
    "typed", ["####\n....", "# . . .\n. . . .", ". . . #\n. . . #", "..#.\n..#."]
)
def test_land_drawn_as_hashes_is_never_dropped_as_a_comment(typed):
    with pytest.raises(Unreadable, match="row 1 has the unknown mark '#'"):
        read(typed)


def test_a_legend_may_use_what_would_otherwise_be_a_comment_a_label_or_a_gap():
    legend = dict.fromkeys("#,12AaB", "something")
    for rows in (("#,1", "2Aa"), ("AB", "aB")):
        assert Terrain.read("\n".join(rows), legend).rows == rows
    assert Terrain.read("1 A\n2 B", legend).rows == ("1A", "2B")


@given(
    st.integers(1, 30).flatmap(
        lambda n: st.lists(st.text(".xI", min_size=n, max_size=n), min_size=1)
    )
)
def test_any_terrain_reads_back_from_its_text_and_from_a_pickle(rows):
    terrain = Terrain(tuple(rows))
    assert read(str(terrain)) == read("\n".join(rows)) == terrain
    assert pickle.loads(pickle.dumps(terrain)) == terrain
