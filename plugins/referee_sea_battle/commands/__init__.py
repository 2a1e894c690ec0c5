"""`referee sea-battle`: the commands of Sea Battle and its relatives."""

import click

from referee_sea_battle.commands.hint import hint_command
from referee_sea_battle.commands.importing import import_command


@click.group("sea-battle", commands=[hint_command, import_command])
def command() -> None:
    """Commands for sea-battle, battleship and morskoi-boi."""
