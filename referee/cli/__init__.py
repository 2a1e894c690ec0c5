"""The `referee` command."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from referee.cli.output import complain
from referee.discovery.catalog import catalog
from referee.discovery.loading import described
from referee.errors import Illegal, PluginError, RefereeError, crashes
from referee.text import unknown

# Each is the `command` of the module of its name, imported only when it is wanted.
_COMMANDS = (
    "check",
    "games",
    "rules",
    "simulate",
    "probe",
    "convert",
    "play",
    "show",
    "serve",
    "new-plugin",
)


def _plugin_commands() -> dict[str, tuple[click.Command, str]]:
    found: dict[str, tuple[click.Command, str]] = {}
    for plugin in catalog().plugins:
        try:
            for command in plugin.call("referee_commands", click.Command):
                if command.name in found or command.name in _COMMANDS:
                    raise PluginError(plugin.name, f"the command {command.name} exists already")
                found[str(command.name)] = command, plugin.name
        except PluginError as error:
            complain(error)
    return found


class _Referee(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS, *sorted(_plugin_commands())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            own: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
            return own
        found = _plugin_commands()
        if cmd_name not in found:
            if ctx.resilient_parsing:
                return None
            ctx.fail(unknown("command", cmd_name, [*_COMMANDS, *found]))
        command, ctx.meta["plugin"] = found[cmd_name]
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if sys.stdout is None:
            complain("standard output is closed")
            sys.exit(2)
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print here, and click would exit with 1, which means "illegal".
        try:
            return super().parse_args(ctx, args)
        except OSError as error:
            ctx.exit(_failed(error))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except OSError as error:
            ctx.exit(_failed(error))
        except RefereeError as error:
            complain(error)
            ctx.exit(1 if isinstance(error, Illegal) else 2)
        except crashes() as error:
            # A command ends with sys.exit, a plugin's too.
            if "plugin" not in ctx.meta or isinstance(error, SystemExit):
                raise
            complain(PluginError(ctx.meta["plugin"], described(error)))
            ctx.exit(2)


def _failed(error: OSError) -> int:
    """Say what the system refused, unless the reader of a pipe has left, and give the exit code."""
    if error.filename is None:
        _silence_output()
        # Windows reports a closed pipe as an invalid argument.
        on_windows = sys.platform == "win32"
        if isinstance(error, BrokenPipeError) or (on_windows and error.errno == errno.EINVAL):
            return 141
    complain(error)
    return 2


def _silence_output() -> None:
    """Python flushes again as it exits, and would complain again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group("referee", cls=_Referee, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="referee")
def main() -> None:
    """A rules arbiter for board games."""
    # Records and JSON are UTF-8 wherever they are sent, whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
