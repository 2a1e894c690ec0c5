"""The flags that give a game its terms."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from referee.discovery.catalog import catalog, catalog_for
from referee.discovery.loading import ExtraPlugins
from referee.encoding import assuming
from referee.errors import BadSetup, Unreadable
from referee.rules.options import Option
from referee.text import fold, shown, split, unquote

plugin = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE",
    help="Load a single-file plugin. This runs its code, and switches nothing on.",
)
"""Adds `--plugin FILE`, as the argument `plugins`."""

house_rule = click.option(
    "--house-rule", "house_rules", multiple=True, metavar="NAME", help="Switch a house rule on."
)
"""Adds `--house-rule NAME`, as the argument `house_rules`; `names` reads it."""

option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set an option. One that holds data, such as a map, also takes a file's path.",
)
"""Adds `--option NAME=VALUE`, as the argument `options`; `settings` reads it."""

seats = click.option("--seats", metavar="A,B", help="The players' names, in playing order.")
"""Adds `--seats A,B`, as the argument `seats`."""


def encoding(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--encoding NAME`, and no argument: every file that the command reads follows it.

    That is whatever goes through `read_table` or `read_text`, an option's file included.
    """

    @wraps(command)
    def run(*args: Any, encoding: str | None = None, **kwargs: Any) -> Any:
        with assuming(encoding):
            return command(*args, **kwargs)

    says = "The encoding of files that are not Unicode, such as windows-1250."
    return click.option("--encoding", metavar="NAME", help=says)(run)


def terms(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--encoding`, and `--house-rule`, `--option` and `--plugin` for `read_terms`."""
    return house_rule(option(plugin(encoding(command))))


def read_terms(
    game: str | None, house_rules: Iterable[str], options: Iterable[str], plugins: Iterable[str]
) -> dict[str, Any]:
    """Those flags as keyword arguments for `start` or `given_terms`."""
    chosen = settings(options, game, plugins)
    return {"house_rules": names(house_rules), "options": chosen, "plugins": plugins}


def names(given: Iterable[str]) -> list[str]:
    """The names in flags that were repeated, or that list several."""
    return [unquote(name) for text in given for name in split(text)]


def seat_names(text: str | None) -> list[str] | None:
    return None if text is None else names([text])


def settings(given: Iterable[str], game: str | None, plugins: Iterable[str]) -> dict[str, str]:
    """The options of `--option`, with files read in. Without a game, any game's may be meant."""
    chosen: dict[str, str] = {}
    for text in given:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals or not name:
            raise click.BadParameter(
                f"expected NAME=VALUE, not {shown(text)}", param_hint="--option"
            )
        if fold(name) in map(fold, chosen):
            raise BadSetup("the option {option} is given twice", code="option-twice", option=name)
        declared = _declared(name, game, plugins)
        chosen[name] = _from_file(declared, value) if declared else value
    return chosen


def unrecorded(options: dict[str, str], plugins: Iterable[str]) -> dict[str, str]:
    """Those of the options that records leave out, so that a resumed match needs them again."""
    never = {fold(o.name) for o in _options(None, plugins) if o.recorded == "never"}
    return {name: value for name, value in options.items() if fold(name) in never}


def _options(game: str | None, plugins: Iterable[str]) -> list[Option]:
    extra = ExtraPlugins(plugins)
    known = catalog_for(extra, game, ()) if game else catalog(extra)
    games = [known.game(game)[0]] if game else [each for each, _ in known.games]
    options = [option for each in games for option in each.options]
    return options + [option for rule, _ in known.house_rules for option in rule.options]


def _declared(name: str, game: str | None, plugins: Iterable[str]) -> Option | None:
    options = _options(game, plugins)
    return next((o for o in options if o.from_file and fold(o.name) == fold(name)), None)


def _from_file(option: Option, value: str) -> str:
    """The value itself if it reads as one, or else the contents of the file that it names."""
    assert option.from_file is not None
    path = Path(value.removeprefix("@")).expanduser()
    if not value.startswith("@"):
        try:
            option.read(value)
        except Unreadable:
            if not _exists(path) and not _has_an_ending(path):
                return value
        else:
            return value
    try:
        text = option.from_file(path)
        if option.content is None:
            option.read(text)
    except OSError as error:
        raise BadSetup(
            "option {option}: cannot read {file}: {cause}",
            option.name,
            code="cannot-read",
            option=option.name,
            file=path,
            cause=error.strerror,
        ) from None
    except Unreadable as error:
        place = "" if path.name.partition("#")[0] in str(error) else "{file}: "
        fault = (
            error.fault
            if error.line is None
            else error.fault.within("line {row}: {}", row=error.line)
        )
        fault = fault.within("option {option}: " + place + "{}", option=option.name, file=path)
        raise BadSetup(fault, option.name) from None
    return text


def _has_an_ending(path: Path) -> bool:
    """Whether it ends like `map.txt` or `book.xlsx#Sheet`, and not like a map's row `..x.xx`."""
    ending = Path(path.name.partition("#")[0]).suffix[1:].lower()
    return ending.isalpha() and len(set(ending)) > 1


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
