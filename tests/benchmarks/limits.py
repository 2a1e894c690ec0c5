"""How soon outsize records and tables are read or refused, under a 1 GiB memory cap."""

import gzip
import io
import tempfile
import zipfile
from pathlib import Path

from tests.benchmarks.processes import check, python
from tests.benchmarks.timing import show

MIB = 1024 * 1024
TOP = b"game: battleship\n"


def bomb(start, unit):
    """A small .gz that unpacks to 4 GiB."""
    return gzip.compress(start) + gzip.compress(unit * (16 * MIB // len(unit))) * 256


CASES = {
    "A line of 1 MiB": (lambda: TOP + b"x" * MIB, "256 KiB"),
    "An endless line": (None, "256 KiB"),
    "A .gz of one 4 GiB line": (lambda: bomb(TOP, b"x"), "256 KiB"),
    "A .gz of 4 GiB of blank lines": (lambda: bomb(TOP, b"\n"), "1,000,000 lines"),
    "A .gz of 4 GiB of moves": (lambda: bomb(TOP, b"red: fire A1\n"), "1,000,000 lines"),
    "A .gz of 4 GiB of long comments": (lambda: bomb(TOP, b"#" * 999 + b"\n"), "64 MiB"),
    "A .gz of 4 GiB of JSON": (lambda: bomb(b'{"game": "', b"x"), "64 MiB"),
    "JSON with 1,000,001 moves": (
        lambda: (
            b'{"game": "battleship", "moves": [%s{}]}'
            % (b'{"seat": "red", "action": "resign"},' * 1_000_000)
        ),
        "1,000,000 lines",
    ),
    "JSON nested 1,000,000 deep": (lambda: b"[" * 1_000_000, "32 levels"),
    "A grid of 1,000,000 columns": (lambda: TOP + b"option: width = 1000000\n", "1 to 100"),
    "A fleet of 50,000 ships": (lambda: TOP + b"option: fleet = " + b"a 1," * 50_000, "500"),
    "A bracket and 60,000 spaces": (lambda: b"[" + b" " * 60_000 + b"x", "no record"),
    "900,000 lines of Windows-1251": (
        lambda: TOP + "# ранил\n".encode("cp1251") * 900_000,
        "--encoding",
    ),
}

HEAD = b"name,points\n"
READ_TABLE = """\
import sys
from referee import Unreadable
from referee.tables import Column, read_table
try:
    print(len(read_table(sys.argv[1], [Column("name"), Column("points")])), "rows read")
except Unreadable as error:
    print(error)
"""


def workbook(rows):
    """An .xlsx file with a header, and then these rows of XML."""
    from openpyxl import Workbook

    book, plain, packed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["name", "points"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return packed.getvalue()


TABLES = {
    "A CSV that ends in 15,000,000 blank rows": (
        lambda: HEAD + b"a,1" + b"\n" * 15_000_000,
        "1 rows read",
    ),
    "A CSV with 15,000,000 blank rows inside": (
        lambda: HEAD + b"\n" * 15_000_000 + b"a,1",
        "1,048,576 lines",
    ),
    "A CSV with 1,000,000 rows of commas": (
        lambda: HEAD + b",,,,\n" * 1_000_000 + b"a,1",
        "1 rows read",
    ),
    "A CSV row of 15,000,000 commas": (lambda: HEAD + b"a,1" + b"," * 15_000_000, "1 rows read"),
    "An .xlsx of 3,000,000 empty cells": (
        lambda: workbook((b"<row>" + b"<c/>" * 250 + b"</row>") * 12_000),
        "1,500,000 cells",
    ),
    "An .xlsx of 3,000,000 numbers": (
        lambda: workbook((b"<row>" + b"<c><v>1</v></c>" * 250 + b"</row>") * 12_000),
        "32 MiB",
    ),
    "An .xlsx with 20,000 cells in column XFD": (
        lambda: workbook(b"".join(b'<row><c r="XFD%d"/></row>' % n for n in range(2, 20_002))),
        "0 rows read",
    ),
    "An .xlsx with a cell in row 1,000,000": (
        lambda: workbook(b'<row r="1000000"><c><v>1</v></c></row>'),
        "1 rows read",
    ),
}


def run():
    with tempfile.TemporaryDirectory() as folder:
        for measure, (make, limit) in CASES.items():
            file = Path(folder, "input") if make else Path("/dev/zero")
            if make:
                file.write_bytes(make())
            done = check(file, cap=1024 * MIB)
            assert limit in done.output, done.output
            show(measure, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
        for measure, (make, said) in TABLES.items():
            file = Path(folder, "table")
            file.write_bytes(make())
            done = python("-c", READ_TABLE, file, cap=1024 * MIB)
            assert said in done.output, done.output
            show(measure, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
