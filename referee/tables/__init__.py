"""Users' own lists, read as they are really saved: CSV, .xlsx, JSON and plain text."""

from referee.encoding import decode_text
from referee.encoding.json_text import JsonObject, json_values, parse_json
from referee.tables.files import read_text
from referee.tables.options import option_text
from referee.tables.quantities import check_name, check_quantities
from referee.tables.reading import NoHeader, read_table, rows_from
from referee.tables.rows import Column, Row

__all__ = [
    "Column",
    "JsonObject",
    "NoHeader",
    "Row",
    "check_name",
    "check_quantities",
    "decode_text",
    "json_values",
    "option_text",
    "parse_json",
    "read_table",
    "read_text",
    "rows_from",
]
