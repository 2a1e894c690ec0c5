"""Reads shots or ships from a table, as CSV or .xlsx."""

from functools import partial

from referee import Unreadable
from referee.fleet import Fleet
from referee.rules import Fault
from referee.tables import Column, NoHeader, Row, read_table
from referee_sea_battle.logs.fields import SYNONYMS, Fields, has_a_place, plain
from referee_sea_battle.logs.log import Line, Log

_COLUMNS = [Column(name, synonyms, required=False) for name, synonyms in SYNONYMS.items()]


def read_rows(path: str, file: str, fleet: Fleet) -> Log | None:
    """None unless the file has a header that names a cell."""
    try:
        rows = read_table(path, _COLUMNS)
    except NoHeader:
        return None
    log, game = Log(), ""
    for row in rows:
        values = {name: row[name] for name in SYNONYMS if name in row}
        if not has_a_place(values):
            return None
        if "".join(values.values()) == "```":
            continue
        # People write a game's number beside its first shot only.
        game = plain(values.get("game", "")).removesuffix(".0") or game
        if game and "" in log.games:
            rows[0].refuse("game", Fault("no-game", "it is empty, though later rows name a game"))
        fields = Fields(values, Line(file, row.number), partial(_refusal, row))
        log.add(fields.entry(fleet), game, game)
    return log


def _refusal(row: Row, name: str, fault: Fault) -> Unreadable:
    row.refuse(name, fault)
