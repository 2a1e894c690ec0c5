"""Users' own lists, read as they are really saved: CSV, .xlsx, JSON and plain text."""

from referee.encoding import decode_text
from referee.json_text import JsonObject, json_values, parse_json
from referee.tables.files import read_text
from referee.tables.reading import NoHeader, read_table
from referee.tables.rows import Column, Row

__all__ = [
    "Column",
    "JsonObject",
    "NoHeader",
    "Row",
    "decode_text",
    "json_values",
    "parse_json",
    "read_table",
    "read_text",
]
