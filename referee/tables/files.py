"""From a path to its bytes, and from bytes to text."""

import os
import re
from pathlib import Path

from attrs import frozen

from referee.encoding import decode_text
from referee.errors import Unreadable
from referee.tables.rows import LAST_ROW
from referee.text import printable

MOST_BYTES = 16 * 1024 * 1024

ZIP = b"PK\x03\x04"
_BEFORE_A_SHEET = re.compile(r"\.xls[xm]#", re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# The control characters that are no kind of space.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


@frozen
class Snapshot:
    """Stands for a path, with the bytes that it had. A pipe cannot be read twice."""

    path: str
    sheet: str | None
    data: bytes

    def __fspath__(self) -> str:
        return self.path if self.sheet is None else f"{self.path}#{self.sheet}"


def snapshot(path: str | os.PathLike[str]) -> Snapshot:
    """`cards.xlsx#Axis` names a sheet. A sheet, a file and a folder may each hold a `#`."""
    if isinstance(path, Snapshot):
        return path
    whole = os.fspath(path)
    splits = [(whole[: m.end() - 1], whole[m.end() :]) for m in _BEFORE_A_SHEET.finditer(whole)]
    found = (each for each in [(whole, None), *splits] if os.path.isfile(each[0]))  # noqa: PTH113
    file, sheet = next(found, splits[0] if splits else (whole, None))
    return Snapshot(file, sheet, _read_bytes(file))


def read_text(path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
    """A text file, with plain newlines. Raises `Unreadable`.

    `encoding` is that of a file which is not Unicode. Without it, such a file is refused.
    """
    return text_of(snapshot(path).data, name_of(path), encoding)


def name_of(path: str | os.PathLike[str]) -> str:
    return printable(os.fspath(path))


def _read_bytes(path: str) -> bytes:
    name = name_of(path)
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        problem = "{file} cannot be read: {cause}"
        raise Unreadable(problem, code="cannot-read", file=name, cause=cause) from None
    if len(data) > MOST_BYTES:
        problem = "{file} is past the limit of {most} MiB"
        raise Unreadable(problem, code="file-too-big", file=name, most=MOST_BYTES >> 20)
    return data


def text_of(data: bytes, file: str, encoding: str | None) -> str:
    _refuse_other_formats(data, file)
    try:
        text = decode_text(data, encoding=encoding)
    except Unreadable as error:
        if error.line is None:
            raise
        placed = error.fault.within("{file}, line {row}: {}", file=file, row=error.line)
        raise Unreadable(placed) from None
    # DOS ended a text file with Ctrl-Z, and joined files have a byte-order mark each.
    text = text.removesuffix("\x1a").removeprefix("\ufeff").replace("\n\ufeff", "\n")
    if text.rstrip("\n").count("\n") > LAST_ROW:
        problem = "{file} is past the limit of {most:,} lines, blank ones included"
        raise Unreadable(problem, code="too-many-lines", file=file, most=LAST_ROW)
    if found := _NOT_TEXT.search(text):
        problem = "{file}, line {row}: {character} is not text; save the file as plain UTF-8"
        row, character = text.count("\n", 0, found.start()) + 1, printable(found[0])
        raise Unreadable(problem, code="not-text", file=file, row=row, character=character)
    return text


def _refuse_other_formats(data: bytes, file: str) -> None:
    if data.startswith(_OLD_EXCEL):
        problem = "{file} is an old .xls file or has a password; save it as a plain .xlsx or as CSV"
        raise Unreadable(problem, code="old-workbook", file=file)
    if data.startswith((ZIP, b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise Unreadable("{file} is not plain text; save it as text", code="not-plain", file=file)
