"""`referee games`."""

import click

from referee import flags
from referee.cli.output import complain_of_plugins, table
from referee.discovery.catalog import catalog
from referee.discovery.loading import ExtraPlugins
from referee.text import listing


@click.command("games")
@flags.plugin
def command(plugins: tuple[str, ...]) -> None:
    """List the games, and any plugin that failed to load."""
    known = catalog(ExtraPlugins(plugins))
    rows = [
        (game.name, listing(game.seat_counts or [len(game.seats)], "or"), game.text)
        for game, _ in known.games
    ]
    table("Games", ("game", "seats", "what it is"), sorted(rows))
    complain_of_plugins(known)
