"""From paths to blocks of bytes: folders, gzip, UTF-16 and line endings."""

import codecs
import os
import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, BytesIO
from itertools import chain

from referee.encoding import (
    CUT_OFF,
    UNKNOWN,
    decoded,
    guess_at,
    is_cut_off,
    is_encoding,
    named_encoding,
    wide_encoding,
)
from referee.errors import BadSetup, Unreadable
from referee.faults import Fault

ENDINGS = (".game", ".json", ".jsonl")

# Smaller than the limit on a line, so that a line that is too long always crosses a block's edge.
_BLOCK = 64 * 1024


def ending_of(path: str) -> str:
    """`.game` for both `a.game` and `A.GAME.gz`."""
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]  # noqa: PTH122


def files_in(path: str) -> list[str]:
    """The path itself or, for a folder, the records at any depth in it, by name."""
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112
        return [path]
    found: list[str] = []
    # A folder that cannot be listed stays in, so that reading it reports why.
    unlisted: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=unlisted.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        records = (name for name in names if ending_of(name) in ENDINGS and name[0] != ".")
        found += [os.path.join(folder, name) for name in records]  # noqa: PTH118
    return sorted(found + [error.filename for error in unlisted])


def encoding_named(encoding: str | None) -> str | None:
    """The caller's encoding, or else that of `--encoding`. Raises `BadSetup`."""
    if encoding is not None and not is_encoding(encoding):
        raise BadSetup(UNKNOWN, "encoding", code="unknown-encoding", word=encoding)
    return encoding or named_encoding.get()


def blocks_of_file(path: str, encoding: str | None = None) -> Iterator[bytes]:
    """A file's text, with `\\n` line endings, in bytes that extend ASCII. Raises `Unreadable`."""
    try:
        if path == "-":
            if sys.stdin is None:
                raise ValueError("standard input is closed")
            yield from blocks_of(sys.stdin.buffer, encoding)  # type: ignore[arg-type]
        else:
            with open(path, "rb") as file:  # noqa: PTH123
                yield from blocks_of(file, encoding)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Unreadable(
            "the file cannot be read: {cause}", code="cannot-read", cause=cause
        ) from None


def blocks_of_text(text: str | bytes, encoding: str | None = None) -> Iterator[bytes]:
    if isinstance(text, bytes):
        return blocks_of(BytesIO(text), encoding)
    return _with_plain_newlines(_read(BytesIO(text.encode("utf-8", "replace"))))


def blocks_of(file: BufferedIOBase, encoding: str | None = None) -> Iterator[bytes]:
    start, blocks = _peek(_read(file))
    if start.startswith(b"\x1f\x8b"):
        start, blocks = _peek(_unpacked(blocks))
    if wide := wide_encoding(start, encoding):
        blocks = _transcoded(blocks, wide)
    yield from _with_plain_newlines(blocks)


def _read(file: BufferedIOBase) -> Iterator[bytes]:
    return iter(lambda: file.read1(_BLOCK), b"")


def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    start = b""
    while len(start) < 4 and (block := next(blocks, b"")):
        start += block
    return start, chain([start], blocks)


def _unpacked(blocks: Iterable[bytes]) -> Iterator[bytes]:
    import zlib

    member = None
    try:
        for block in blocks:
            more = True
            while more:
                if member is None and not block.strip(b"\0"):
                    break
                member = member or zlib.decompressobj(wbits=31)
                if text := member.decompress(block, _BLOCK):
                    yield text
                block = member.unused_data if member.eof else member.unconsumed_tail
                more = bool(block or text)
                if member.eof:
                    member = None
    except zlib.error as error:
        problem = "the compressed file is damaged ({cause})"
        raise Unreadable(problem, code="damaged-gzip", cause=str(error)) from None
    if member is not None:
        raise Unreadable("the compressed file is cut off", code="cut-off-gzip")


def _transcoded(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for block in blocks:
            yield decoder.decode(block).encode()
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(encoding, "replace").encode()
        name = encoding.upper().removesuffix("-LE").removesuffix("-BE")
        problem = "a {encoding} character is damaged or cut off"
        raise Unreadable(problem, code="damaged-character", encoding=name) from None


def _with_plain_newlines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for block in filter(None, blocks):
        plain = block[1:] if after_return and block[0] == 10 else block
        after_return = block[-1] == 13
        if b"\r" in plain:
            plain = plain.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if plain:
            yield plain


def decode(data: bytes) -> tuple[str, Fault | None]:
    """The text of some lines, and what is wrong with the last of them if it is cut off."""
    if data.isascii():
        return data.decode(), None
    if is_cut_off(data):
        return data[: data.rfind(b"\n") + 1].decode(), Fault(
            "cut-off-character", f"the file {CUT_OFF}"
        )
    return decoded(data, guess_at(data)), None
