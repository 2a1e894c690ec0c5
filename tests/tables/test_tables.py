import csv
import datetime
import io
import subprocess
import sys
import tracemalloc
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Unreadable
from referee.tables import Column, NoHeader, files, read_table, read_text, workbook

COLUMNS = (
    Column("name", ("card", "unit")),
    Column("type"),
    Column("points", ("cost", "pts")),
    Column("quantity", ("qty",), required=False),
)
HEAD = "Name,Type,Points,Qty\n"
BODY = "Grey Wolf,submarine,11,2\nÉpée,cruiser,20,\n"
CARDS = [("Grey Wolf", "submarine", 11, 2), ("Épée", "cruiser", 20, 1)]
CELLS = [["Name", "Type", "Points", "Qty"], ["Grey Wolf", "submarine", 11, 2], [*CARDS[1][:3]]]


def cards(path):
    rows = read_table(path, COLUMNS)
    return [(r["name"], r["type"], r.whole("points"), r.whole("quantity", 1)) for r in rows]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="cards.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(changed := io.BytesIO(), "w") as after:
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return changed.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_ending_reads_the_same(saved, encoding, newline):
    path = saved((HEAD + BODY).replace("\n", newline).encode(encoding))
    assert read_text(path) == HEAD + BODY
    assert cards(path) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        (HEAD + BODY).replace(",", ";"),
        (HEAD + BODY).replace(",", "\t"),
        (HEAD + BODY).replace(",", " , "),
        "sep=;\n" + (HEAD + BODY).replace(",", ";"),
        'QTY,cost,Notes,TYPE,Card\n2,11,new,submarine,Grey Wolf\n,20,"a, b\nc",cruiser,Épée',
        "Name,Type,Cost (each),Qty.\n" + BODY,
        "Name,Type,Points,Qty,Cost\nGrey Wolf,submarine,11,2,$4\nÉpée,cruiser,20,,$9\n",
        "My cards, all of them\nCard\n,,,\n" + HEAD + "\n,,,\n" + BODY + "\n\n",
        HEAD + BODY + "Total,,31,2\n",
        HEAD + BODY + "TOTAL:,,42,3\n",
        HEAD + BODY + ",Grand total,42,\n",
        HEAD + BODY + ",,42,3\n",
        HEAD + "Grey Wolf,submarine,11,2\nSubtotal,,22\nÉpée,cruiser,20\nSubtotal,,20\nTotal,,42",
        HEAD + BODY.replace("\n", "\n\ufeff" + HEAD, 1),
        HEAD + BODY.replace("11", "1.1E+01").replace("20", "２０"),
        HEAD.replace("\n", ",Notes\n") + BODY + ",,,,to paint\n,,,,0\n",
        "Fleet for,,200\nBy,Ann\n" + HEAD + BODY,
        HEAD + "# bought in May\n" + BODY,
        HEAD + '"Grey\u00a0 Wolf",submarine,11.0,="2"\nE\u0301pe\u0301e,cruiser,"20,00"',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, text):
    assert cards(saved(text)) == CARDS


