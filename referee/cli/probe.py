"""`referee probe`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from referee import flags
from referee.cli.output import say
from referee.probe.adapter import Adapter
from referee.probe.child import TIMEOUT, Child
from referee.probe.prober import Prober
from referee.rulebook.assembly import rulebook_for
from referee.text import json_line, printable


class _Probe(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # click drops the `--`, which is all that tells a command of one word from an adapter.
        ctx.meta["command"] = args[args.index("--") + 1 :] if "--" in args else None
        return super().parse_args(ctx, args)


@contextmanager
def _leaving_tidily() -> Iterator[None]:
    """The child is in a session of its own, so a signal that ends us would not reach it."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, SIGHUP is ignored, and must stay so.
    signals = [each for each in signals if signal.getsignal(each) != signal.SIG_IGN]
    before = [signal.signal(each, lambda number, _: sys.exit(128 + number)) for each in signals]
    try:
        yield
    finally:
        for each, handler in zip(signals, before, strict=True):
            signal.signal(each, handler)


@click.command("probe", cls=_Probe)
@click.argument("game")
@click.argument("engine", nargs=-1, metavar="ADAPTER.py | -- COMMAND...")
@click.option(
    "--games", type=click.IntRange(1), help="How many games to play: 10, or fewer long ones."
)
@click.option("--seed", type=int, default=0, help="Another seed gives other games.")
@click.option("--skip", multiple=True, metavar="RULE", help="Leave a rule untested.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"How long the engine may take over one call; {TIMEOUT:g} by default.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one object a line for each finding.")
@flags.seats
@flags.terms
def command(
    game: str,
    engine: tuple[str, ...],
    games: int | None,
    seed: int,
    skip: tuple[str, ...],
    timeout: float,
    as_json: bool,
    seats: str | None,
    **terms: tuple[str, ...],
) -> None:
    """Test your own engine against the rules.

    Exits with 1 if it found a disagreement, 0 if none, and 2 if it could not run.
    """
    child = click.get_current_context().meta["command"]
    if not engine or (list(engine) != child if child is not None else len(engine) > 1):
        raise click.UsageError("give one ADAPTER.py, or else -- and the command of your engine")
    book = rulebook_for(game, flags.seat_names(seats), **flags.read_terms(game, **terms))
    prober = Prober(book, seed, flags.names(skip))
    try:
        with (
            _leaving_tidily(),
            Child(child, timeout) if child else Adapter(engine[0], timeout) as engines,
        ):
            summary = prober.run(engines, games)
    finally:
        for finding in prober.findings.values():
            if as_json:
                sys.stdout.write(json_line(finding.as_data()) + "\n")
            else:
                for number, line in enumerate(finding.lines()):
                    say(line if number else (line, "red"))
    for line in summary.lines():
        click.echo(printable(line), err=as_json)
    sys.exit(1 if prober.findings else 0)
