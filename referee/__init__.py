"""A rules arbiter for board games. `start` begins a match, and `check` judges records.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # `as` tells a type checker that the name is public.
    from referee.budget import Undecided as Undecided
    from referee.checking import check as check
    from referee.checking import check_text as check_text
    from referee.data import to_data as to_data
    from referee.data.describing import describe as describe
    from referee.data.describing import games as games
    from referee.discovery.hooks import hookimpl as hookimpl
    from referee.discovery.hooks import hooks_for as hooks_for
    from referee.errors import BadSetup as BadSetup
    from referee.errors import Illegal as Illegal
    from referee.errors import PluginError as PluginError
    from referee.errors import RefereeError as RefereeError
    from referee.errors import Unreadable as Unreadable
    from referee.errors import Violation as Violation
    from referee.match.choosing import Choices as Choices
    from referee.match.match import Match as Match
    from referee.match.sources import Scripted as Scripted
    from referee.match.sources import Seeded as Seeded
    from referee.match.sources import SystemDice as SystemDice
    from referee.match.sources import TableDice as TableDice
    from referee.record import Move as Move
    from referee.record import Record as Record
    from referee.record import Tag as Tag
    from referee.records.check.report import Problem as Problem
    from referee.records.check.report import Report as Report
    from referee.retelling import replay_html as replay_html
    from referee.rulebook.ruling import Ruling as Ruling
    from referee.rules.actions import Action as Action
    from referee.rules.chance import ChanceRequest as ChanceRequest
    from referee.rules.events import Event as Event
    from referee.rules.house import HouseRule as HouseRule
    from referee.rules.view import View as View
    from referee.starting import reopen as reopen
    from referee.starting import resume as resume
    from referee.starting import start as start
    from referee.storage.journal import JournalError as JournalError
    from referee.storage.rows import StoreError as StoreError
    from referee.store import Store as Store
    from referee.turns import Outcome as Outcome
else:
    # Each name is imported when it is first used, so that a match loads no heavy library.
    _HOMES = {
        "data": "to_data",
        "data.describing": "describe games",
        "errors": "BadSetup Illegal PluginError RefereeError Unreadable Violation",
        "match.choosing": "Choices",
        "match.match": "Match",
        "record": "Move Record Tag",
        "match.sources": "Scripted Seeded SystemDice TableDice",
        "checking": "check check_text",
        "storage.journal": "JournalError",
        "records.check.report": "Problem Report",
        "retelling": "replay_html",
        "rules": "Action Event Undecided View",
        "rules.chance": "ChanceRequest",
        "discovery.hooks": "hookimpl hooks_for",
        "rules.house": "HouseRule",
        "rulebook.ruling": "Ruling",
        "starting": "reopen resume start",
        "storage.rows": "StoreError",
        "store": "Store",
        "turns": "Outcome",
    }
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(_import_module(f"referee.{home}"), name)
                return value
        raise AttributeError(f"module 'referee' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
