"""`referee sea-battle hint`."""

import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

import click

import referee
from referee import flags
from referee.grid import Cell, Grid
from referee.text import count, printable
from referee_sea_battle.audit.hints import Hint, Whereabouts, hint

_KEY = "# certain   + possible   . ruled out   (in brackets: fired at)"
# From white through yellow to red, as a terminal numbers its 256 colours.
_SHADES = 231, 230, 229, 228, 221, 215, 209, 203


@click.command("hint")
@click.argument("file", type=click.File("rb"))
@click.option("--seat", required=True, help="Whose knowledge to use.")
@click.option("--salvos", type=click.IntRange(0), metavar="N", help="Use its first N salvos only.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--budget", type=click.IntRange(1), metavar="STEPS", help="The most steps to search.")
@flags.plugin
@flags.encoding
def hint_command(
    file: BinaryIO,
    seat: str,
    salvos: int | None,
    as_json: bool,
    budget: int | None,
    plugins: tuple[str, ...],
) -> None:
    """Show where the enemy's ships can still be, and how likely each cell is, for one seat."""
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
    click.echo("\n" + "\n".join(_heat_map(found)))


def _chart(found: Hint, where: Whereabouts) -> Iterator[str]:
    def mark(cell: Cell) -> str:
        sign = _sign(cell, where)
        return f" {sign} " if cell in found.fresh else f"({sign})"

    return _rows(found.fresh.grid, mark, 3)


def _heat_map(found: Hint) -> Iterator[str]:
    if found.method == "none":
        yield "The chances cannot be worked out under these rules, or within the budget."
        return
    most = max(found.chances.values(), default=0)
    likeliest = [cell for cell, chance in found.chances.items() if chance == most > 0]

    def mark(cell: Cell) -> str:
        if cell not in found.fresh:
            return f" ({_sign(cell, found.fleet)}) "
        if cell not in found.fleet.possible:
            return "  .  "
        chance = found.chances[cell]
        # Only a cell that is certain shows as 100, and one that is possible never as 0.
        percent = 100 if chance == 1 else min(99, round(100 * chance)) or "<1"
        shade = _SHADES[round(chance / (most or 1) * (len(_SHADES) - 1))]
        text = f"{percent:>3}{'*' if cell in likeliest else ' '} "
        return click.style(text, fg="black", bg=shade)

    yield f"The chance of a ship, in percent ({found.method}):"
    yield from _rows(found.fresh.grid, mark, 5)
    if likeliest:
        yield f"* likeliest: {' '.join(map(str, likeliest))}"


def _sign(cell: Cell, where: Whereabouts) -> str:
    return "#" if cell in where.certain else "+" if cell in where.possible else "."


def _rows(grid: Grid, mark: Callable[[Cell], str], width: int) -> Iterator[str]:
    yield ("    " + "".join(f"{cell.letter:^{width}}" for cell in grid.row(1))).rstrip()
    for row in range(1, grid.height + 1):
        yield f"{row:>3} {''.join(map(mark, grid.row(row)))}".rstrip()
