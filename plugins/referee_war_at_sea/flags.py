"""The flags that the commands share, and what is made of them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from referee import Unreadable
from referee.text import fold, shown, split, unquote
from referee_war_at_sea.collection import NO_CARDS, Collection
from referee_war_at_sea.fleets import Terms
from referee_war_at_sea.lists import read_list

_SHARED = (
    click.option("--points", metavar="N", help="The agreed points.  [default: 200]"),
    click.option(
        "--house-rule", "house_rules", multiple=True, metavar="NAME", help="Switch a house rule on."
    ),
    click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="Set an option."),
    click.option(
        "--plugin",
        "plugins",
        multiple=True,
        metavar="FILE",
        help="Load a single-file plugin. This runs its code, and switches nothing on.",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
)
roll = click.option("--roll", metavar="A,B", help="Your two dice on the selection table.")
collection = click.option(
    "--collection", metavar="FILE", help="Your cards, so that the list needs only names."
)


def shared(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_SHARED):
        command = flag(command)
    return command


def terms_of(flags: dict[str, Any]) -> tuple[Terms, Collection]:
    """The terms of the match, and the collection, which a flag or an option may name."""
    given = [f"{name}={flags[name]}" for name in ("points", "collection") if flags.get(name)]
    options: dict[str, str] = {}
    for text in (*given, *flags["options"]):
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals or not name:
            raise Unreadable(f"--option: expected NAME=VALUE, not {shown(text)}")
        if fold(name) in options:
            raise Unreadable(f"the option {name} is given twice")
        options[fold(name)] = value
    owned = NO_CARDS
    if (path := options.get("collection")) is not None:
        owned = Collection.of(read_list(path.removeprefix("@"), NO_CARDS))
        options["collection"] = str(owned)
    house_rules = tuple(unquote(name) for text in flags["house_rules"] for name in split(text))
    return Terms(options, house_rules, flags["plugins"]), owned


def dice_in(text: str, flag: str) -> list[int]:
    """The dice in `4,2`, `4 2`, `4-2` or `42`."""
    faces = re.sub(r"[\s,;/+&-]|and", "", text)
    if not re.fullmatch("[1-6]+", faces):
        raise Unreadable(f"{flag}: expected dice from 1 to 6, such as 4,2, not {shown(text)}")
    return [int(face) for face in faces]


def two_dice(text: str | None) -> Sequence[int]:
    dice = [] if text is None else dice_in(text, "--roll")
    if text is not None and len(dice) != 2:
        raise Unreadable(f"--roll: expected two dice, such as 4,2, not {shown(text)}")
    return dice
