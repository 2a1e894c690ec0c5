"""Broadside, with wind: Blue's merchant runs for the south edge past Red's ships of the line.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from collections.abc import Iterable

from referee import HouseRule, hookimpl, hooks_for, rules
from referee.cards import PLAYING_CARDS
from referee.rules import Game, Verb
from referee_broadside import checks, choices, effects, events, operations, questions, scoring
from referee_broadside.actions import End, Place, Sail
from referee_broadside.content import ExtraCard, ExtraShip
from referee_broadside.events import (
    Escaped,
    Fired,
    MastsLost,
    MastsMended,
    Placed,
    Reshuffled,
    Sailed,
    Sunk,
    TurnEnded,
    WindTurned,
)
from referee_broadside.house_rules import HOUSE_RULES
from referee_broadside.operations import (
    TURNS,
    add_ship,
    damage_ship,
    draw_card,
    escape,
    fire,
    mend_ship,
    move_ship,
    sink_ship,
    turn_wind,
)
from referee_broadside.opponent import opponent
from referee_broadside.options import OPTIONS, prepare
from referee_broadside.random_play import random_order
from referee_broadside.scene import scene
from referee_broadside.state import PHASES, PLACING, SAILING, Sea, Settings, Step, Vessel, View

__all__ = [
    "PLACING",
    "SAILING",
    "End",
    "Escaped",
    "ExtraCard",
    "ExtraShip",
    "Fired",
    "MastsLost",
    "MastsMended",
    "Place",
    "Placed",
    "Reshuffled",
    "Sail",
    "Sailed",
    "Sea",
    "Settings",
    "Step",
    "Sunk",
    "TurnEnded",
    "Vessel",
    "View",
    "WindTurned",
    "add_ship",
    "damage_ship",
    "draw_card",
    "end_turn",
    "escape",
    "fire",
    "give_turn",
    "mend_ship",
    "move_ship",
    "sink_ship",
    "turn_wind",
]

end_turn, give_turn = rules.Step.end_turn, rules.Step.give_turn
"""The same as `step.end_turn()` and `step.give_turn(seat)`."""

_GAME = Game(
    name="broadside",
    text="Blue's merchant runs south past Red's ships of the line, in a wind that cards turn.",
    seats=("blue", "red"),
    options=OPTIONS,
    prepare=prepare,
    start=effects.start,
    opening=effects.opening,
    verbs=(
        Verb(
            Place,
            effects.place,
            during=PLACING,
            choices=choices.placements,
            draw=choices.random_placement,
        ),
        Verb(Sail, effects.sail, during=SAILING, choices=choices.orders, draw=random_order),
        Verb(End, effects.end, during=SAILING, random=0.2),
    ),
    questions=questions,
    events=events,
    deck=PLAYING_CARDS,
    scene=scene,
    opponent=opponent,
    phases=PHASES,
    turns=TURNS,
    operations=operations,
    content=(ExtraCard, ExtraShip),
    revision=2,
)


referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(
    _GAME, checks.rules, scoring.rules
)


@hookimpl
def referee_house_rules() -> Iterable[HouseRule]:
    return HOUSE_RULES
