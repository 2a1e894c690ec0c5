"""`referee sea-battle import`."""

import inspect

import click

from referee import flags


@click.command("import")
@click.argument("file")
@click.option(
    "--pattern",
    "patterns",
    multiple=True,
    metavar="TEXT",
    help="A line with {seat}, {cell}, {x}, {y}, {answer}, {ship} or {winner}; {} is any text.",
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
    help="A pattern for a line that places a ship; it also has {cells}, {direction}, {length}.",
)
@click.option("--skip", multiple=True, metavar="TEXT", help="A pattern for lines to pass over.")
@click.option("--new-game", metavar="TEXT", help="A pattern for the line that starts a game.")
@click.option(
    "--fleet", "fleets", multiple=True, metavar="SEAT=FILE", help="A seat's fleet, drawn or listed."
)
@click.option("--game", default="battleship", show_default=True, help="The game that was played.")
@click.option("--check", is_flag=True, help="Judge the games in place of printing them.")
@click.option("--strict", is_flag=True, help="Pass over no line at all, unless by --skip.")
@click.option("--explain", is_flag=True, help="Print what each line is read as, and judge nothing.")
@flags.checking
def import_command(
    file: str,
    patterns: tuple[str, ...],
    origin: int | None,
    order: str | None,
    placements: tuple[str, ...],
    skip: tuple[str, ...],
    new_game: str | None,
    fleets: tuple[str, ...],
    game: str,
    check: bool,
    strict: bool,
    explain: bool,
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
    from referee_sea_battle.logs.files import refuse_if_unsure
    from referee_sea_battle.logs.importer import Importer, whole
    from referee_sea_battle.logs.log import Patterns
    from referee_sea_battle.logs.suggesting import InDoubt
    from referee_sea_battle.logs.telling import explanation, report_on, summary

    if not check:
        _refuse_the_flags_of_check()
    if new_game and not (patterns or placements):
        raise click.UsageError("--new-game needs --pattern")
    chosen = flags.settings(options, game, plugins)
    importer = Importer(
        game, flags.names(house_rules), chosen, plugins, origin, order, skip, strict
    )
    log = importer.read(file, Patterns(patterns, placements, new_game))
    try:
        for line in explanation(log) if explain else ():
            click.echo(line)
        refuse_if_unsure(log)
        own = [(seat, importer.read_fleet(path)) for seat, path in map(_seat_and_file, fleets)]
    except InDoubt as doubt:
        for line in doubt.message.split("\n"):
            click.echo(f"referee: {line}", err=True)
        is_judged = check and log.doubts and not explain and not fleets
        if is_judged and (faulty := importer.faulty_above(log)):
            report_on(judge, faulty, log)
        raise SystemExit(2) from None
    for seat, fleet in own:
        if check and not explain and (faulty := importer.faulty(fleet)):
            report_on(judge, faulty, fleet)
        importer.add_fleet(log, fleet, seat)
    games = importer.records(log)
    for line in summary(log):
        click.echo(line, err=True)
    if check and not explain:
        report_on(judge, games, log, *(fleet for _, fleet in own))
    elif not explain:
        click.echo("\n".join(map(str, whole(games))).encode(), nl=False)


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
