"""Sea Battle, and its relatives Battleship and Morskoi Boi.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from referee import HouseRule, hookimpl, rules
from referee.fleet import Berth, Call, Hits, Layout
from referee.rules import Check, Ending, Game, Lift, Place, Placing, Remark, Score, Verb
from referee_sea_battle import checks, choices, effects, scoring
from referee_sea_battle.actions import Fire
from referee_sea_battle.answers import ANSWER
from referee_sea_battle.audit.stand_in import SOLVER, STAND_IN
from referee_sea_battle.bots import FOR_BOTS
from referee_sea_battle.declarations import Declaration
from referee_sea_battle.events import (
    EVENTS,
    FiresAgain,
    FleetReady,
    FleetSunk,
    Lifted,
    Moved,
    Placed,
    Reinforced,
    Repaired,
    Salvo,
)
from referee_sea_battle.house_rules import HOUSE_RULES, RUSSIAN
from referee_sea_battle.operations import (
    OPERATIONS,
    TURNS,
    aim_at,
    answer_salvo,
    bring_on,
    end_turn,
    fire_at,
    lift_ship,
    move_ship,
    place_ship,
    repair_hit,
    sink_ship,
)
from referee_sea_battle.options import ShipClass, options, prepare, sides
from referee_sea_battle.questions import QUESTIONS, sea_room
from referee_sea_battle.state import (
    FIRING,
    PHASES,
    PLACING,
    Settings,
    Step,
    View,
    Waters,
)

if TYPE_CHECKING:
    import click

    from referee_sea_battle.audit.hints import Hint, Whereabouts, hint
    from referee_sea_battle.logs.importer import read_log

__all__ = [
    "ANSWER",
    "FIRING",
    "PLACING",
    "Berth",
    "Call",
    "Declaration",
    "Fire",
    "FiresAgain",
    "FleetReady",
    "FleetSunk",
    "Hint",
    "Hits",
    "Layout",
    "Lift",
    "Lifted",
    "Moved",
    "Place",
    "Placed",
    "Reinforced",
    "Repaired",
    "Salvo",
    "Settings",
    "ShipClass",
    "Step",
    "View",
    "Waters",
    "Whereabouts",
    "aim_at",
    "answer_salvo",
    "bring_on",
    "end_turn",
    "fire_at",
    "give_turn",
    "hint",
    "lift_ship",
    "miss_turn",
    "move_ship",
    "on_the_field",
    "place_ship",
    "read_log",
    "repair_hit",
    "sea_room",
    "sink_ship",
]

give_turn, miss_turn = rules.Step.give_turn, rules.Step.miss_turn
"""The same as `step.give_turn(seat)` and `step.miss_turn(seat)`."""

# Hints, logs and pictures are imported on use, since a program that only plays has no need of them.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "read_log":
            from referee_sea_battle.logs.importer import read_log

            return read_log
        if name not in ("Hint", "Whereabouts", "hint"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from referee_sea_battle.audit import hints

        return getattr(hints, name)


on_the_field = Placing.on_the_field

_VERBS = (
    Verb(
        Place,
        effects.place,
        during=PLACING,
        secret=True,
        choices=checks.PLACING_RULES.forms,
        draw=checks.PLACING_RULES.at_random,
    ),
    Verb(Lift, effects.lift, during=PLACING, secret=True, choices=choices.lifts, random=False),
    Verb(
        Fire,
        effects.fire,
        during=FIRING,
        choices=choices.salvos,
        draw=choices.random_salvo,
        answer=ANSWER,
    ),
    STAND_IN,
)


def _scene(view: View, events: Any = None, memo: Any = None) -> object:
    from referee_sea_battle.scene import scene

    return scene(view, events, memo)


def _game(
    name: str, text: str, fleet: str, announce: str | None = None, built_in: tuple[str, ...] = ()
) -> Game:
    return Game(
        name=name,
        text=text,
        seats=("red", "blue"),
        seat_counts=tuple(range(2, 9)),
        sides=sides,
        options=options(fleet, announce),
        prepare=partial(prepare, fleet),
        start=effects.start,
        opening=effects.opening,
        turns=TURNS,
        private_to="side",
        verbs=_VERBS,
        questions=QUESTIONS,
        operations=OPERATIONS,
        phases=PHASES,
        content=[ShipClass, Declaration],
        events=EVENTS,
        built_in=built_in,
        scene=_scene,
        rematch=scoring.rematch,
        solver=SOLVER,
        **FOR_BOTS,
    )


_GAMES = (
    _game(
        "sea-battle",
        "Salvos at a hidden fleet; the answer counts the hits on each ship, but not which shots.",
        "battleship 4, cruiser 3, destroyer 2, submarine 1",
    ),
    _game(
        "battleship",
        "One shot a turn at a hidden fleet of five ships.",
        "carrier 5, battleship 4, cruiser 3, submarine 3, destroyer 2",
        "ships",
    ),
    _game(
        "morskoi-boi",
        "The Russian Battleship: ten ships that may not touch, and another shot after a hit.",
        ", ".join(["battleship 4"] + ["cruiser 3"] * 2 + ["destroyer 2"] * 3 + ["boat 1"] * 4),
        "plain",
        built_in=RUSSIAN,
    ),
)


@hookimpl
def referee_games() -> Iterable[Game]:
    return _GAMES


@hookimpl
def referee_checks(game: Game) -> Iterable[Check | Remark]:
    return checks.rules.checks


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
    from referee_sea_battle.commands import command

    return [command]
