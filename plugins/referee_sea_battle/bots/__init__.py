"""What the games offer to bots, as arguments of `Game`.

The searches are imported on use, which keeps cachetools out of a match that only plays.
"""

from typing import Any

from referee.fleet import Layout
from referee.rules import Action, World
from referee_sea_battle.state import Public, Settings


def _sampler(world: World[Settings, Public, Layout]) -> None:
    from referee_sea_battle.bots.sampler import fill_in

    fill_in(world)


def _hint(world: World[Settings, Public, Layout]) -> object:
    from referee_sea_battle.audit.hints import hint_in

    return hint_in(world)


def _opponent(world: World[Settings, Public, Layout]) -> Action | None:
    from referee_sea_battle.bots.opponent import choose

    return choose(world)


FOR_BOTS: dict[str, Any] = {"sampler": _sampler, "hint": _hint, "opponent": _opponent}
