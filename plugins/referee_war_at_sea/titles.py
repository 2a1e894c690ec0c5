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
_GROUPS = (
    *("air", "attack", "body", "card", "convoy", "core", "division", "escort", "fleet", "flotilla"),
    *("force", "group", "line", "main", "other", "rear", "reserve", "screen", "ship", "squadron"),
    *("strike", "support", "surface", "unit", "van", "vanguard", "wave", "wing"),
    *("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
)
_OF_A_SHEET = (
    *("allied", "allies", "axis", "collection", "data", "export", "inventory", "operation"),
    *("overview", "report", "roster", "set", "sheet", "stock", "summary", "table", "war"),
)
_NOT_IN_A_NAME = re.compile(r"[:,]|[0-9]{4}|[0-9][-/.][0-9]|(?:\S+ ){6}")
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


def may_head_a_table(line: str, collection: Collection) -> bool:
    """Whether anything in it shows that it is not the bare name of a card."""
    known = {*_FLEETS, *_FILLERS, *_GROUPS, *_OF_A_SHEET} - {"the", "a"}
    has_word = any(word in known or word.removesuffix("s") in known for word in words_of(line))
    is_no_name = _NOT_IN_A_NAME.search(line) or not any(map(str.isalpha, line))
    return bool(has_word or is_no_name or line.startswith("#") or names_a_group(line, collection))


def _holds_facts(aside: str, collection: Collection) -> bool:
    """A title's brackets hold an owner, or the points of a whole fleet."""
    if "," in aside or type_of(aside, collection.types):
        return True
    if any(map(str.isdigit, aside)):
        return not re.fullmatch(r"[0-9]{3,5} ?(?:points|pts\.?)", aside, re.IGNORECASE)
    return bool(get_close_matches(aside.lower(), types_with(collection.types), n=1))


def is_heading(line: str, collection: Collection) -> bool:
    """Such as `Escorts:`, or `Destroyers` alone. Cards must follow it."""
    if len(line) > LONGEST_NAME or any(map(str.isdigit, line)) or collection.find(line):
        return False
    if type_of(line, collection.types):
        is_plural = line.lower().endswith(("s", "aircraft"))
        return line.endswith(":") or (is_plural and not collection.knows(line))
    if not line.endswith(":") or not names_a_group(line, collection):
        return False
    is_like_a_card = collection.knows(line) or collection.names.nearest(line, 0.8)
    return bool(side_of(line[:-1])) or not is_like_a_card


def names_a_group(line: str, collection: Collection) -> bool:
    """Whether its own words show that it is no card, as in `Main body` and `Force Z`."""
    name = line.rstrip(":")
    last = ["", *(word for word in words_of(name) if len(word) > 2)][-1]
    is_type = type_of(name, collection.types) or type_of(last, collection.types)
    return bool(is_type) or last.removesuffix("s") in _GROUPS or is_title(name, collection)
