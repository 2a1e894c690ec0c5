"""`referee convert`."""

import sys

import click

from referee import flags
from referee.data import to_data
from referee.errors import PluginError, Unreadable
from referee.records.read.sources import chunks_in, parse
from referee.reports.lines import print_record
from referee.rulebook.given import given_terms
from referee.text import json_line, printable


@click.command("convert")
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@click.option("--to", type=click.Choice(["json", "text"]), required=True, help="The form to print.")
@flags.plugin
@flags.encoding
def command(paths: tuple[str, ...], to: str, plugins: tuple[str, ...]) -> None:
    """Print records in the other form, or tidied. They are read but not judged.

    JSON has one game a line. A game that cannot be read is named and left out, and the exit code
    is then 2.
    """
    added, gap, failed = given_terms(plugins), "", False
    for parsed in parse(chunks_in(paths), added):
        try:
            record = parsed.record()
        except (Unreadable, PluginError) as error:
            line = getattr(error, "line", None) or parsed.first_line
            cause = error.message if isinstance(error, Unreadable) else error
            click.echo(printable(f"{parsed.file}:{line}: {cause}"), err=True)
            failed = True
            continue
        if parsed.open_line is not None and record.result is None:
            warning = "warning: the file has no final newline, so it may be cut off"
            click.echo(printable(f"{parsed.file}:{parsed.open_line}: {warning}"), err=True)
        if to == "json":
            sys.stdout.write(json_line(to_data(record)) + "\n")
        else:
            print_record(gap + str(record), sys.stdout)
            gap = "\n"
    sys.exit(2 if failed else 0)
