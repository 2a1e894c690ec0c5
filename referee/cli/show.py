"""`referee show`."""

import re
import shutil
import sys
from pathlib import Path

import click

from referee import flags
from referee.cli.output import complain, wants_colour
from referee.drawing.frames import frame_svg, frame_text
from referee.errors import Unreadable
from referee.records.check.report import EXIT_CODES
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import chunks_in, parse
from referee.reports.outputs import refuse_to_replace
from referee.retelling import Retelling
from referee.rulebook.given import GivenTerms, given_terms
from referee.text import listing
from referee.turns import TABLE

_FILE = click.Path(dir_okay=False, allow_dash=True, readable=False)
_OUR_SVG = re.compile(r'<svg xmlns="[^"]*" width=[^>]* viewBox="[^"]*" font-family="[^"]*" role=')
_OUR_HTML = re.compile(
    r'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    r"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; [^"]*'sha256-"""
)


@click.command("show")
@click.argument("file", type=_FILE)
@click.option("--seat", metavar="NAME", help="Draw what this seat knew, not what a spectator did.")
@click.option("--reveal", is_flag=True, help="Draw everything, secrets included.")
@click.option("--step", type=click.IntRange(0), metavar="N", help="Stop after N actions.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="Take the Nth game of the file.")
@click.option("--svg", type=_FILE, help="Write the position as SVG; - is standard output.")
@click.option("--html", type=_FILE, help="Write a replay with step controls, as one page.")
@click.option(
    "--colour/--no-colour", default=None, help="By default, on a terminal without NO_COLOR."
)
@click.option("--width", type=click.IntRange(20), metavar="N", help="The most columns of text.")
@flags.terms
def command(
    file: str,
    seat: str | None,
    reveal: bool,
    step: int | None,
    game: int | None,
    svg: str | None,
    html: str | None,
    colour: bool | None,
    width: int | None,
    **terms: tuple[str, ...],
) -> None:
    """Draw a record's last position as text or SVG, or the whole game as a replay.

    A faulty record is drawn at its first fault. Exits with 2 if the record could not be judged as
    far as it is drawn, and otherwise with 0: the verdict is for `referee check` to give.
    """
    if reveal and seat is not None:
        raise click.UsageError("give --seat or --reveal, not both")
    _refuse_overwriting(svg, html)
    added = given_terms(**flags.read_terms(None, **terms))
    parsed = _chosen(file, game, added)
    try:
        story = Retelling(parsed, TABLE if reveal else seat)
    except Unreadable as error:
        if error.line is None:
            raise
        placed = error.fault.within("{file}:{row}: {}", file=file, row=error.line)
        raise Unreadable(placed) from None
    still = min(story.faults, default=story.last) if step is None else step
    end = story.last if step is None and html is not None else still
    pages = {}
    if svg is not None:
        pages[svg] = frame_svg(story.frame(still))
    if html is not None:
        pages[html] = story.page(step)
    if not pages:
        terminal = sys.stdout.isatty()
        if colour is None:
            colour = wants_colour()
        width = width or (shutil.get_terminal_size().columns if terminal else 100)
        pages["-"] = frame_text(story.frame(still), colour, width) + "\n"
    for path, page in pages.items():
        if path == "-":
            sys.stdout.write(page)
        else:
            Path(path).write_text(page, "utf-8", newline="\n")
    sys.stdout.flush()
    sys.exit(_tell_faults(parsed, story, end))


def _refuse_overwriting(svg: str | None, html: str | None) -> None:
    if svg is not None and html is not None and Path(svg).resolve() == Path(html).resolve():
        raise click.UsageError("--svg and --html need a file each")
    if svg is not None:
        refuse_to_replace(svg, "--svg", "a picture that referee drew", _OUR_SVG)
    if html is not None:
        refuse_to_replace(html, "--html", "a replay that referee wrote", _OUR_HTML)


def _chosen(file: str, game: int | None, added: GivenTerms) -> ParsedRecord:
    found = parse(chunks_in(file), added)
    number = 0
    for number, parsed in enumerate(found, 1):
        if number == (game or 1):
            if game is None and next(found, None) is not None:
                complain(
                    f"{file} holds several games, and this is the first; --game N picks another"
                )
            return parsed
    if number == 1 and parsed.book is None:
        return parsed
    problem = "there is no game {game}: {file} holds {games:count game}"
    raise Unreadable(problem, code="no-such-game", game=game or 1, file=file, games=number)


def _tell_faults(parsed: ParsedRecord, story: Retelling, end: int) -> int:
    """Tell whoever has the file where its first fault is, and give the exit code."""
    drawn = {step: found[0] for step, found in story.faults.items() if step <= end}
    worst = 0
    for place, (step, fault) in enumerate(drawn.items()):
        assert fault.status is not None
        line, within, _ = parsed.places.locate(fault.line)
        where = f"{parsed.file}:{line}: {within}"
        if EXIT_CODES[fault.status] == 2:
            worst = 2
            complain(f"{where}{fault.status}: {fault.message}")
        elif not place:
            hidden = "this view may not see why, but --reveal shows it, and "
            hidden = hidden if story.withholds(step) else ""
            verdict = f"{hidden}`referee check` gives the whole verdict"
            complain(f"{where}step {step} is {fault.status}; {verdict}")
    for fault in story.faulty_attempts(end)[:1]:
        line, within, _ = parsed.places.locate(fault.line)
        assert fault.status is not None
        worst = 2 if EXIT_CODES[fault.status] == 2 else worst
        verdict = f"an attempt is {fault.status}; `referee check` gives the whole verdict"
        complain(f"{parsed.file}:{line}: {within}{verdict}")
    if story.unknown:
        seats = listing(story.unknown)
        complain(f"the record leaves out the set-up of {seats}; play is drawn from one that fits")
    if parsed.open_line is not None and parsed.result is None and end == story.last:
        complain(f"{parsed.file} has no final newline, so its last line may be cut off")
    return worst
