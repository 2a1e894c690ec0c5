"""`referee check`."""

import click

from referee import flags
from referee.flags.judge import judge_files


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@flags.checking
def command(paths: tuple[str, ...], judge: flags.Judge, **terms: tuple[str, ...]) -> None:
    """Judge the records in files, folders or standard input (-).

    Exits with 0 if all are valid or consistent, 1 if one is illegal or misreported, and 2 if one
    could not be judged.
    """
    judge_files(judge, paths)
