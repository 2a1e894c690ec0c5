"""`referee rules`."""

import click

from referee import flags
from referee.cli.output import say, table
from referee.cli.reference import tables
from referee.discovery.loading import ExtraPlugins
from referee.rulebook.assembly import assemble
from referee.rules.common import CORE_RULES


@click.command("rules")
@click.argument("game")
@flags.house_rule
@flags.option
@flags.plugin
def command(
    game: str, house_rules: tuple[str, ...], options: tuple[str, ...], plugins: tuple[str, ...]
) -> None:
    """Print a game's rules, options, actions and house rules."""
    chosen = tuple(flags.settings(options, game, plugins).items())
    book = assemble(game, None, tuple(flags.names(house_rules)), chosen, ExtraPlugins(plugins))
    say((book.game.name, "bold"), f": {book.game.text}")
    say(f"Seats: {', '.join(book.setup.seats)}")
    say()
    for each in tables(book):
        table(*each)
    table("Rules of every game", ("rule", "holds that"), list(CORE_RULES.items()))
