"""Reads an answer, as the library writes it or as players call it."""

import re
from typing import Literal

from referee import Unreadable
from referee.fleet import MISS, Call, Fleet, Hits
from referee.rules import Words
from referee.text import QUOTED
from referee_sea_battle.actions import Fire
from referee_sea_battle.declarations import all_declared
from referee_sea_battle.events import Reply

_MISS = "miss", "missed", "you missed", "мимо", "промах"
_HIT = "hit", "you hit", "ранил", "ранен", "попал"
_SUNK = "sunk", "you sank", "you sunk", "you've sunk", "you’ve sunk"
_SUNK_IN_RUSSIAN = "убил", "убит", "потопил", "потоплен"
RESULTS: dict[str, Literal["miss", "hit", "sunk"]] = {
    **dict.fromkeys(_MISS, "miss"),
    **dict.fromkeys(_HIT, "hit"),
    **dict.fromkeys(_SUNK + _SUNK_IN_RUSSIAN, "sunk"),
}

_FLOURISH = rf"(?i)({QUOTED.pattern})|[!…]|\.(?![0-9])|\b(?:my|the|and)\b(?= )"


def read_answer(words: Words) -> Reply:
    try:
        return _read(words, {name: name for name in _names(words.setup.settings.every_ship)})
    except Unreadable:
        # Only now, since a ship's name may hold what is elsewhere a flourish.
        bare = Words(_bare(words.text), words.setup, words.answering)
        if bare.done or bare.text == words.text:
            raise
    words.place = len(words.text)
    names = _names(words.setup.settings.every_ship)
    return _read(bare, {_bare(name): name for name in names} | {name: name for name in names})


def _bare(text: str) -> str:
    return re.sub(_FLOURISH, lambda found: found[1] or " ", text)


def _names(fleet: Fleet) -> list[str]:
    return [*fleet.kinds, *(ship.name for ship in fleet if ship.name != ship.kind)]


def _read(words: Words, ships: dict[str, str]) -> Reply:
    """`ships` gives each ship and kind by how it may be spelt."""
    counts, spellings = words.setup.settings.announce == "counts", tuple(ships)
    shots = len(words.answering.cells) if isinstance(words.answering, Fire) else None
    if (counts or shots == 0) and words.accept("none", *_MISS) and words.done:
        return ()
    words.place = 0
    # A house rule may keep a salvo from being fired.
    if not all_declared(words.setup) and words.accept("none") and words.done:
        return ()
    words.place = 0
    if counts:
        hits = [_read_hits(words, ships, spellings)]
        while words.mark(",;") or not words.done:
            hits.append(_read_hits(words, ships, spellings))
        return tuple(hits)
    calls = [_read_call(words, ships, spellings)]
    while words.mark(",;") or not words.done:
        calls.append(_read_call(words, ships, spellings))
    if shots == 1 and [each.result for each in calls] == ["hit", "sunk"]:
        hit, sunk = calls
        if None in (hit.ship, sunk.ship) or hit.ship == sunk.ship:
            return (Call("sunk", sunk.ship or hit.ship),)
    return tuple(calls)


def _read_call(words: Words, ships: dict[str, str], spellings: tuple[str, ...]) -> Call:
    result = RESULTS[words.accept(*RESULTS) or words.one_of(("miss", "hit", "sunk"), "answer")]
    before = words.place
    if result == "miss":
        return MISS
    if words.done:
        return Call(result, None)
    if ship := words.accept(*spellings):
        return Call(result, ships[ship])
    if words.mark(",;") or words.accept(*RESULTS):
        words.place = before
        return Call(result, None)
    return Call(result, ships[words.one_of(spellings, "ship")])


def _read_hits(words: Words, ships: dict[str, str], spellings: tuple[str, ...]) -> Hits:
    fleet, before = words.setup.settings.every_ship, words.place
    ship = ships[words.one_of(spellings, "ship")]
    hits = words.accept_number()
    if hits is None:
        # The last number of "cruiser 2" or "boat-1 1" was taken for part of a name.
        name, _, number = words.text[before : words.place].rpartition(" ")
        if number.isdecimal() and fleet.named(name.strip()):
            ship, words.place = name.strip(), words.place - len(number)
        else:
            words.place = before
            ship = words.one_of(fleet.kinds, "ship")
        hits = words.number(f"the number of hits on the {ship}")
    return Hits(fleet.spelt(ship), hits, _says_sunk(words, spellings))


def _says_sunk(words: Words, spellings: tuple[str, ...]) -> bool:
    if words.accept("sunk", "убил"):
        return True
    # The other words for it may be the name of the next ship.
    before = words.place
    is_ship, words.place = words.accept(*spellings), before
    return not is_ship and words.accept(*_SUNK_IN_RUSSIAN) is not None
