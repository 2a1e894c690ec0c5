"""What the games offer to bots, as arguments of `Game`.

Each part is imported on use, since a program that only plays has no need of it.
"""

from typing import Any

from referee.rules import World
from referee_sea_battle.state import Layout, Public, Settings


def _sampler(world: World[Settings, Public, Layout]) -> None:
    from referee_sea_battle.bots.sampler import fill_in

    fill_in(world)


FOR_BOTS: dict[str, Any] = {"sampler": _sampler}
