"""Reads shots or ships from a table, as CSV or .xlsx."""

import re
from itertools import islice

from referee.tables import Column, read_table
from referee.text import fold
from referee_sea_battle.logs.fields import (
    NAMES,
    SYNONYMS,
    Field,
    Fields,
    NamedGames,
    as_text,
    has_a_place,
)
from referee_sea_battle.logs.log import LogFile, LogLine
from referee_sea_battle.logs.patterns import LONGEST_LINE

_COLUMNS = [Column(name, synonyms, required=False) for name, synonyms in SYNONYMS.items()]
_NO_PART_OF_A_NAME = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[^\w,;|\t]")


def has_a_header(text: str) -> bool:
    """Whether one of the first lines has a heading for cells. A lone word heads only the first."""
    for place, line in enumerate(islice(re.finditer(".+", text), 50)):
        headings = re.split("[,;|\t]", _NO_PART_OF_A_NAME.sub("", line[0][:LONGEST_LINE]))
        if has_a_place([NAMES.get(fold(each)) for each in headings]) and (
            headings[1:] or not place
        ):
            return True
    return False


def read_rows(log: LogFile, text: str | None) -> None:
    """A workbook has no `text`."""
    others: dict[int, str] = {}
    encoding = log.flags.encoding
    rows = read_table(log.file, _COLUMNS, encoding=encoding, text=text, left_out=others.__setitem__)
    games, texts = NamedGames(log), dict(others)
    for row in rows:
        found: list[Field] = [(name, name, row[name]) for name in SYNONYMS if name in row]
        found += [(None, heading, value) for heading, value in row.others.items()]
        texts[row.number] = as_text(found)
        if not log.skips(row.number, texts[row.number]):
            fields = Fields(log, LogLine(log.file, row.number), found, row)
            games.turn_to(fields)
            fields.read_move(None)
            fields.finish()
    for number, other in others.items():
        log.leave_or_skip(number, other)
    games.refuse_strays()
    if text is None:
        log.lines = [texts.get(number + 1, "") for number in range(max(texts, default=0))]
