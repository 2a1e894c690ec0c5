"""The hook specifications: the whole contract between the core and a plugin.

A hook is called when a rulebook is assembled, never during play. Each returns any iterable.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import pluggy

from referee.rules.checks import Check, Ending, Remark, Rules, Score
from referee.rules.game import Game
from referee.rules.house import HouseRule

if TYPE_CHECKING:
    import click

hookspec = pluggy.HookspecMarker("referee")

hookimpl = pluggy.HookimplMarker("referee")
"""Marks a function of a plugin as its answer to the hook of the same name."""


def hooks_for(game: Game, *rules: Rules) -> tuple[Callable[..., Any], ...]:
    """The four hooks of a plugin that adds one game. Assign them to their names:

    `referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(GAME, rules)`
    """
    # Each says which hook it answers, so names in another order switch no rule off.
    return (
        hookimpl(lambda: [game], specname="referee_games"),
        hookimpl(lambda: [r for each in rules for r in each.checks], specname="referee_checks"),
        hookimpl(lambda: [r for each in rules for r in each.scoring], specname="referee_scoring"),
        hookimpl(lambda: [r for each in rules for r in each.endings], specname="referee_endings"),
    )


@hookspec
def referee_games() -> Iterable[Game]:  # type: ignore[empty-body]
    """The games that this plugin adds."""


@hookspec
def referee_checks(game: Game) -> Iterable[Check | Remark]:  # type: ignore[empty-body]
    """The legality checks and warnings of `game`. Only the plugin that added it is asked."""


@hookspec
def referee_scoring(game: Game) -> Iterable[Score]:  # type: ignore[empty-body]
    """The scoring of `game`; the points add up. Only the plugin that added it is asked."""


@hookspec
def referee_endings(game: Game) -> Iterable[Ending]:  # type: ignore[empty-body]
    """The end conditions of `game`, tried in order. Only the plugin that added it is asked."""


@hookspec
def referee_house_rules() -> Iterable[HouseRule]:  # type: ignore[empty-body]
    """The house rules that this plugin adds. Each is on only in a match that names it."""


@hookspec
def referee_commands() -> Iterable["click.Command"]:  # type: ignore[empty-body]
    """Commands to add to `referee`. Import click inside the hook, so that play never loads it."""
