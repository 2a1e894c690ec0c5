"""Naval Panic, a game by Shelly Warmuth: a card draft, a line-up, and a race or a battle.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from collections.abc import Iterable

from referee import HouseRule, hookimpl, hooks_for, rules
from referee.rules import Game, Verb
from referee_naval_panic import (
    checks,
    choices,
    draft,
    effects,
    events,
    operations,
    options,
    questions,
    scoring,
)
from referee_naval_panic.actions import Attack, ContestedPanic, Draw, Move, Panic, Pass, Place, Roll
from referee_naval_panic.board import SIDES
from referee_naval_panic.courses import squares_entered
from referee_naval_panic.events import (
    CardPassed,
    CardReceived,
    Contested,
    Deals,
    DraftOver,
    Draws,
    FleetReady,
    Fought,
    Moved,
    Passes,
    Placed,
    ReachedPort,
    Restocked,
    ShipWon,
    Sunk,
    TurnPassed,
)
from referee_naval_panic.house_rules import HOUSE_RULES
from referee_naval_panic.operations import (
    TURNS,
    add_ship,
    fight,
    move_ship,
    sink_ship,
)
from referee_naval_panic.opponent import opponent
from referee_naval_panic.random_play import random_move, random_panic, random_pass
from referee_naval_panic.sampler import sampler
from referee_naval_panic.scene import scene
from referee_naval_panic.ships import DECK, Ship, ShipClass
from referee_naval_panic.state import (
    ATTACKING,
    DRAFT,
    LINE_UP,
    MOVING,
    PHASES,
    ROLLING,
    Draft,
    Public,
    Sea,
    Settings,
    Step,
    Throw,
    View,
)

__all__ = [
    "ATTACKING",
    "DRAFT",
    "LINE_UP",
    "MOVING",
    "ROLLING",
    "Attack",
    "CardPassed",
    "CardReceived",
    "Contested",
    "ContestedPanic",
    "Deals",
    "Draft",
    "DraftOver",
    "Draw",
    "Draws",
    "FleetReady",
    "Fought",
    "Move",
    "Moved",
    "Panic",
    "Pass",
    "Passes",
    "Place",
    "Placed",
    "Public",
    "ReachedPort",
    "Restocked",
    "Roll",
    "Sea",
    "Settings",
    "Ship",
    "ShipClass",
    "ShipWon",
    "Step",
    "Sunk",
    "Throw",
    "TurnPassed",
    "View",
    "add_ship",
    "end_turn",
    "fight",
    "give_turn",
    "move_ship",
    "sink_ship",
    "squares_entered",
]

end_turn, give_turn = rules.Step.end_turn, rules.Step.give_turn
"""The same as `step.end_turn()` and `step.give_turn(seat)`."""

_VERBS = (
    Verb(Draw, draft.draw, during=DRAFT),
    Verb(
        Pass, draft.pass_card, during=DRAFT, secret=True, choices=choices.passes, draw=random_pass
    ),
    Verb(Panic, draft.panic, during=DRAFT, draw=random_panic),
    Verb(ContestedPanic, draft.contested_panic, during=DRAFT, table=True, choices=choices.contests),
    Verb(
        Place,
        effects.place,
        during=LINE_UP,
        choices=choices.placements,
        draw=choices.random_placement,
    ),
    Verb(Roll, effects.roll, during=ROLLING, choices=choices.rolls, draw=choices.random_roll),
    Verb(Move, effects.move, during=MOVING, choices=choices.moves, draw=random_move),
    Verb(Attack, effects.attack, during=ATTACKING, choices=choices.attacks),
)

_GAME = Game(
    name="naval-panic",
    text="Win a fleet in a card draft with no turns, then race it to port or fight your way there.",
    seats=SIDES,
    seat_counts=(2, 4),
    sides=options.sides,
    options=options.OPTIONS,
    prepare=options.prepare,
    start=effects.start,
    opening=draft.opening,
    verbs=_VERBS,
    questions=questions,
    events=events,
    deck=DECK,
    scene=scene,
    sampler=sampler,
    opponent=opponent,
    phases=PHASES,
    turns=TURNS,
    operations=operations,
    content=(ShipClass,),
)


referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(
    _GAME, *checks.PARTS, scoring.rules
)


@hookimpl
def referee_house_rules() -> Iterable[HouseRule]:
    return HOUSE_RULES
