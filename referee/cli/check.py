"""`referee check`."""

import sys

import click

from referee import flags
from referee.records.read.sources import chunks_in
from referee.reports.running import run


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@flags.checking
def command(paths: tuple[str, ...], judge: flags.Judge, **terms: tuple[str, ...]) -> None:
    """Judge the records in files, folders or standard input (-).

    Exits with 0 if all are valid or consistent, 1 if one is illegal or misreported, and 2 if one
    could not be judged.
    """
    sys.exit(run(judge.request, chunks_in(paths), paths))