@pytest.mark.parametrize("name", ["Total", "Total Eclipse", "Sum", "Name", "#1"])
def test_a_card_may_have_a_name_like_a_total_or_a_heading(saved, name):
    assert cards(saved(f"{HEAD}{BODY}{name},cruiser,31,2\n")) == [*CARDS, (name, "cruiser", 31, 2)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + BODY + "Total,,50,\n", "row 4, column 'Points': the total is 50, but .* 31"),
        (HEAD + "\nA,cruiser,11.5,1\n", "cards.csv, row 3, column 'Points': .* not '11.5'"),
        (HEAD + "A,cruiser,1.000,1\n", "row 2, column 'Points': .* not '1.000'"),
        (HEAD + "A,cruiser,-3,1\n", "not '-3'"),
        (HEAD + "A,cruiser,,1\n", "row 2, column 'Points': it is empty"),
        (HEAD + "A, the bold,cruiser,3,1\n", "row 2: it has 5 cells, and the header has 4"),
        (HEAD + '"A,cruiser,3,1\n' + BODY, "row 2: a quotation mark is not closed"),
        (HEAD + '"A,cruiser,3,1\nB",cruiser,3,1\n', "row 2, column 'Name': it runs over"),
        ("Name,Type,Cost,Pts\n" + BODY, "'Cost' and 'Pts' could each be the points"),
        ("Name,Type,Points,Quantitiy\n" + BODY, "'Quantitiy' meant to be 'quantity'"),
        ("Name,Type\nA,cruiser\n", r"row 1: the header has no column for 'points' \(or cost"),
        ("Ajax,cruiser,9,1\n" + HEAD + BODY, "row 1: it looks like a row of the table"),
        ("Ajax,cruiser,9,\n" + HEAD + "Wolf,sub,11,2\n", "row 1: it looks like a row"),
        ("Name,Type,Cost (total),Qty\n" + BODY, "could be the points or a sum"),
        (HEAD + BODY + "Type,Name,Points\n", "row 4: this is a second header"),
        ("Nation," + HEAD + "UK;Ajax;cruiser;9;1\n", "row 2: .* is in none of the columns"),
        ("Box," + HEAD + "Ajax,,,,\n", "row 2: 'Ajax' is in none of the columns"),
        ("Name,Type,Points,;Card;Type;Cost\n", "',' and ';' could each be between the cells"),
        ("", "has no header"),
        ((HEAD + "Épé").encode()[:-1], "cut off"),
        (HEAD.encode("utf-16")[:-1], "middle of a UTF-16 character"),
        (HEAD.encode() + b"A\x1b[2J,cruiser,3,1", r"line 2: \\x1b is not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls file or has a password"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_place_and_cause(saved, content, message):
    with pytest.raises(Unreadable, match=message):
        cards(saved(content))


def test_a_file_without_a_header_hands_its_text_back(saved):
    with pytest.raises(NoHeader) as refusal:
        cards(saved("2x Grey Wolf\r\n"))
    assert refusal.value.text == "2x Grey Wolf\n"


def test_a_heading_of_one_part_of_a_list_is_no_header(saved):
    with pytest.raises(NoHeader):
        read_table(saved("Aircraft:\nSkua\nUnit:\nAjax\n"), COLUMNS[:1])


def test_a_row_keeps_the_columns_that_were_not_asked_for(saved):
    rows = read_table(saved("Name,Box,,Box\nA,1,2,3\nB,4\n"), COLUMNS[:1])
    assert [dict(row.others) for row in rows] == [
        {"Box": "1", "C": "2", "D": "3"},
        {"Box": "4"},
    ]


def test_a_missing_file_or_a_folder_is_unreadable(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(Unreadable, match="cannot be read"):
            cards(path)


def test_a_row_knows_its_number_its_columns_and_yes_from_no(saved):
    columns = [Column("name"), Column("hit"), Column("notes", required=False)]
    rows = read_table(saved("Title\n\nName,Hit\nA,YES\nB,x\n\nC,\nD,-\nE,N/A\nF,maybe\n"), columns)
    assert [row.number for row in rows] == [4, 5, 7, 8, 9, 10]
    assert [row.yes_no("hit") for row in rows[:5]] == [True, True, False, False, False]
    assert ("hit" in rows[0], "notes" in rows[0], rows[0]["notes"]) == (True, False, "")
    with pytest.raises(Unreadable, match="row 10, column 'Hit': expected yes or no, not 'maybe'"):
        rows[5].yes_no("hit")


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.text('ab,;"|é', min_size=1), st.integers(0, 999)), max_size=5),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_reads_back(tmp_path_factory, rows, mark):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        table = [("name", "type", "points"), *((name, "t", points) for name, points in rows)]
        csv.writer(file, delimiter=mark).writerows(table)
    assert cards(path) == [(name, "t", points, 1) for name, points in rows]


def test_a_workbook_is_read_from_the_one_visible_sheet_with_a_table(saved):
    table = [["My cards"], [], *CELLS, [], ["Total", None, "=SUM(C4:C5)"]]
    path = saved(xlsx(Notes=[["Read me"]], Cards=table, Hidden=CELLS, Blank=CELLS[:1]), "a.xlsx")
    assert cards(path) == CARDS
    assert [row.number for row in read_table(path, COLUMNS)] == [4, 5]


def test_one_of_several_sheets_with_a_table_must_be_named(saved):
    path = saved(xlsx(Axis=CELLS, Allies=CELLS[:2]), "a.xlsx")
    with pytest.raises(Unreadable, match=r"'Axis' and 'Allies' each hold .* a\.xlsx#Axis"):
        cards(path)
    assert cards(f"{path}#allies") == CARDS[:1]
    with pytest.raises(Unreadable, match="did you mean 'Allies'"):
        cards(f"{path}#Alies")


def test_a_formula_counts_only_with_its_saved_value(saved):
    data = xlsx(Cards=[CELLS[0], ["Grey Wolf", "submarine", 11.0, "=1+1"]])
    with pytest.raises(Unreadable, match="row 2, column 'Qty': its formula has no saved value"):
        cards(saved(data, "a.xlsx"))
    assert cards(saved(rewritten(data, b"1+1</f>", b"1+1</f><v>2</v>"), "a.xlsx")) == CARDS[:1]


@pytest.mark.parametrize(
    ("value", "message"), [("#REF!", "shows the error"), (datetime.date(2020, 1, 2), "a date")]
)
def test_an_error_or_a_date_matters_only_in_a_column_that_is_wanted(saved, value, message):
    assert cards(saved(xlsx(Cards=[CELLS[0], [*CELLS[1], value]]), "a.xlsx")) == CARDS[:1]
    with pytest.raises(Unreadable, match=message):
        cards(saved(xlsx(Cards=[CELLS[0], [value, "cruiser", 3]]), "a.xlsx"))


