"""`referee sea-battle import`."""

import inspect

import click

from referee import Unreadable, flags


@click.command("import")
@click.argument("file")
@click.option(
    "--pattern",
    "patterns",
    multiple=True,
    metavar="TEXT",
    help="A shot's line, with {seat}, {cell}, {x}, {y}, {answer} and {ship}; {} skips text.",
)
@click.option("--origin", type=click.IntRange(0, 1), help="The first number of a row or column.")
@click.option(
    "--order",
    type=click.Choice(["xy", "yx"]),
    help="Whether a pair such as (3, 4) gives the column first (xy) or the row (yx).",
)
@click.option(
    "--placement",
    "placements",
    multiple=True,
    metavar="TEXT",
    help="A pattern for a line that places a ship; it also has {direction}.",
)
@click.option("--new-game", metavar="TEXT", help="A pattern for the line that starts a game.")
@click.option(
    "--fleet", "fleets", multiple=True, metavar="SEAT=FILE", help="A seat's fleet, drawn or listed."
)
@click.option("--game", default="battleship", show_default=True, help="The game that was played.")
@click.option("--check", is_flag=True, help="Judge the games in place of printing them.")
@click.option("--strict", is_flag=True, help="Stop at any warning, such as of a line left out.")
@flags.checking
def import_command(
    file: str,
    patterns: tuple[str, ...],
    origin: int | None,
    order: str | None,
    placements: tuple[str, ...],
    new_game: str | None,
    fleets: tuple[str, ...],
    game: str,
    check: bool,
    strict: bool,
    judge: flags.Judge,
    house_rules: tuple[str, ...],
    options: tuple[str, ...],
    plugins: tuple[str, ...],
) -> None:
    """Print the records of another program's log, or of its fleets (- is standard input).

    A log of one line a shot needs --pattern. CSV, .xlsx, JSON, grids and lists of ships do not.
    With --check it takes the flags of `referee check`, and names lines of FILE.
    """
    # Every command of the program loads this file, and only this one needs the readers.
    from referee_sea_battle.logs.importer import Importer, notation, remarks

    if not check:
        _refuse_the_flags_of_check()
    if new_game and not (patterns or placements):
        raise click.UsageError("--new-game needs --pattern")
    chosen = flags.settings(options, game, plugins)
    importer = Importer(game, flags.names(house_rules), chosen, plugins, origin, order)
    log = importer.read(file, patterns, placements, new_game)
    for seat, path in map(_seat_and_file, fleets):
        fleet = importer.read_fleet(path)
        if check and (faulty := importer.faulty(fleet)):
            text, lines = notation(faulty, path, fleet)
            judge(text, path, lines)
        importer.add_fleet(log, fleet, seat)
    try:
        games = importer.records(log)
    finally:
        for remark in remarks(log, file):
            click.echo(remark, err=True)
    if strict and log.warnings:
        problem = "--strict allows no warning, and reading {file} gave {warnings}"
        raise Unreadable(problem, code="warned", file=file, warnings=len(log.warnings))
    text, lines = notation(games, file, log)
    if check:
        judge(text, file, lines)
    click.echo(text.encode(), nl=False)


def _seat_and_file(text: str) -> tuple[str | None, str]:
    seat, equals, path = text.partition("=")
    return (seat.strip(), path) if equals else (None, text)


def _refuse_the_flags_of_check() -> None:
    context = click.get_current_context()
    assert context.command.callback
    own = {*inspect.signature(context.command.callback).parameters, "encoding"}
    for flag in context.command.params:
        source = context.get_parameter_source(flag.name or "")
        if flag.name not in own and source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{flag.opts[0]} needs --check")
