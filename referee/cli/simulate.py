"""`referee simulate`."""

import sys
from random import Random, SystemRandom

import click

import referee
from referee import flags
from referee.discovery.loading import ExtraPlugins
from referee.match.simulation import play_out
from referee.reports.lines import print_record
from referee.text import json_line


@click.command("simulate")
@click.argument("game")
@click.option("--games", type=click.IntRange(0), default=1, help="How many games to play.")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@click.option(
    "--steps",
    type=click.IntRange(0),
    default=100_000,
    show_default=True,
    help="Leave a game unfinished after so many actions.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the JSON form, one game a line.")
@flags.seats
@flags.terms
def command(
    game: str,
    games: int,
    seed: int | None,
    steps: int,
    as_json: bool,
    seats: str | None,
    **terms: tuple[str, ...],
) -> None:
    """Print the records of random legal games."""
    if seed is None:
        seed = SystemRandom().getrandbits(64)
    chosen = flags.read_terms(game, **terms)
    # Read once, so that every game has the same code.
    chosen["plugins"] = ExtraPlugins(chosen["plugins"]).given
    for number in range(games):
        chance = referee.Seeded(f"{seed}/{number}/chance")
        match = referee.start(game, seats=flags.seat_names(seats), chance=chance, **chosen)
        record = play_out(match, Random(f"{seed}/{number}/play"), steps).record()
        if as_json:
            sys.stdout.write(json_line(referee.to_data(record)) + "\n")
        else:
            print_record(("\n" if number else "") + str(record), sys.stdout)
