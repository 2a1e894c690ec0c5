"""`referee serve`."""

import os
import sys
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import IO

import click

from referee import flags
from referee.cli.output import complain_of_plugins
from referee.discovery.catalog import catalog
from referee.discovery.loading import ExtraPlugins
from referee.server import protocol
from referee.server.dispatch import call
from referee.server.matches import OpenMatches
from referee.store import Store


@click.command("serve")
@flags.plugin
@click.option(
    "--journals",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Let matches keep journals in this folder.",
)
@click.option(
    "--store",
    metavar="DATABASE",
    help="Keep matches in this SQLite file, or at this URL. Several servers may share it.",
)
@click.option(
    "--max-message",
    type=click.IntRange(1024, 2**30),
    default=protocol.MESSAGE_BYTES,
    metavar="BYTES",
    help="Refuse a longer message. The default is 16 MiB.",
)
def command(
    plugins: tuple[str, ...], journals: Path | None, store: str | None, max_message: int
) -> None:
    """Answer JSON-RPC 2.0 on standard input and output, one message a line.

    Whoever writes to it is the host, and may see every secret. To try it, send:

    \b
    {"jsonrpc": "2.0", "id": 1, "method": "games"}
    """
    source, sink = _own_streams()
    with redirect_stdout(sys.stderr):
        extra_plugins = ExtraPlugins(plugins)
        complain_of_plugins(catalog(extra_plugins))
        if journals is not None:
            journals.mkdir(0o700, parents=True, exist_ok=True)
        kept = None if store is None else Store(store, plugins=extra_plugins.given)
        with closing(OpenMatches(extra_plugins, journals and journals.resolve(), kept)) as held:
            protocol.serve(partial(call, held), source, sink, max_message)


def _own_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Take the two streams away from plugins, from their C code and their child processes too.

    They are never given back, since a plugin may still print as Python exits.
    """
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    if sys.stdout is not sys.__stdout__:
        return sys.stdin.buffer, sys.stdout.buffer
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return source, sink
