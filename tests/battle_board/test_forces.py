import openpyxl
import pytest
from click.testing import CliRunner

import referee
from referee.cli import main
from referee_battle_board import read_forces
from tests.battle_board.table import EXAMPLES, force, mustering, places

FOLDER = EXAMPLES / "battle-board"
HEADER = "name,class,attack,defence"


def saved(tmp_path, text, name="ships.csv", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding)
    return tmp_path / name


def test_forces_come_from_csv_and_xlsx():
    match = mustering(read_forces(FOLDER / "allied.csv"), read_forces(FOLDER / "central.xlsx"))
    allied = force(match, "allied").ships
    assert str(allied["stalwart"]) == "Stalwart (B, attack 5, defence 5, damaged)"
    assert str(allied["homeward"]) == "Homeward (convoy, attack 0, defence 9, face down)"
    assert len(allied) == 9
    assert list(places(match, "central"))[2:5] == ["Möwenfels", "Iltis 1", "Iltis 2"]


def test_a_sheet_is_read_as_people_save_it(tmp_path):
    text = "My fleet\r\nDef;Ship;Notes;Att;Type;Status;Qty\r\n6;Möwe;old;3;ac;Damaged;\r\n"
    file = saved(tmp_path, text + "8;At home;;1;DD;;0\r\n", encoding="utf-16")
    assert read_forces(file) == "Möwe (AC, attack 3, defence 6, damaged)"


def test_typed_lines_are_a_list_too(tmp_path):
    text = "# Mine\nmuster A (BB, attack 8, defence 3)\n\nB (DD, attack 1, defence 8)\n"
    assert read_forces(saved(tmp_path, text, "ships.txt")).count("(") == 2
    with pytest.raises(referee.Unreadable, match=r"ships\.txt, line 5: 'C' needs its attack"):
        read_forces(saved(tmp_path, text + "C (DD)\n", "ships.txt"))


def test_one_sheet_may_hold_both_sides(tmp_path):
    file = saved(tmp_path, f"{HEADER},side\nA,BB,8,3,Allies\nC,B,5,5,Central Powers\n")
    assert read_forces(file, "central") == "C (B, attack 5, defence 5)"
    with pytest.raises(referee.Unreadable, match="holds both sides"):
        read_forces(file)
    flags = [f"--option={side} forces={file}" for side in ("allied", "central")]
    record = CliRunner().invoke(main, ["simulate", "battle-board", *flags]).stdout
    assert "option: allied forces = A (BB, attack 8, defence 3)\n" in record


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,XY,8,3", "row 2, column 'class': unknown class 'XY'"),
        ("A,BB,eight,3", "row 2, column 'attack': expected a whole number"),
        ("A,BB,8,33", "row 2, column 'defence': the factor is 0 to 10"),
        ("A,BB,8,3\na,B,5,5", "row 3, column 'name': 'a' is listed twice"),
        (",BB,8,3", "row 2, column 'name': '' is no name"),
        ("", "lists no ship"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(tmp_path, rows, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        read_forces(saved(tmp_path, f"{HEADER}\n{rows}\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER},Qty in play\nTerrier,DD,1,8,4", "row 2, column 'Qty in play'"),
        (f"{HEADER},Flotilla\nTerrier,DD,1,8,4", "row 2, column 'Flotilla': this looks like"),
        (f"{HEADER},Qty,Boats\nTerrier,DD,1,8,,4", "row 2, column 'Boats': this looks like"),
        (f"{HEADER}\nTerrier (4),DD,1,8", "row 2, column 'name': .* could be a count"),
        (f"{HEADER},Notes\nTerrier,DD,1,8,damaged", "column 'Notes': 'damaged' is not read"),
        (f"{HEADER},Notes\nTerrier,DD,1,8,damaged by a mine", "column 'Notes': .* is not read"),
        (f"{HEADER},Sunk\nTerrier,DD,1,8,yes", "column 'Sunk': 'yes' is not read"),
        (f"{HEADER}\nTerrier (damaged),DD,1,8", "column 'name': .* is not read"),
        (f"Lion,BC,,\n{HEADER}\nTerrier,DD,1,8", "row 1: .* above the header"),
        (f"{HEADER},Power\nTerrier,DD,1,8,Central", "column 'Power': 'Central' is not read"),
        ("Terrier x4 (DD, attack 1, defence 8)", "line 1: .* could be a count"),
    ],
)
def test_what_may_change_the_force_is_asked_about(tmp_path, text, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        read_forces(saved(tmp_path, text, "ships"))


def test_a_count_before_a_name_is_used_and_a_counters_other_figures_are_not(tmp_path):
    file = saved(tmp_path, f"{HEADER},Range,Speed\n2 x Terrier,DD,1,8,3,6\n")
    assert list(places(mustering(read_forces(file)), "allied")) == ["Terrier 1", "Terrier 2"]


def test_a_merged_cell_that_covers_a_quantity_is_asked_about(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([*HEADER.split(","), "Notes", "Qty"])
    book.active.append(["Terrier", "DD", 1, 8, 4])
    book.active.merge_cells("E2:F2")
    book.save(path := tmp_path / "merged.xlsx")
    run = CliRunner().invoke(main, ["battle-board", "forces", str(path)])
    assert (run.exit_code, "row 2, column 'Qty': it is merged" in run.stderr) == (2, True)


def test_typed_lines_that_name_a_side_go_to_that_side(tmp_path):
    text = "allied: muster A (BB, attack 8, defence 3)\ncentral: muster C (B, attack 5, defence 5)"
    file = saved(tmp_path, text, "ships.txt")
    assert read_forces(file, "central") == "C (B, attack 5, defence 5)"
    with pytest.raises(referee.Unreadable, match="holds both sides"):
        read_forces(file)


def test_the_command_prints_lines_that_are_ready_for_a_record():
    words = ["battle-board", "forces", str(FOLDER / "central.xlsx"), "--side", "central"]
    match = referee.resume(f"game: battle-board\n{CliRunner().invoke(main, words).stdout}")
    assert len(places(match, "central")) == 7


def test_the_command_names_a_missing_file(tmp_path):
    run = CliRunner().invoke(main, ["battle-board", "forces", str(tmp_path / "gone.csv")])
    assert (run.exit_code, "gone.csv" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("seats", "allied"), [(["Ann", "Bob"], "Ann"), (["central", "allied"], "allied")]
)
def test_the_allied_forces_go_to_the_allied_seat_in_a_rematch_too(seats, allied):
    options = {"allied forces": "A (BB, attack 8, defence 3)"}
    match = referee.start("battle-board", seats=seats, options=options)
    match.play("table", "draw")
    assert places(match, allied) == places(match.rematch(), allied) == {"A": "unplaced"}
