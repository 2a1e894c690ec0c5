"""Tells a title or a heading from a mistyped card. In doubt it is a card, and so an error."""

import re
from difflib import get_close_matches

from referee_war_at_sea.cards import LONGEST_NAME, key_of
from referee_war_at_sea.collection import Collection
from referee_war_at_sea.names import words_of
from referee_war_at_sea.nations import side_of
from referee_war_at_sea.unit_types import type_of, types_with

_FLEETS = ("fleet", "list", "navy", "force", "build")
_FILLERS = ("my", "our", "the", "a", "battle", "game", "points", "point", "pts", "pt")
_GROUPS = ("ships", "escorts", "units", "cards", "air", "wing", "group", "screen", "support")
# Ships have been named after these nations.
_ALSO_SHIPS = ("australia", "newzealand", "canada", "france", "india", "unitedstates")
_FIGURE = re.compile(r"[0-9]+(?:pts?|points?)?")
_OWNERS = re.compile(r"\w+['’]s\b")


def is_title(line: str, collection: Collection) -> bool:
    """Whether the line names a fleet or a side, and is like no card."""
    name, _, aside = line.partition("(")
    if len(line) > LONGEST_NAME or _holds_facts(aside.rstrip(")"), collection):
        return False
    words = [w for w in words_of(name) if w not in _FILLERS and not _FIGURE.fullmatch(w)]
    if not words:
        return "point" in name.lower() and not collection.names.nearest(name)
    owners = {key_of(owner) for owner in _OWNERS.findall(name)}
    unowned = [word for word in words if word not in owners]
    if collection.knows(name) or collection.names.nearest("".join(words), 0.8):
        return False
    if (nation := "".join(unowned)) not in _ALSO_SHIPS and side_of(nation):
        return True
    # A figure under 100 is more likely the points of one card.
    if re.search(r"(?<![0-9])[0-9]{1,2}(?: ?p\w+\.?)?\W*$", name):
        return False
    names_a_fleet = words[-1] in _FLEETS or "list" in words
    return names_a_fleet and not any(collection.knows(w) for w in words if not side_of(w))


def _holds_facts(aside: str, collection: Collection) -> bool:
    """A title's brackets hold an owner, or the points of a whole fleet."""
    if "," in aside or type_of(aside, collection.types):
        return True
    if any(map(str.isdigit, aside)):
        return not re.fullmatch(r"[0-9]{3,5} ?(?:points|pts\.?)", aside, re.IGNORECASE)
    return bool(get_close_matches(aside.lower(), types_with(collection.types), n=1))


def is_heading(line: str, collection: Collection, first: bool) -> bool:
    """Such as `Destroyers:`, or `Destroyers` alone. `first` means that no card is above it."""
    if len(line) > LONGEST_NAME or any(map(str.isdigit, line)) or collection.find(line):
        return False
    is_type = type_of(line, collection.types)
    if is_type and line.lower().endswith(("s", "s:", "aircraft", "aircraft:")):
        return line.endswith(":") or not collection.knows(line)
    if not line.endswith(":"):
        return False
    if is_type or (side_of(line[:-1]) and key_of(line) not in _ALSO_SHIPS):
        return True
    # `Enterprise:` is a card, though its aircraft may follow.
    if collection.knows(line) or collection.names.nearest(line, 0.8):
        return False
    return (
        not first or is_plain_heading(line, collection) or not collection.names.nearest(line, 0.7)
    )


def is_plain_heading(line: str, collection: Collection) -> bool:
    """Whether a heading's own words show that it is one."""
    name, last = line.rstrip(":"), (words_of(line) or [""])[-1]
    if type_of(name, collection.types) or last in _GROUPS or type_of(last, collection.types):
        return True
    return is_title(name, collection)
