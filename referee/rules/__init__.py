"""What a game or a house rule is written with."""

from importlib import import_module
from typing import TYPE_CHECKING

from referee.budget import Budget, Undecided
from referee.faults import Fault, says
from referee.rules.actions import Action, SeatName, ShipName
from referee.rules.chance import Chance
from referee.rules.checks import Check, Ending, Remark, Rules, Score
from referee.rules.common import Abandon, AgreeDraw, Forfeit, Resign
from referee.rules.events import Drew, Ended, Event, PutOut, Rolled, Said, Sealed, Unsealed
from referee.rules.forms import Field, Form, list_or_forms
from referee.rules.game import Game
from referee.rules.house import Note
from referee.rules.options import Option
from referee.rules.placing.actions import Lift, Place
from referee.rules.placing.kit import Placing
from referee.rules.questions import operation, question
from referee.rules.solvers import Case, Search, Solver
from referee.rules.step import Step
from referee.rules.verbs import Answer, Verb
from referee.rules.view import Setup, View
from referee.rules.words import Words
from referee.rules.world import World

__all__ = [
    "Abandon",
    "Action",
    "AgreeDraw",
    "Answer",
    "Budget",
    "Case",
    "Chance",
    "Check",
    "Drew",
    "Ended",
    "Ending",
    "Event",
    "Fault",
    "Field",
    "Forfeit",
    "Form",
    "Game",
    "Lift",
    "Note",
    "Option",
    "Place",
    "Placing",
    "PutOut",
    "Ranks",
    "Remark",
    "Resign",
    "Rolled",
    "Rules",
    "Said",
    "Score",
    "Sealed",
    "Search",
    "SeatName",
    "Setup",
    "ShipName",
    "Solver",
    "Squadrons",
    "Step",
    "Undecided",
    "Unsealed",
    "Verb",
    "View",
    "Words",
    "World",
    "list_or_forms",
    "operation",
    "question",
    "says",
]

if TYPE_CHECKING:
    from referee.rules.ranks import Ranks
    from referee.rules.squadrons import Squadrons
else:
    # These two draw pictures, which a match that only plays does not load.
    def __getattr__(name: str) -> object:
        if name not in ("Ranks", "Squadrons"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{name.lower()}"), name)
