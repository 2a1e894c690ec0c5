"""The naval battle board: one sea combat, from the search to the loss of morale.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from referee import HouseRule, hookimpl, hooks_for
from referee.rules import Game, Verb
from referee_battle_board import checks, choices, effects, events, operations, questions, scoring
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
from referee_battle_board.checks.placement import sealed_already
from referee_battle_board.checks.search import scouting_is_closed
from referee_battle_board.classes import ShipClass
from referee_battle_board.events import (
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
from referee_battle_board.implied import implied
from referee_battle_board.operations import (
    add_ship,
    give_result,
    knock_out,
    move_ships,
    resolve_fire,
    roll_search,
)
from referee_battle_board.opponent import opponent
from referee_battle_board.options import OPTIONS, prepare
from referee_battle_board.rounds import TURNS
from referee_battle_board.sampler import sampler
from referee_battle_board.scene import scene
from referee_battle_board.ships import Ship
from referee_battle_board.spreadsheets import SIDES, read_chart, read_forces
from referee_battle_board.state import (
    ABORT,
    ADVANCE,
    ASSIGNING,
    END,
    FIRING,
    INITIATIVE,
    LOOK_UP,
    MUSTER,
    PHASES,
    PLACEMENT,
    SCOUTING,
    SHIFTING,
    SURPRISE,
    TARGETING,
    Combat,
    Force,
    Settings,
    Step,
    View,
    Volley,
)

if TYPE_CHECKING:
    import click

__all__ = [
    "ABORT",
    "ADVANCE",
    "ASSIGNING",
    "END",
    "FIRING",
    "INITIATIVE",
    "LOOK_UP",
    "MUSTER",
    "PLACEMENT",
    "SCOUTING",
    "SHIFTING",
    "SURPRISE",
    "TARGETING",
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
    "ShipClass",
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
    "add_ship",
    "give_result",
    "knock_out",
    "move_ships",
    "read_chart",
    "read_forces",
    "resolve_fire",
    "roll_search",
]

_OPTIONAL = INITIATIVE, SURPRISE, ADVANCE, SHIFTING, TARGETING

# Left to even chances, most random combats would end before the first shot.
_VERBS = (
    Verb(
        Muster,
        effects.muster,
        during=MUSTER,
        choices=choices.musters,
        draw=choices.random_muster,
    ),
    Verb(Dismiss, effects.dismiss, during=MUSTER, choices=choices.dismissals, random=False),
    Verb(Refit, effects.refit, during=MUSTER, choices=choices.refits, random=False),
    Verb(
        Ready,
        effects.ready,
        during=MUSTER,
        choices=choices.search_numbers,
        draw=choices.random_ready,
        random=0.15,
    ),
    Verb(Initiate, effects.initiate, during=INITIATIVE, choices=choices.flips),
    Verb(
        Scout,
        effects.scout,
        anytime=True,
        not_now=scouting_is_closed,
        choices=choices.squadrons,
        draw=choices.random_squadron,
    ),
    Verb(Search, effects.search, during=SCOUTING),
    Verb(Rejoin, effects.rejoin, during=SURPRISE),
    Verb(Avoid, effects.avoid, during=SURPRISE, random=0.2),
    Verb(
        Place,
        effects.place,
        during=PLACEMENT,
        secret=True,
        choices=choices.placements,
        draw=choices.random_placement,
    ),
    Verb(Done, effects.done, during=PLACEMENT, anytime=True, not_now=sealed_already, random=0.6),
    Verb(Fire, effects.fire, during=FIRING, choices=choices.fires),
    Verb(Hold, effects.hold, during=FIRING),
    Verb(ShiftDown, effects.shift_down, during=SHIFTING, choices=choices.shifts_down),
    Verb(
        ReadChart,
        effects.read_chart,
        during=LOOK_UP,
        table=True,
        choices=choices.readings,
        draw=choices.random_reading,
    ),
    Verb(Target, effects.assign, during=TARGETING, choices=choices.chosen_targets),
    Verb(Assign, effects.assign, during=ASSIGNING, choices=choices.assignments),
    Verb(Withdraw, effects.withdraw, during=ABORT, random=0.2),
    Verb(Stay, effects.stay, during=ABORT),
    Verb(Advance, effects.advance, during=ADVANCE, choices=choices.advances),
    Verb(Pass, effects.decline, during=_OPTIONAL, random=0.3),
    Verb(PassAll, effects.decline_all, during=TARGETING, random=0.1),
)

_GAME = Game(
    name="battle-board",
    text="One Great War sea combat on the naval battle board, from search to morale loss.",
    seats=SIDES,
    options=OPTIONS,
    prepare=prepare,
    start=effects.start,
    verbs=_VERBS,
    questions=questions,
    events=events,
    phases=PHASES,
    turns=TURNS,
    operations=operations,
    content=(ShipClass,),
    scene=scene,
    sampler=sampler,
    opponent=opponent,
    rematch=scoring.rematch,
    implied=implied,
    revision=3,
)


referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(
    _GAME, *checks.PARTS, scoring.rules
)


@hookimpl
def referee_house_rules() -> Iterable[HouseRule]:
    return HOUSE_RULES


@hookimpl
def referee_commands() -> Iterable["click.Command"]:
    from referee_battle_board.commands import group

    return (group,)
