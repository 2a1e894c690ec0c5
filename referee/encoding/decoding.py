"""Bytes become text here, for every reader. What is not Unicode is never guessed at."""

import codecs
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import IncrementalNewlineDecoder

from referee.errors import BadSetup, Unreadable

_ADVICE = "name its encoding with --encoding, such as windows-1250, or save it as UTF-8"
_NO_FILE_IS_IN = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap")

# No text decodes to half a surrogate pair, so one can stand for the bytes that are no text.
_NO_TEXT = "\udcff"
codecs.register_error("referee.mark", lambda error: (_NO_TEXT, error.end))

# What `--encoding` says, for the files that a command reads by way of a plugin's code.
_assumed: ContextVar[str | None] = ContextVar("encoding", default=None)


@contextmanager
def assuming(encoding: str | None) -> Iterator[None]:
    before = _assumed.set(encoding_named(encoding))
    try:
        yield
    finally:
        _assumed.reset(before)


def encoding_named(encoding: str | None) -> str | None:
    """The caller's encoding, or else that of `--encoding`. Raises `BadSetup`."""
    if encoding is None:
        return _assumed.get()
    try:
        if "a".encode(encoding) and codecs.lookup(encoding).name not in _NO_FILE_IS_IN:
            return encoding
    except (LookupError, ValueError, TypeError):
        pass
    problem = "unknown encoding {word:quoted}; expected one such as utf-8, windows-1251 or koi8-r"
    raise BadSetup(problem, "encoding", code="unknown-encoding", word=encoding)


def decode_text(data: bytes, *, encoding: str | None = None) -> str:
    """The text of UTF-8, UTF-16 or UTF-32, with plain newlines.

    `encoding` is that of data which is not Unicode. Without it, such data is `Unreadable`, with
    the line.
    """
    return "".join(decode_blocks([data], encoding))


def decode_blocks(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """As `decode_text`, for a stream. It gives all the text before a fault, and then raises."""
    named, stream, line = encoding_named(encoding), filter(None, blocks), 1
    block = b""
    while len(block) < 4 and not block.endswith(b"\n") and (more := next(stream, b"")):
        block += more
    codec: str = json.detect_encoding(block)
    # One `--encoding` serves all the files of a command, and some of them may be UTF-8.
    may_be_utf_8 = False
    if named and codec == "utf-8":
        codec, may_be_utf_8 = named, True
    decoder, newlines = _decoder(codec), IncrementalNewlineDecoder(None, translate=True)
    while True:
        if may_be_utf_8 and not block.isascii():
            block += next(stream, b"") if block[-1] > 127 else b""
            may_be_utf_8, tried = False, _decoder("utf-8").decode(block)
            if _NO_TEXT not in tried and not tried.isascii():
                codec, decoder = "utf-8", _decoder("utf-8")
        try:
            text, fault, _ = decoder.decode(block, final=not block).partition(_NO_TEXT)
        except UnicodeError:  # UTF-16 or UTF-32 was named, and the file has no mark.
            text, fault = "", _NO_TEXT
        if text := newlines.decode(text, final=bool(fault) or not block):
            line += text.count("\n")
            yield text
        if fault:
            raise _no_text(line, codec.upper().removesuffix("-SIG"), at_the_end=not block)
        if not block:
            return
        block = next(stream, b"")


def _decoder(codec: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(codec)("referee.mark")


def _no_text(line: int, encoding: str, at_the_end: bool) -> Unreadable:
    if at_the_end:
        problem = "the file ends in the middle of a {encoding} character; unless it is cut off, "
        return Unreadable(problem + _ADVICE, line, code="cut-off-character", encoding=encoding)
    problem = "this is not text in {encoding}; "
    return Unreadable(problem + _ADVICE, line, code="wrong-encoding", encoding=encoding)
