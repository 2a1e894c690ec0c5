"""From paths to blocks of text, from standard input and gzip too."""

import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, BytesIO
from itertools import chain

from referee.encoding import decode_blocks
from referee.errors import Unreadable

ENDINGS = (".game", ".json", ".jsonl")

# Smaller than the limit on a line, so that a line that is too long always crosses a block's edge.
_BLOCK = 64 * 1024


def ending_of(path: str) -> str:
    """`.game` for both `a.game` and `A.GAME.gz`."""
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]  # noqa: PTH122


def blocks_of_file(path: str, encoding: str | None = None) -> Iterator[str]:
    """A file's text, with plain newlines. Raises `Unreadable`."""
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


def blocks_of_text(text: str | bytes, encoding: str | None = None) -> Iterator[str]:
    if isinstance(text, bytes):
        return blocks_of(BytesIO(text), encoding)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))


def blocks_of(file: BufferedIOBase, encoding: str | None = None) -> Iterator[str]:
    blocks = iter(lambda: file.read1(_BLOCK), b"")
    start = next(blocks, b"")
    # No text starts with the first of gzip's two bytes, and a pipe may give only that one.
    is_packed = start == b"\x1f" or start.startswith(b"\x1f\x8b")
    blocks = chain([start], blocks)
    yield from decode_blocks(_unpacked(blocks) if is_packed else blocks, encoding)


def _unpacked(blocks: Iterable[bytes]) -> Iterator[bytes]:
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
