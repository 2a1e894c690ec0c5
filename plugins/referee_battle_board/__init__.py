"""The naval battle board: one sea combat, from the search to the loss of morale."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from referee import HouseRule, hookimpl
from referee.rules import Check, Ending, Game, Remark, Score, Verb
from referee_battle_board import checks, choices, effects, scoring, state
from referee_battle_board.actions import (
    Advance,
    Assign,
    Avoid,
    Dismiss,
    Done,
    Fire,
    Hold,
    Initiate,
    Muster,
    Pass,
    PassAll,
    Place,
    ReadChart,
    Ready,
    Refit,
    Rejoin,
    Scout,
    Search,
    ShiftDown,
    Stay,
    Target,
    Withdraw,
)
from referee_battle_board.chart import Chart, Results
from referee_battle_board.checks.search import scouting_is_closed
from referee_battle_board.events import (
    EVENTS,
    ChartRead,
    Deployed,
    Fired,
    Initiated,
    Lapsed,
    MoraleLost,
    Moved,
    Mustered,
    Placed,
    Searched,
    Spent,
    StepBegan,
    Surprised,
    Tested,
)
from referee_battle_board.house_rules import HOUSE_RULES
from referee_battle_board.opponent import opponent
from referee_battle_board.options import OPTIONS, prepare
from referee_battle_board.questions import QUESTIONS
from referee_battle_board.sampler import sampler
from referee_battle_board.scene import scene
from referee_battle_board.ships import Ship
from referee_battle_board.spreadsheets import SIDES, read_chart, read_forces
from referee_battle_board.state import Combat, Force, Settings, Step, View, Volley

if TYPE_CHECKING:
    import click

__all__ = [
    "Advance",
    "Assign",
    "Avoid",
    "Chart",
    "ChartRead",
    "Combat",
    "Deployed",
    "Dismiss",
    "Done",
    "Fire",
    "Fired",
    "Force",
    "Hold",
    "Initiate",
    "Initiated",
    "Lapsed",
    "MoraleLost",
    "Moved",
    "Muster",
    "Mustered",
    "Pass",
    "PassAll",
    "Place",
    "Placed",
    "ReadChart",
    "Ready",
    "Refit",
    "Rejoin",
    "Results",
    "Scout",
    "Search",
    "Searched",
    "Settings",
    "ShiftDown",
    "Ship",
    "Spent",
    "Stay",
    "Step",
    "StepBegan",
    "Surprised",
    "Target",
    "Tested",
    "View",
    "Volley",
    "Withdraw",
    "read_chart",
    "read_forces",
]

_OPTIONAL = state.INITIATIVE, state.SURPRISE, state.ADVANCE, state.SHIFTING, state.TARGETING

_VERBS = (
    Verb(
        Muster,
        effects.muster,
        during=state.MUSTER,
        choices=choices.musters,
        draw=choices.random_muster,
    ),
    Verb(Dismiss, effects.dismiss, during=state.MUSTER, choices=choices.dismissals, random=False),
    Verb(Refit, effects.refit, during=state.MUSTER, choices=choices.refits, random=False),
    Verb(Ready, effects.ready, during=state.MUSTER, choices=choices.search_numbers),
    Verb(Initiate, effects.initiate, during=state.INITIATIVE, choices=choices.flips),
    Verb(
        Scout,
        effects.scout,
        anytime=True,
        not_now=scouting_is_closed,
        choices=choices.squadrons,
        draw=choices.random_squadron,
    ),
    Verb(Search, effects.search, during=state.SCOUTING),
    Verb(Rejoin, effects.rejoin, during=state.SURPRISE),
    Verb(Avoid, effects.avoid, during=state.SURPRISE),
    Verb(
        Place,
        effects.place,
        during=state.PLACEMENT,
        secret=True,
        choices=choices.placements,
        draw=choices.random_placement,
    ),
    Verb(Done, effects.done, during=state.PLACEMENT),
    Verb(Fire, effects.fire, during=state.FIRING, choices=choices.fires),
    Verb(Hold, effects.hold, during=state.FIRING),
    Verb(ShiftDown, effects.shift_down, during=state.SHIFTING, choices=choices.shifts_down),
    Verb(
        ReadChart,
        effects.read_chart,
        during=state.LOOK_UP,
        table=True,
        choices=choices.readings,
        draw=choices.random_reading,
    ),
    Verb(Target, effects.assign, during=state.TARGETING, choices=choices.chosen_targets),
    Verb(Assign, effects.assign, during=state.ASSIGNING, choices=choices.assignments),
    Verb(Withdraw, effects.withdraw, during=state.ABORT),
    Verb(Stay, effects.stay, during=state.ABORT),
    Verb(Advance, effects.advance, during=state.ADVANCE, choices=choices.advances),
    Verb(Pass, effects.decline, during=_OPTIONAL),
    Verb(PassAll, effects.decline_all, during=state.TARGETING),
)

_GAME = Game(
    name="battle-board",
    text="One Great War sea combat on the naval battle board, from search to morale loss.",
    seats=SIDES,
    options=OPTIONS,
    prepare=prepare,
    start=effects.start,
    verbs=_VERBS,
    questions=QUESTIONS,
    events=EVENTS,
    scene=scene,
    sampler=sampler,
    opponent=opponent,
    policy=choices.policy,
    rematch=scoring.rematch,
    revision=2,
)


@hookimpl
def referee_games() -> Iterable[Game]:
    return (_GAME,)


@hookimpl
def referee_checks(game: Game) -> Iterable[Check | Remark]:
    return checks.CHECKS


@hookimpl
def referee_scoring(game: Game) -> Iterable[Score]:
    return scoring.rules.scoring


@hookimpl
def referee_endings(game: Game) -> Iterable[Ending]:
    return scoring.rules.endings


@hookimpl
def referee_house_rules() -> Iterable[HouseRule]:
    return HOUSE_RULES


@hookimpl
def referee_commands() -> Iterable["click.Command"]:
    from referee_battle_board.commands import group

    return (group,)
