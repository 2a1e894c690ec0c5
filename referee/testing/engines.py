"""`referee probe` as one line of a test."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from referee import HouseRule
from referee.probe.adapter import Adapter
from referee.probe.child import Child
from referee.probe.engines import Engines, InPython
from referee.probe.prober import Prober
from referee.rulebook.assembly import rulebook_for


def assert_agrees(
    game: str,
    engine: Callable[[], object] | str | os.PathLike[str] | Sequence[str],
    *,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
    games: int | None = None,
    seed: int = 0,
    skip: Iterable[str] = (),
) -> None:
    """Probe an engine, and fail with every finding and its record.

    `engine` is an adapter's class, the path of its file, or a command as a list of words.
    """
    __tracebackhide__ = True
    book = rulebook_for(game, seats, house_rules, options, plugins)
    prober = Prober(book, seed, [skip] if isinstance(skip, str) else skip)
    running: AbstractContextManager[Engines]
    if callable(engine):
        running = nullcontext(InPython(engine))
    else:
        running = Adapter(engine) if isinstance(engine, str | os.PathLike) else Child(engine)
    with running as engines:
        summary = prober.run(engines, games)
    if prober.findings:
        told = [line for finding in prober.findings.values() for line in finding.lines()]
        raise AssertionError("\n".join([*summary.lines(), "", *told]))
