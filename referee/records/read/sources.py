"""The games in files, folders, a text or a `Record`: first as chunks of text, and then parsed."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from attrs import evolve

from referee.encoding import encoding_named
from referee.errors import Unreadable
from referee.record import Record
from referee.records.read import json_form, text_form
from referee.records.read.files import (
    ENDINGS,
    blocks_of_file,
    blocks_of_text,
    ending_of,
)
from referee.records.read.folders import looks_like_a_record, records_and_others
from referee.records.read.parsed import ParsedRecord
from referee.records.read.places import Original
from referee.records.read.splitting import Chunk, chunks
from referee.rulebook.given import GivenTerms

FilePath: TypeAlias = str | os.PathLike[str]

_EMPTY_FOLDER = "no record found: the folder has no file ending in {endings:or}"
_LEFT_OUT = (
    "this file looks like a record, but is left out, since it does not end in {endings:or}; "
    "rename it, name it beside the folder, or move it away"
)


def chunks_in(
    paths: FilePath | Record | Iterable[FilePath | Record], encoding: str | None = None
) -> Iterator[Chunk]:
    listed = [paths] if isinstance(paths, str | os.PathLike | Record) else paths
    return _chunks_of_each(listed, encoding_named(encoding))


def _chunks_of_each(listed: Iterable[FilePath | Record], encoding: str | None) -> Iterator[Chunk]:
    named, left_out = set(), []
    for number, each in enumerate(listed, 1):
        if isinstance(each, Record):
            yield Chunk("<record>", number, "", record=each)
            continue
        path = os.fspath(each)
        files, others = records_and_others(path)
        named.add(os.path.normpath(path))
        left_out += (alike := list(filter(looks_like_a_record, others)))
        if not files and not alike:
            error = Unreadable(_EMPTY_FOLDER, 1, code="empty-folder", endings=ENDINGS)
            yield Chunk(path, 1, "", fault=error)
        for file in files:
            yield from chunks(file, blocks_of_file(file, encoding))
    for file in left_out:
        if os.path.normpath(file) not in named:
            error = Unreadable(_LEFT_OUT, 1, code="left-out", endings=ENDINGS)
            yield Chunk(file, 1, "", fault=error)


def chunks_of_text(text: str | bytes, encoding: str | None = None) -> Iterator[Chunk]:
    return chunks("<text>", blocks_of_text(text, encoding_named(encoding)))


def chunks_made_from(text: str, file: str, original: Original) -> Iterator[Chunk]:
    """The games of a text in the notation, whose places are those of another file."""
    for chunk in chunks_of_text(text):
        last = chunk.line + chunk.text.removesuffix("\n").count("\n")
        yield evolve(chunk, file=file, original=original.between(chunk.line, last))


def parse(found: Iterable[Chunk], given: GivenTerms) -> Iterator[ParsedRecord]:
    for chunk in found:
        if chunk.is_json or chunk.record is not None:
            yield from json_form.read_chunk(chunk, given)
        else:
            yield text_form.read_chunk(chunk, given)


def parse_one(
    record: Record | str | bytes | dict[str, Any], given: GivenTerms, encoding: str | None = None
) -> ParsedRecord:
    """One game, from a record, its data or its text."""
    if isinstance(record, dict | Record):
        return json_form.read_record(
            json_form.record_of(record) if isinstance(record, dict) else record, given
        )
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
