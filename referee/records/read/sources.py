"""The games in files, folders, a text or a `Record`: first as chunks of bytes, and then parsed."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from referee.errors import Unreadable
from referee.records.read import json_form, text_form
from referee.records.read.files import ENDINGS, blocks_of_file, blocks_of_text, ending_of, files_in
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import Chunk, chunks
from referee.records.record import Record
from referee.rulebook.given import GivenTerms
from referee.text import listing, shown

Path: TypeAlias = str | os.PathLike[str]


def chunks_in(paths: Path | Iterable[Path]) -> Iterator[Chunk]:
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = os.fspath(given)
        files = files_in(path)
        if not files:
            problem = f"no record found: the folder has no file ending in {listing(ENDINGS, 'or')}"
            yield Chunk(path, 1, b"", fault=(1, problem))
        for file in files:
            yield from chunks(file, blocks_of_file(file))


def chunks_of_text(text: str | bytes) -> Iterator[Chunk]:
    return chunks("<text>", blocks_of_text(text))


def parse(found: Iterable[Chunk], given: GivenTerms) -> Iterator[ParsedRecord]:
    for chunk in found:
        if chunk.is_json:
            yield from json_form.read_chunk(chunk, given)
        else:
            yield text_form.read_chunk(chunk, given)


def parse_one(record: Record | str | bytes | dict[str, Any], given: GivenTerms) -> ParsedRecord:
    """One game, from a record, its data or its text."""
    if isinstance(record, dict):
        record = json_form.record_of(record)
    if isinstance(record, Record):
        return json_form.read_record(record, given)
    if not isinstance(record, str | bytes):
        raise Unreadable(f"expected a record or its text, not {record!r:.80}; read a file first")
    if isinstance(record, str) and "\n" not in record and ending_of(record) in ENDINGS:
        raise Unreadable(f"{shown(record)} looks like a file's name; pass the text that it holds")
    first, *more = islice(parse(chunks_of_text(record), given), 2)
    if more:
        first.raise_fault()
        raise Unreadable("a second game starts here; give one game at a time", more[0].first_line)
    return first
