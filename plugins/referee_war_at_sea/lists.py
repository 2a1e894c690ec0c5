"""Reads a collection or a fleet list from a spreadsheet, JSON or a typed list."""

import os
from functools import partial
from pathlib import Path

from referee import Unreadable
from referee.tables import NoHeader, read_table, read_text
from referee.text import printable
from referee_war_at_sea import json_cards
from referee_war_at_sea.card_rows import COLUMNS, entries_of
from referee_war_at_sea.collection import Collection, Entry, told_apart
from referee_war_at_sea.titles import may_head_a_table
from referee_war_at_sea.typed_lists import could_be_a_card, read_typed
from referee_war_at_sea.unit_types import Added


def read_list(path: str | os.PathLike[str], collection: Collection) -> list[Entry]:
    """The entries of a file, in order. The collection gives the facts that the file leaves out."""
    file = printable(os.fspath(path))
    if Path(path).suffix.lower() == ".json":
        entries = _from_json(read_text(path), file, collection)
    else:
        entries = _table_or_text(path, file, collection)
    if not entries:
        raise Unreadable("{file} lists no cards", code="no-cards", file=file)
    return told_apart(entries)


def collection_in(path: os.PathLike[str], types: Added) -> str:
    return str(Collection.of(read_list(path, Collection.of((), types))))


def _from_json(text: str, file: str, collection: Collection) -> list[Entry]:
    rows = json_cards.read_rows(text, file, COLUMNS, collection)
    return entries_of(rows, f"{file}, card", collection, has_header=False)


def _table_or_text(path: str | os.PathLike[str], file: str, collection: Collection) -> list[Entry]:
    others: dict[int, str] = {}
    is_item = partial(could_be_a_card, collection=collection)
    try:
        rows = read_table(path, COLUMNS, left_out=others.__setitem__, is_item=is_item)
    except NoHeader as error:
        if error.text is None:
            raise
        if json_cards.is_json(error.text):
            return _from_json(error.text, file, collection)
        try:
            return read_typed(error.text, file, collection)
        except Unreadable as second:
            if Path(path).suffix.lower() not in (".csv", ".tsv"):
                raise
            both = second.fault.within("{table}. Nor is it a typed list: {}", table=str(error))
            raise Unreadable(both) from None
    for number, text in others.items():
        if rows and number < rows[0].number and not may_head_a_table(text, collection):
            problem = (
                "{file}, row {row}: {text:quoted} may be a card, but is above the header; "
                "move it down, or if it is a title, put '# ' before it"
            )
            raise Unreadable(problem, code="above-header", file=file, row=number, text=text)
    return entries_of(rows, f"{file}, row", collection, has_header=True)
