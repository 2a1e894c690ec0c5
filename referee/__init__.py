"""A rules arbiter for board games. `start` begins a match, and `check` judges records."""

from referee.data import to_data
from referee.errors import BadSetup, Illegal, PluginError, RefereeError, Unreadable, Violation
from referee.match.choosing import Choices
from referee.match.match import Match
from referee.match.record import Move, Record, Tag
from referee.match.sources import Scripted, Seeded, SystemDice, TableDice
from referee.records.checking import check, check_text
from referee.records.journal import JournalError
from referee.records.report import Problem, Report
from referee.rules.chance import ChanceRequest
from referee.rules.hooks import hookimpl
from referee.rules.house import HouseRule
from referee.rules.ruling import Ruling
from referee.starting import reopen, resume, start
from referee.turns import Outcome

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
