"""`referee sea-battle hint`."""

import json
from collections.abc import Iterator
from typing import BinaryIO

import click

import referee
from referee import flags
from referee.grid import Cell
from referee.text import count, printable
from referee_sea_battle.audit.hints import Hint, Whereabouts, hint

_KEY = "# certain   + possible   . ruled out   (in brackets: fired at)"


@click.command("hint")
@click.argument("file", type=click.File("rb"))
@click.option("--seat", required=True, help="Whose knowledge to use.")
@click.option("--salvos", type=click.IntRange(0), metavar="N", help="Use its first N salvos only.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--budget", type=click.IntRange(1), metavar="STEPS", help="The most steps to search.")
@flags.plugin
def hint_command(
    file: BinaryIO,
    seat: str,
    salvos: int | None,
    as_json: bool,
    budget: int | None,
    plugins: tuple[str, ...],
) -> None:
    """Show where each enemy ship can still be, from what one seat was told in a record."""
    found = hint(file.read(), seat, salvos=salvos, budget=budget, plugins=plugins)
    if as_json:
        click.echo(json.dumps(referee.to_data(found)))
        return
    for name, where in [(f"{found.enemy}'s fleet", found.fleet), *found.ships.items()]:
        certain = " ".join(map(str, where.certain)) or "none"
        possible = count(len(where.possible), "possible cell")
        click.echo(printable(f"{name}: {possible}; certain: {certain}"))
        if where is found.fleet or where.possible != where.certain:
            click.echo("\n".join(_chart(found, where)) + "\n")
    click.echo(_KEY)
    if not found.exact:
        click.echo("The search was not complete, so more may be known than is shown.")


def _chart(found: Hint, where: Whereabouts) -> Iterator[str]:
    def mark(cell: Cell) -> str:
        sign = "#" if cell in where.certain else "+" if cell in where.possible else "."
        return f" {sign} " if cell in found.fresh else f"({sign})"

    grid = found.fresh.grid
    yield ("    " + "".join(f"{cell.letter:^3}" for cell in grid.cells[: grid.width])).rstrip()
    for row in range(grid.height):
        cells = grid.cells[row * grid.width : (row + 1) * grid.width]
        yield f"{row + 1:>3} {''.join(map(mark, cells))}".rstrip()
