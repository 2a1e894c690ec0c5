"""Users' own lists, read as they are really saved: CSV, .xlsx and plain text."""

from referee.encoding import EncodingGuessed
from referee.tables.files import read_text
from referee.tables.reading import NoHeader, read_table
from referee.tables.rows import Column, Row

__all__ = ["Column", "EncodingGuessed", "NoHeader", "Row", "read_table", "read_text"]
