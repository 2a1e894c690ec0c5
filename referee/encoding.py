"""Tells apart the encodings that people save text in."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple

GUESSED = (
    "the text is not UTF-8, and is read as {encoding}; if that garbles it, "
    "name its encoding with --encoding, or save it as UTF-8"
)
CUT_OFF = "ends in the middle of a character, so it has been cut off"
UNKNOWN = "unknown encoding {word:quoted}; expected one such as utf-8, windows-1251 or koi8-r"
NOT_AS_NAMED = "this is not text in {encoding}"

named_encoding: ContextVar[str | None] = ContextVar("named_encoding", default=None)
"""What `--encoding` says, for the files that a command reads by way of a plugin's code."""

_NO_FILE_IS_IN = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap")
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
_WORDS_WEIGHED = 2000
# The bytes that are letters in Windows-1251, with any plain letters and digits that touch them.
_WORD = re.compile(
    rb"(?<![0-9A-Za-z])[0-9A-Za-z]*+[\xa8\xb8\xc0-\xff][0-9A-Za-z\xa8\xb8\xc0-\xff]*"
)
# A letter and a number is a cell, but "Ч3" has the bytes of the count "×3".
_CYRILLIC = re.compile("[а-яё]{2,}[0-9]*|(?!ч)[а-яё][0-9]+")
_MIXED = re.compile("[a-z][а-яё]|[а-яё][a-z]")
_NOT_RUSSIAN = re.compile(
    "^[ъыь]|[аеёиоуыэюяйъь][ъыь]|[^аеёиоуыэюя]й|[гкхжчшщ]ы|[жчшщ]я|ъ(?![еёюя])|щ[^аеёиуьн]"
    "|[аеёиоуыэюя]{4}|[^аеёиоуыэюяь]{5}|^[^аеёиоуыэюя]{3,}$"
)


class EncodingGuessed(UserWarning):
    """Warns that `file` is not UTF-8 from `line` on, and was read as `encoding` on a guess."""

    def __init__(self, file: str, line: int, encoding: str) -> None:
        super().__init__(file, line, encoding)
        self.file, self.line, self.encoding = file, line, encoding

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {GUESSED.format(encoding=self.encoding)}"


class Guess(NamedTuple):
    """What the lines that are not UTF-8 are in. `line` is the first of them, counted from 0."""

    encoding: str
    line: int
    is_sure: bool


@contextmanager
def assuming(encoding: str | None) -> Iterator[None]:
    before = named_encoding.set(encoding or named_encoding.get())
    try:
        yield
    finally:
        named_encoding.reset(before)


def is_encoding(name: object) -> bool:
    try:
        return bool("a".encode(name)) and codecs.lookup(name).name not in _NO_FILE_IS_IN  # type: ignore[arg-type]
    except (LookupError, ValueError, TypeError):
        return False


def extends_ascii(encoding: str) -> bool:
    """Whether lines and keywords can be found in its bytes before they are decoded."""
    name = codecs.lookup(encoding).name
    return name == "utf-8-sig" or (
        "a:\n".encode(name) == b"a:\n" and not name.startswith(("iso2022", "utf-7", "hz"))
    )


def wide_encoding(start: bytes, named: str | None = None) -> str | None:
    """The encoding of a file with this start, if like UTF-16 it does not extend ASCII."""
    for encoding, mark in _MARKS.items():
        if start.startswith(mark):
            return encoding
    name = codecs.lookup(named).name if named and not extends_ascii(named) else None
    if name and name.startswith(("utf-16", "utf-32")) and b"\0" not in start[:400]:
        return None
    if name == "utf-32":
        return "utf-32-le" if start[0] else "utf-32-be"
    if name not in (None, "utf-16"):
        return name
    # Without a mark, UTF-16 shows as a zero beside every plain letter.
    even, odd = start[:400:2].count(0), start[1:400:2].count(0)
    if name or max(even, odd) > 4 * min(even, odd) + min(len(start), 400) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def is_utf_8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def is_cut_off(data: bytes) -> bool:
    """Whether this is UTF-8 that stops inside its last character."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        # A last "é" of Windows-1252 also looks like the start of a UTF-8 character.
        is_likely = not data[: error.start].isascii() or data[error.start] in b"\xc2\xc3\xd0\xe2"
        return error.reason == "unexpected end of data" and is_likely
    return False


def as_named(data: bytes, encoding: str) -> bytes:
    """The text as UTF-8. What is UTF-8 throughout stays so. Raises `UnicodeDecodeError`."""
    if is_utf_8(data):
        return data
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding).encode()


def guess_at(data: bytes) -> Guess | None:
    """Windows-1251 or Windows-1252, unless all is UTF-8. Only plain Russian is sure."""
    try:
        data.decode()
        return None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start)
        rest = data[data.rfind(b"\n", 0, error.start) + 1 :]
    others = rest
    if _holds_utf_8(rest):
        others = b"\n".join(each for each in rest.split(b"\n") if not is_utf_8(each))
    words = [found[0].decode("cp1251") for found in islice(_WORD.finditer(others), _WORDS_WEIGHED)]
    # Western languages put an accent among plain letters, and Russian has no plain letters.
    cyrillic = [word for word in words if _CYRILLIC.fullmatch(word.lower())]
    mixed = sum(_MIXED.search(word.lower()) is not None for word in words)
    if len(cyrillic) <= mixed or b"\x98" in others:
        return Guess("Windows-1252", line, False)
    return Guess("Windows-1251", line, 10 * mixed < len(cyrillic) and _is_russian(cyrillic))


def _holds_utf_8(data: bytes) -> bool:
    return not data.decode(errors="ignore").isascii()


def _is_russian(words: list[str]) -> bool:
    """Greek, Hebrew and KOI8-R fill the same bytes, but not with words that could be spoken."""
    spelt = {word for word in words if word.isalpha()}
    # A few words in capitals are initials or a row of column letters, but KOI8-R gives many.
    capitals = set(filter(str.isupper, spelt))
    spelt -= capitals if 2 * len(capitals) < len(spelt) else set()
    odd = [w for w in spelt if not (w.islower() or w.istitle()) or _NOT_RUSSIAN.search(w.lower())]
    return sum(map(len, spelt)) >= 6 and 10 * len(odd) < len(spelt)


def decoded(data: bytes, guess: Guess | None) -> str:
    """Each line is tried as UTF-8 by itself, since files in different encodings get joined."""
    if guess is None:
        return data.decode()
    # The five bytes that Windows-1252 lacks become characters that the readers refuse.
    if not _holds_utf_8(data):
        return data.decode(guess.encoding, "surrogateescape")
    return "\n".join(
        line.decode()
        if is_utf_8(line)
        else line.removeprefix(codecs.BOM_UTF8).decode(guess.encoding, "surrogateescape")
        for line in data.split(b"\n")
    )
