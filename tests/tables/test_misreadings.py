"""A table is read as it was meant, or the cause is named."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from referee import Unreadable
from referee.tables import Column, read_table, read_text, workbook

COLUMNS = (Column("name"), Column("points"))
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cards"


def names(file, **how):
    return [row["name"] for row in read_table(file, COLUMNS, **how)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Épée", "cp1252"),
        ("Błyskawica", "cp1250"),
        ("Аврора", "koi8-r"),
        ("Аврора", "cp866"),
        ("Γεώργιος Αβέρωφ", "cp1253"),
        ("大和", "shift-jis"),
    ],
)
def test_what_is_not_unicode_is_refused_until_its_encoding_is_named(file, name, encoding):
    file.write_bytes(f"name;points\n{name};11\n".encode(encoding))
    with pytest.raises(Unreadable, match="UTF-8"):
        names(file)
    assert names(file, encoding=encoding) == [name]


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_stays_unicode_whatever_is_named(file, saved_as):
    file.write_bytes("name;points\nАврора;11\n".encode(saved_as))
    assert names(file, encoding="cp1250") == ["Аврора"]


@pytest.mark.parametrize(
    ("named", "code"), [("utf-8", "wrong-encoding"), ("hex", "unknown-encoding")]
)
def test_a_wrong_name_is_refused(file, named, code):
    file.write_bytes(b"name\nCaf\xe9\n")
    with pytest.raises(Unreadable) as caught:
        read_text(file, encoding=named)
    assert caught.value.code == code


def saved_with_zeros(file, formula, calculated):
    """As XlsxWriter saves formulas, or as a spreadsheet program saves ones that come to 0."""
    book, plain = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "points"], ["Grey Wolf", formula], ["Épée", 0]):
        book.active.append(row)
    book.calculation.fullCalcOnLoad = None if calculated else True
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            new.writestr(name, part.replace(b"<v/>", b"<v>0</v>"))
    return read_table(file, COLUMNS)


def test_a_formula_that_was_never_calculated_is_refused_by_its_cell(file):
    wolf, sword = saved_with_zeros(file, "=1+2", calculated=False)
    with pytest.raises(Unreadable, match="B2 was never calculated") as caught:
        wolf.whole("points")
    assert caught.value.code == "formula-uncalculated"
    assert caught.value.facts == {"file": str(file), "row": 2, "column": "points", "cell": "B2"}
    assert sword.whole("points") == 0


def test_so_is_every_cell_that_such_a_formula_fills(file):
    _, sword = saved_with_zeros(file, ArrayFormula("B2:B3", "={1;2}"), calculated=False)
    with pytest.raises(Unreadable, match="B3 was never calculated"):
        sword.whole("points")


def test_a_formula_that_comes_to_nothing_is_0(file):
    assert saved_with_zeros(file, "=1-1", calculated=True)[0].whole("points") == 0


def test_too_many_cells_are_refused(file, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_CELLS", 5)
    with pytest.raises(Unreadable, match="limit of 5 cells"):
        saved_with_zeros(file, 1, calculated=True)


def test_blank_rows_count_only_before_the_last_filled_one(file):
    file.write_bytes(b"name,points\na,1" + b"\n" * 1_100_000)
    assert names(file) == ["a"]
    file.write_bytes(file.read_bytes() + b"b,2")
    with pytest.raises(Unreadable, match="1,048,576 lines"):
        names(file)


def test_empty_cells_may_run_past_the_last_column_and_filled_ones_may_not(file):
    file.write_text("name,points\na,1" + "," * 1000 + "\nb,2\n")
    assert names(file) == ["a", "b"]
    file.write_text("name,points\na,1" + "," * 1000 + "x,,\n")
    with pytest.raises(Unreadable, match="256 columns"):
        names(file)
