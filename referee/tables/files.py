"""From a path to its bytes, and from bytes to text."""

import codecs
import os
from pathlib import Path

from referee.encoding import decode_line, wide_encoding
from referee.errors import Unreadable
from referee.text import CONTROL, printable

MOST_BYTES = 16 * 1024 * 1024

ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_text(path: str | os.PathLike[str]) -> str:
    """A text file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain newlines.

    Raises `Unreadable`.
    """
    return text_of(read_bytes(path), name_of(path))


def name_of(path: str | os.PathLike[str]) -> str:
    return printable(os.fspath(path))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Unreadable(f"{name_of(path)} cannot be read: {cause}") from None
    if len(data) > MOST_BYTES:
        raise Unreadable(f"{name_of(path)} is past the limit of {MOST_BYTES >> 20} MiB")
    return data


def text_of(data: bytes, file: str) -> str:
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(
            f"{file} is an old .xls file or has a password; save it as a plain .xlsx or as CSV"
        )
    if data.startswith((ZIP, b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise Unreadable(f"{file} is not plain text; save it as text")
    if wide := wide_encoding(data):
        try:
            data = data.decode(wide).encode()
        except UnicodeDecodeError:
            problem = f"a {wide[:6].upper()} character is damaged or cut off"
            raise Unreadable(f"{file}: {problem}") from None
    # DOS ended a text file with Ctrl-Z.
    lines = data.removesuffix(b"\x1a").replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
    if _is_cut_off(data):
        raise Unreadable(f"{file} ends in the middle of a character, so it has been cut off")
    texts = [decode_line(line.removeprefix(codecs.BOM_UTF8)) for line in lines]
    for number, text in enumerate(texts, 1):
        if found := CONTROL.search(" ".join(text.split())):
            raise Unreadable(
                f"{file}, line {number}: {printable(found[0])} is not text in UTF-8, UTF-16 or "
                "Windows-1252; save the file as UTF-8"
            )
    return "\n".join(texts)


def _is_cut_off(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        # A last "é" of Windows-1252 also looks like the start of a UTF-8 character.
        is_utf_8 = not data[: error.start].isascii() or data[error.start] in b"\xc2\xc3\xe2"
        return error.reason == "unexpected end of data" and is_utf_8
    return False
