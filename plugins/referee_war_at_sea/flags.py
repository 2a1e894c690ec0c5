"""The flags that the commands share, and what is made of them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from referee import BadSetup, Unreadable, flags
from referee.text import fold
from referee_war_at_sea.collection import Collection
from referee_war_at_sea.fleets import Agreement
from referee_war_at_sea.lists import read_list
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.unit_types import UnitType

_SHARED = (
    click.option("--points", metavar="N", help="The agreed points.  [default: 200]"),
    flags.house_rule,
    flags.option,
    flags.plugin,
    flags.encoding,
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
)
roll = click.option("--roll", metavar="A,B", help="Your two dice on the selection table.")
collection = click.option(
    "--collection", metavar="FILE", help="Your cards, so that the list needs only names."
)
side = click.option(
    "--side", type=click.Choice(SIDES, case_sensitive=False), help="Allow only this side's cards."
)
year = click.option("--year", metavar="N", help="The latest year allowed.")


def shared(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_SHARED):
        command = flag(command)
    return command


def terms_of(given: dict[str, Any]) -> tuple[Agreement, Collection]:
    """The terms of the match, and the collection, which a flag or an option may name."""
    typed = [f"{name}={given[name]}" for name in ("points", "side", "year") if given.get(name)]
    terms, owned = Agreement({}, tuple(flags.names(given["house_rules"])), given["plugins"]), None
    chosen = flags.settings([*typed, *given["options"]], "war-at-sea", given["plugins"])
    options = {fold(name): value for name, value in chosen.items()}
    setup = evolve(terms, options=options).start().view(None).setup
    types = setup.added(UnitType)
    no_cards = Collection.of((), types)
    if path := given.get("collection"):
        # Read here, since the option's text does not say whether the file gave quantities.
        owned = Collection.of(read_list(Path(path).expanduser(), no_cards), types)
    if owned and "collection" in options:
        problem = "the option {option} is given twice"
        raise BadSetup(problem, "collection", code="option-twice", option="collection")
    if owned:
        options["collection"] = str(owned)
    elif "collection" in options:
        owned = setup.settings.collection
    return evolve(terms, options=options), owned or no_cards


def dice_in(text: str, flag: str) -> list[int]:
    """The dice in `4,2`, `4 2`, `4-2` or `42`."""
    faces = re.sub(r"[\s,;/+&-]|and", "", text)
    if not re.fullmatch("[1-6]+", faces):
        problem = "{flag}: expected dice from 1 to 6, such as 4,2, not {got:quoted}"
        raise Unreadable(problem, code="expected-dice", flag=flag, got=text)
    return [int(face) for face in faces]


def two_dice(text: str | None) -> Sequence[int]:
    dice = [] if text is None else dice_in(text, "--roll")
    if text is not None and len(dice) != 2:
        problem = "--roll: expected two dice, such as 4,2, not {got:quoted}"
        raise Unreadable(problem, code="expected-two-dice", got=text)
    return dice
