"""Tells apart the encodings that people save text in."""

import codecs


def wide_encoding(start: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file with this start is in, if any."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    # Without a mark, UTF-16 shows as a zero beside every plain letter.
    even, odd = start[:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(start), 400) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_line(line: bytes) -> str:
    """UTF-8, or else Windows-1252. Each line is tried by itself, as files of both get joined."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        # The five bytes that Windows-1252 lacks become characters that the readers refuse.
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "surrogateescape")
