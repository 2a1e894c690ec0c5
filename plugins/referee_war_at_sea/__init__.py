"""War at Sea: closed-box fleet selection and staggered arrival.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from referee import HouseRule, hookimpl, hooks_for
from referee.rules import Game, Verb
from referee_war_at_sea import (
    arrival_checks,
    checks,
    choices,
    effects,
    events,
    operations,
    questions,
    random_play,
    scoring,
)
from referee_war_at_sea.actions import (
    Deploy,
    Drop,
    Embark,
    End,
    Fire,
    Lock,
    Reroll,
    Roll,
    Schedule,
    Take,
)
from referee_war_at_sea.cards import Card
from referee_war_at_sea.events import (
    BatteryFired,
    Deployed,
    Dropped,
    EmbarkTried,
    FleetShown,
    Locked,
    QuotaRolled,
    RerollGranted,
    Scheduled,
    Taken,
    TurnBegun,
)
from referee_war_at_sea.house_rules import HOUSE_RULES
from referee_war_at_sea.operations import add_card, deploy_unit, next_turn, roll_arrival
from referee_war_at_sea.opponent import opponent
from referee_war_at_sea.options import OPTIONS, prepare, read_collection
from referee_war_at_sea.quotas import Quota
from referee_war_at_sea.roster import Roster
from referee_war_at_sea.sampler import sampler
from referee_war_at_sea.scene import scene
from referee_war_at_sea.state import (
    ARRIVING,
    PHASES,
    SCHEDULING,
    SELECTING,
    Battle,
    Draft,
    Force,
    Settings,
    Step,
    Unit,
    View,
)
from referee_war_at_sea.unit_types import UnitType

if TYPE_CHECKING:
    import click

__all__ = [
    "ARRIVING",
    "SCHEDULING",
    "SELECTING",
    "BatteryFired",
    "Battle",
    "Card",
    "Deploy",
    "Deployed",
    "Draft",
    "Drop",
    "Dropped",
    "Embark",
    "EmbarkTried",
    "End",
    "Fire",
    "FleetShown",
    "Force",
    "Lock",
    "Locked",
    "Quota",
    "QuotaRolled",
    "Reroll",
    "RerollGranted",
    "Roll",
    "Roster",
    "Schedule",
    "Scheduled",
    "Settings",
    "Step",
    "Take",
    "Taken",
    "TurnBegun",
    "Unit",
    "UnitType",
    "View",
    "add_card",
    "deploy_unit",
    "next_turn",
    "read_collection",
    "roll_arrival",
]

_VERBS = (
    Verb(Roll, effects.roll, during=SELECTING),
    Verb(
        Take,
        effects.take,
        during=SELECTING,
        secret=True,
        choices=choices.takes,
        draw=random_play.random_take,
    ),
    Verb(Drop, effects.drop, during=SELECTING, secret=True, choices=choices.drops, random=False),
    Verb(Lock, effects.lock, during=SELECTING, random=0.02),
    Verb(
        Embark,
        effects.embark,
        during=SCHEDULING,
        choices=choices.embarkations,
        draw=random_play.random_embark,
    ),
    Verb(Schedule, effects.schedule, during=SCHEDULING, random=0.3),
    Verb(
        Deploy,
        effects.deploy,
        during=ARRIVING,
        choices=choices.deployments,
        draw=random_play.random_deploy,
    ),
    Verb(Fire, effects.fire, during=ARRIVING, choices=choices.batteries),
    Verb(End, effects.end, during=ARRIVING),
    Verb(
        Reroll, effects.reroll, during=SELECTING, table=True, choices=choices.rerolls, random=False
    ),
)

_GAME = Game(
    name="war-at-sea",
    text="Choose a miniatures fleet to a rolled quota, and bring it on over six turns.",
    revision=2,
    seats=("axis", "allies"),
    options=OPTIONS,
    prepare=prepare,
    start=effects.start,
    verbs=_VERBS,
    questions=questions,
    events=events,
    phases=PHASES,
    turns=effects.ORDER,
    operations=operations,
    content=(UnitType,),
    scene=scene,
    sampler=sampler,
    opponent=opponent,
)


referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(
    _GAME, checks.rules, arrival_checks.rules, scoring.rules
)


@hookimpl
def referee_house_rules() -> Iterable[HouseRule]:
    return HOUSE_RULES


@hookimpl
def referee_commands() -> Iterable["click.Command"]:
    from referee_war_at_sea.commands import group

    return (group,)
