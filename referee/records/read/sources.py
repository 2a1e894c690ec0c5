"""The games in files, folders, a text or a `Record`: first as chunks of bytes, and then parsed.

The reader of JSON is imported on use, since it loads much that the notation has no need of.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from attrs import evolve

from referee.encoding import (
    NOT_AS_NAMED,
    EncodingGuessed,
    as_named,
    extends_ascii,
    guess_at,
    is_cut_off,
)
from referee.errors import Unreadable
from referee.faults import Fault
from referee.record import Record
from referee.records.read import text_form
from referee.records.read.files import (
    ENDINGS,
    blocks_of_file,
    blocks_of_text,
    encoding_named,
    ending_of,
    files_in,
)
from referee.records.read.parsed import ParsedRecord
from referee.records.read.places import Original
from referee.records.read.splitting import Chunk, chunks
from referee.rulebook.given import GivenTerms

Path: TypeAlias = str | os.PathLike[str]


def chunks_in(
    paths: Path | Record | Iterable[Path | Record], encoding: str | None = None
) -> Iterator[Chunk]:
    listed = [paths] if isinstance(paths, str | os.PathLike | Record) else paths
    return _chunks_of_each(listed, encoding_named(encoding))


def _chunks_of_each(listed: Iterable[Path | Record], encoding: str | None) -> Iterator[Chunk]:
    for number, each in enumerate(listed, 1):
        if isinstance(each, Record):
            yield Chunk("<record>", number, b"", record=each)
        else:
            yield from _chunks_at(os.fspath(each), encoding)


def _chunks_at(path: str, encoding: str | None) -> Iterator[Chunk]:
    files = files_in(path)
    if not files:
        problem = "no record found: the folder has no file ending in {endings:or}"
        yield Chunk(path, 1, b"", fault=(1, Fault("empty-folder", problem, endings=ENDINGS)))
    for file in files:
        yield from _marked(chunks(file, blocks_of_file(file, encoding)), encoding)


def chunks_of_text(text: str | bytes, encoding: str | None = None) -> Iterator[Chunk]:
    encoding = encoding_named(encoding)
    return _marked(chunks("<text>", blocks_of_text(text, encoding)), encoding)


def chunks_made_from(text: str, file: str, original: Original) -> Iterator[Chunk]:
    """The games of a text in the notation, whose places are those of another file."""
    for chunk in chunks_of_text(text):
        last = chunk.line + chunk.data.removesuffix(b"\n").count(b"\n")
        yield evolve(chunk, file=file, original=original.between(chunk.line, last))


def _marked(found: Iterator[Chunk], encoding: str | None) -> Iterator[Chunk]:
    return (evolve(chunk, encoding=encoding) for chunk in found) if encoding else found


def parse(found: Iterable[Chunk], given: GivenTerms) -> Iterator[ParsedRecord]:
    for chunk in found:
        if chunk.record is not None:
            from referee.records.read.json_form import bound

            yield bound(chunk.record, given, chunk.file, chunk.line)
            continue
        guessed = None
        if chunk.encoding:
            chunk = _as_utf_8(chunk, chunk.encoding)
        elif not chunk.data.isascii() and not is_cut_off(chunk.data):
            guess = guess_at(chunk.data)
            if guess and not guess.is_sure:
                guessed = EncodingGuessed(chunk.file, chunk.line + guess.line, guess.encoding)
        read = _read_json if chunk.is_json else _read_notation
        for parsed in read(chunk, given):
            parsed.guessed = guessed
            yield parsed


def _read_json(chunk: Chunk, given: GivenTerms) -> Iterable[ParsedRecord]:
    from referee.records.read.json_form import read_chunk

    return read_chunk(chunk, given)


def _read_notation(chunk: Chunk, given: GivenTerms) -> Iterator[ParsedRecord]:
    yield text_form.read_chunk(chunk, given)


def _as_utf_8(chunk: Chunk, encoding: str) -> Chunk:
    """The chunk, as far as it is in the encoding that was named."""
    # A file that is really in UTF-16 or the like has been made UTF-8 before it was split.
    codec = encoding if extends_ascii(encoding) else "utf-8"
    try:
        return evolve(chunk, data=as_named(chunk.data, codec))
    except UnicodeDecodeError as error:
        whole = error.object[: error.object.rfind(b"\n", 0, error.start) + 1]
        fault = Fault("wrong-encoding", NOT_AS_NAMED, encoding=encoding)
        line = chunk.line + whole.count(b"\n")
        return evolve(chunk, data=as_named(whole, codec), fault=(line, fault))


def parse_one(
    record: Record | str | bytes | dict[str, Any], given: GivenTerms, encoding: str | None = None
) -> ParsedRecord:
    """One game, from a record, its data or its text."""
    if isinstance(record, dict | Record):
        from referee.records.read.json_form import read_record, record_of

        return read_record(record_of(record) if isinstance(record, dict) else record, given)
    if not isinstance(record, str | bytes):
        problem = "expected a record or its text, not {got}; read a file first"
        raise Unreadable(problem, code="not-a-record", got=f"{record!r:.80}")
    if isinstance(record, str) and "\n" not in record and ending_of(record) in ENDINGS:
        problem = "{file:quoted} looks like a file's name; pass the text that it holds"
        raise Unreadable(problem, code="name-for-text", file=record)
    first, *more = islice(parse(chunks_of_text(record, encoding), given), 2)
    if more:
        first.raise_fault()
        problem = "a second game starts here; give one game at a time"
        raise Unreadable(problem, more[0].first_line, code="second-game")
    return first
