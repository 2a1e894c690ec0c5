"""A rules arbiter for board games. `start` begins a match, and `check` judges records."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__all__ = [
    "BadSetup",
    "ChanceRequest",
    "Choices",
    "HouseRule",
    "Illegal",
    "JournalError",
    "Match",
    "Move",
    "Outcome",
    "PluginError",
    "Problem",
    "Record",
    "RefereeError",
    "Report",
    "Ruling",
    "Scripted",
    "Seeded",
    "SystemDice",
    "TableDice",
    "Tag",
    "Unreadable",
    "Violation",
    "check",
    "check_text",
    "hookimpl",
    "reopen",
    "resume",
    "start",
    "to_data",
]

if TYPE_CHECKING:
    from referee.checking import check, check_text
    from referee.data import to_data
    from referee.discovery.hooks import hookimpl
    from referee.errors import BadSetup, Illegal, PluginError, RefereeError, Unreadable, Violation
    from referee.match.choosing import Choices
    from referee.match.match import Match
    from referee.match.sources import Scripted, Seeded, SystemDice, TableDice
    from referee.records.check.report import Problem, Report
    from referee.records.journal.file import JournalError
    from referee.records.record import Move, Record, Tag
    from referee.rulebook.ruling import Ruling
    from referee.rules.chance import ChanceRequest
    from referee.rules.house import HouseRule
    from referee.starting import reopen, resume, start
    from referee.turns import Outcome
else:
    # Each name is imported when it is first used, so a program loads only the parts that it needs.
    _HOMES = {
        "data": "to_data",
        "errors": "BadSetup Illegal PluginError RefereeError Unreadable Violation",
        "match.choosing": "Choices",
        "match.match": "Match",
        "records.record": "Move Record Tag",
        "match.sources": "Scripted Seeded SystemDice TableDice",
        "checking": "check check_text",
        "records.journal.file": "JournalError",
        "records.check.report": "Problem Report",
        "rules.chance": "ChanceRequest",
        "discovery.hooks": "hookimpl",
        "rules.house": "HouseRule",
        "rulebook.ruling": "Ruling",
        "starting": "reopen resume start",
        "turns": "Outcome",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(_import_module(f"referee.{home}"), name)
                return value
        raise AttributeError(f"module 'referee' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
