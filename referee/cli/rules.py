"""`referee rules`."""

import click

from referee import flags
from referee.cli.output import say, table
from referee.cli.reference import tables
from referee.rulebook.assembly import rulebook_for
from referee.rules.common import CORE_RULES


@click.command("rules")
@click.argument("game")
@flags.terms
def command(game: str, **terms: tuple[str, ...]) -> None:
    """Print a game's rules, options, actions and house rules."""
    book = rulebook_for(game, **flags.read_terms(game, **terms))
    say((book.game.name, "bold"), f": {book.game.text}")
    say(f"Seats: {', '.join(book.setup.seats)}")
    say()
    for each in tables(book):
        table(*each)
    table("Rules of every game", ("rule", "holds that"), list(CORE_RULES.items()))