def test_a_cell_merged_with_the_one_above_is_not_taken_for_empty(saved):
    merged = b'</sheetData><mergeCells><mergeCell ref="%s"/></mergeCells>'
    data = xlsx(Cards=[["Title"], *CELLS])
    assert cards(saved(rewritten(data, b"</sheetData>", merged % b"A1:D1"), "a.xlsx")) == CARDS
    with pytest.raises(Unreadable, match="row 4, column 'Qty': it is merged"):
        cards(saved(rewritten(data, b"</sheetData>", merged % b"D3:D4"), "a.xlsx"))


def merged(rows, area):
    tag = f'</sheetData><mergeCells><mergeCell ref="{area}"/></mergeCells>'.encode()
    return rewritten(xlsx(Cards=rows), b"</sheetData>", tag)


@pytest.mark.parametrize(("area", "row"), [("C3:D3", 3), ("C2:D3", 2), ("A3:XFD3", 3)])
def test_nor_is_a_cell_merged_with_the_one_beside_it(saved, area, row):
    with pytest.raises(Unreadable, match=f"row {row}, .*: it is merged with the cell {area[:2]}"):
        cards(saved(merged(CELLS, area), "a.xlsx"))


def test_a_merged_total_or_comment_is_passed_over(saved):
    assert cards(saved(merged([*CELLS, ["Total", None, 42]], "A4:B4"), "a.xlsx")) == CARDS
    assert cards(saved(merged([*CELLS, ["# to paint"]], "A4:D4"), "a.xlsx")) == CARDS


def test_a_merged_heading_hides_no_second_column(saved):
    assert cards(saved(merged(CELLS, "D1:E1"), "a.xlsx")) == CARDS
    with pytest.raises(Unreadable, match="row 3, column 'Qty': its heading is merged"):
        cards(saved(merged([*CELLS[:2], [*CELLS[2], None, 4]], "D1:E1"), "a.xlsx"))


@pytest.mark.parametrize("more", [CELLS[1:], [["Name", "Cost"], ["Ajax", 9]]])
def test_a_list_that_goes_on_in_another_sheet_is_asked_about(saved, more):
    with pytest.raises(Unreadable, match="'Ships' and 'More' each hold"):
        cards(saved(xlsx(Ships=CELLS, More=more), "a.xlsx"))


def test_a_sheet_and_its_file_may_have_the_mark_in_their_names(saved):
    path = saved(xlsx(**{"Fleet #2": CELLS[:2], "Fleet 2": CELLS}), "a#b.xlsx")
    assert (cards(f"{path}#Fleet #2"), cards(f"{path}#Fleet 2")) == (CARDS[:1], CARDS)


@pytest.mark.parametrize("part", ["xl/media/sheet.xml", "xl/worksheets/sheet.xml"])
@pytest.mark.parametrize("declared", [None, 10])
def test_no_part_is_unpacked_past_the_limit(saved, monkeypatch, part, declared):
    monkeypatch.setattr(workbook, "MOST_UNPACKED", 100_000)
    data = io.BytesIO(rewritten(xlsx(Cards=CELLS), b"", b""))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, b" " * 20_000_000)
        if declared:
            archive.getinfo(part).file_size = declared
    path = saved(data.getvalue(), "a.xlsx")
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match="is damaged" if declared else "unpacked"):
            cards(path)
        assert tracemalloc.get_traced_memory()[1] < 18_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("error")
def test_threads_read_parts_that_openpyxl_warns_of_and_leave_the_filters_alone(saved, monkeypatch):
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    path = saved(rewritten(xlsx(Cards=CELLS), b"</worksheet>", extension), "a.xlsx")
    filters = list(warnings.filters)
    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as pool:
        patch.delattr(warnings, "catch_warnings")
        assert list(pool.map(cards, [path] * 8)) == [CARDS] * 8
    assert warnings.filters == filters


def test_a_wrong_size_in_a_workbook_loses_no_row(saved):
    assert cards(saved(rewritten(xlsx(Cards=CELLS), b"A1:D3", b"A1:B2"), "a.xlsx")) == CARDS


def test_a_damaged_workbook_is_unreadable(saved):
    data = xlsx(Cards=CELLS)
    for damaged in (data[:900], rewritten(data, b"</sheetData>", b"<")):
        with pytest.raises(Unreadable, match="is damaged"):
            cards(saved(damaged, "a.xlsx"))


def test_a_file_past_a_limit_is_refused_by_that_limit(saved, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_UNPACKED", 1000)
    with pytest.raises(Unreadable, match=r"past the limit of .* unpacked"):
        cards(saved(xlsx(Cards=CELLS), "a.xlsx"))
    monkeypatch.setattr(files, "MOST_BYTES", 10)
    with pytest.raises(Unreadable, match="past the limit"):
        cards(saved(HEAD))


def test_openpyxl_is_imported_only_for_a_workbook():
    code = "import sys, referee.tables; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
