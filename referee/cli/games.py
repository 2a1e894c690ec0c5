"""`referee games`."""

import click

from referee import flags
from referee.cli.output import table
from referee.discovery.catalog import catalog
from referee.discovery.loading import ExtraPlugins
from referee.text import listing, printable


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
    for problem in dict.fromkeys(str(error) for _, error in known.broken):
        click.echo(f"referee: {printable(problem)}", err=True)
