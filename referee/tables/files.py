"""From a path to its bytes, and from bytes to text."""

import codecs
import os
import re
import warnings
from pathlib import Path

from referee import encoding as encodings
from referee.errors import Unreadable
from referee.tables.rows import LAST_ROW
from referee.text import printable

MOST_BYTES = 16 * 1024 * 1024

ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# The control characters that are no kind of space.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


def read_text(path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
    """A text file, with plain newlines. Raises `Unreadable`.

    `encoding` is that of a file which is not Unicode. Without it, Russian in Windows-1251 is
    recognised, and any other guess gives the warning `EncodingGuessed`.
    """
    return text_of(read_bytes(path), name_of(path), encoding)


def name_of(path: str | os.PathLike[str]) -> str:
    return printable(os.fspath(path))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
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
    if encoding is not None and not encodings.is_encoding(encoding):
        raise Unreadable(encodings.UNKNOWN, code="unknown-encoding", word=encoding)
    encoding = encoding or encodings.named_encoding.get()
    _refuse_other_formats(data, file)
    if wide := encodings.wide_encoding(data, encoding):
        try:
            data = data.decode(wide).encode()
        except UnicodeError:
            problem = "{file}: a {encoding} character is damaged or cut off"
            name = wide.upper().removesuffix("-LE").removesuffix("-BE")
            raise Unreadable(problem, code="damaged-character", file=file, encoding=name) from None
    # DOS ended a text file with Ctrl-Z.
    data = data.removesuffix(b"\x1a").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    filled = data.rstrip(b"\n")
    if filled.count(b"\n") > LAST_ROW:
        problem = "{file} is past the limit of {most:,} lines, blank ones included"
        raise Unreadable(problem, code="too-many-lines", file=file, most=LAST_ROW)
    if encoding is None and encodings.is_cut_off(data):
        raise Unreadable("{file} " + encodings.CUT_OFF, code="cut-off-character", file=file)
    return _decoded(filled, file, encoding) + "\n" * (len(data) - len(filled))


def _refuse_other_formats(data: bytes, file: str) -> None:
    if data.startswith(_OLD_EXCEL):
        problem = "{file} is an old .xls file or has a password; save it as a plain .xlsx or as CSV"
        raise Unreadable(problem, code="old-workbook", file=file)
    if data.startswith((ZIP, b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise Unreadable("{file} is not plain text; save it as text", code="not-plain", file=file)


def _decoded(data: bytes, file: str, encoding: str | None) -> str:
    try:
        data = encodings.as_named(data, encoding) if encoding else data
    except UnicodeDecodeError as error:
        problem = "{file}, line {row}: " + encodings.NOT_AS_NAMED
        row = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            problem, code="wrong-encoding", file=file, row=row, encoding=encoding
        ) from None
    guess = encodings.guess_at(data)
    text = encodings.decoded(data, guess)
    if found := _NOT_TEXT.search(text):
        raise Unreadable(
            "{file}, line {row}: {character} is not text in UTF-8, UTF-16 or Windows-1252; "
            "save the file as UTF-8",
            code="not-text",
            file=file,
            row=text.count("\n", 0, found.start()) + 1,
            character=printable(found[0]),
        )
    if guess and not guess.is_sure:
        warnings.warn(encodings.EncodingGuessed(file, guess.line + 1, guess.encoding), stacklevel=4)
    return text
