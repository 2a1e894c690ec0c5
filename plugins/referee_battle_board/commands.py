"""`referee battle-board`: checks a spreadsheet before the combat that needs it."""

import click

import referee
from referee import flags
from referee.text import count, printable
from referee_battle_board.chart import BOXES, Band, practice_chart, read_chart_text
from referee_battle_board.classes import ShipClass
from referee_battle_board.ships import read_ships
from referee_battle_board.spreadsheets import SIDES, read_chart, read_forces


@click.group("battle-board")
def group() -> None:
    """Check a combat chart or a list of forces for the naval battle board."""


def _cell(band: Band) -> str:
    # A spreadsheet would turn 4-6 into a date.
    return str(band).replace("-", " to ")


@group.command("chart")
@click.argument("file", required=False)
@flags.encoding
def chart(file: str | None) -> None:
    """Check a chart for gaps, overlaps and bad cells, and print it as CSV.

    Without FILE, print this project's own practice chart, as a pattern for yours.
    """
    entries = list(practice_chart() if file is None else read_chart_text(read_chart(file)))
    if file is None:
        click.echo("# The practice chart: referee's own invention and not the published chart.")
    click.echo(",".join(("line", "factors", "ships", *BOXES)))
    for entry in entries:
        results = (str(getattr(entry.results, box)) for box in BOXES)
        click.echo(",".join((entry.line, _cell(entry.factors), _cell(entry.ships), *results)))
    if file is not None:
        size = count(len(entries), "entry", "entries")
        click.echo(printable(f"{file}: {size}, with no gap or overlap"), err=True)


@group.command("forces")
@click.argument("file")
@click.option(
    "--side",
    type=click.Choice(SIDES, case_sensitive=False),
    help="Whose ships they are. The lines are then ready for a record.",
)
@flags.house_rule
@flags.plugin
@flags.encoding
def forces(
    file: str, side: str | None, house_rules: tuple[str, ...], plugins: tuple[str, ...]
) -> None:
    """Check a list of ships, and print a muster line for each."""
    match = referee.start("battle-board", house_rules=flags.names(house_rules), plugins=plugins)
    classes = match.view(None).setup.added(ShipClass)
    ships = read_ships(read_forces(file, side, classes=classes), classes)
    for ship in ships:
        click.echo(printable(f"{f'{side}: ' if side else ''}muster {ship}"))
    click.echo(printable(f"{file}: {count(len(ships), 'ship')}"), err=True)
