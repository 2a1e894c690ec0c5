"""Cells, answers and directions in the words that programs print."""

import re
from functools import lru_cache

from referee.fleet import Fleet
from referee.grid import Heading
from referee.text import fold
from referee_sea_battle.hearing import RESULTS
from referee_sea_battle.logs.log import Said, Spot


def _meaning(words: str, meaning: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), meaning)


RESULT_WORDS = {
    **{word: result for word, result in RESULTS.items() if " " not in word},
    **_meaning("misses water splash", "miss"),
    **_meaning("hits", "hit"),
    **_meaning("sank sink sinks sunken destroyed destroys kill killed", "sunk"),
}
_SIGNS = _meaning("x h true yes 1", "hit") | _meaning("o m false no 0", "miss") | {"s": "sunk"}
_ARTICLES = frozenset(["a", "an", "the", "my", "your", "their", "his", "her", "s"])
_FILLERS = _ARTICLES | frozenset(
    _meaning("and you i it that is was has have ve been on direct ship enemy opponent aircraft", "")
)
_WORD = re.compile(r"[^\W_]+")
_OWNER = re.compile(r"\b(?:player ?)?\w+['’]s\b")

_WAYS = {
    Heading.E: "h horizontal horizontally horiz across right r east e вправо горизонтально",
    Heading.S: "v vertical vertically vert down d south s вниз вертикально",
    Heading.W: "left l west w влево",
    Heading.N: "up u north n вверх",
}
WAYS = {word: way for way, words in _WAYS.items() for word in words.split()}

_NUMBER = r"(-?[0-9]{1,9})(?:\.0+)?"
_COORDINATE = re.compile(rf"{_NUMBER}|([^\W\d_]{{1,2}})")
_PAIR = re.compile(rf"{_NUMBER}(?: ?[,;/] ?| ){_NUMBER}")
_LABELLED = re.compile(r"x ?= ?(-?\w{1,9}),? y ?= ?(-?\w{1,9})")
_NAME = re.compile(r"([^\W\d_]{1,2})['\"]? ?(?:, ?(-)|[,:_-])? ?([0-9]{1,9})")
_NAME_BACKWARDS = re.compile(r"([0-9]{1,9}) ?[,-]? ?([^\W\d_])")


def coordinate(text: str, wide: bool = False) -> int | str | None:
    """A column or a row. Only a `wide` field has any of two letters, which `at` would pass for."""
    found = _COORDINATE.fullmatch(text)
    if not found or len(found[2] or "") > 1 + wide:
        return None
    return int(found[1]) if found[1] else found[2].upper()


def spot(text: str, wide: bool = False) -> Spot | None:
    """`B7`, `b 7`, `7B`, `(3, 4)`, `(x=3, y=4)` or `47`."""
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1].strip().lstrip("'\"")
    if found := _LABELLED.fullmatch(text):
        x, y = (coordinate(part, wide) for part in found.groups())
        return None if x is None or y is None else Spot("xy", (x, y))
    if found := _PAIR.fullmatch(text):
        return Spot("pair", (int(found[1]), int(found[2])))
    if (found := _NAME.fullmatch(text)) and len(found[1]) <= 1 + wide:
        return Spot("name", (found[1].upper(), int((found[2] or "") + found[3])))
    if found := _NAME_BACKWARDS.fullmatch(text):
        return Spot("name", (found[2].upper(), int(found[1])))
    number = coordinate(text)
    return Spot("number", (number,)) if isinstance(number, int) else None


@lru_cache(maxsize=4096)
def said(text: str, fleet: Fleet) -> Said | None:
    """`HIT!`, `X`, `false` or `You sunk the Destroyer`. Its ship may be none of the fleet's."""
    words = _WORD.findall(_OWNER.sub("the", text.casefold()))
    if len(words) == 1 and words[0] in _SIGNS and "-" not in text:
        return Said(_SIGNS[words[0]], sign=words[0])
    results = {RESULT_WORDS[word] for word in words if word in RESULT_WORDS}
    if not results or ("miss" in results and len(results) > 1):
        return None
    result = "sunk" if "sunk" in results else results.pop()
    rest = [word for word in words if word not in RESULT_WORDS]
    name = [word for word in rest if word not in _FILLERS]
    if not name:
        return Said(result)
    if result == "miss":
        return None
    # A ship's own name may hold a filler, and "Hit cruiser. Cruiser sunk" names it twice.
    tails = (rest[start:] for start in range(len(rest)) if _FILLERS.issuperset(rest[:start]))
    for spelling in (*tails, dict.fromkeys(name)):
        if fleet.named(ship := " ".join(spelling)):
            return Said(result, ship)
    is_a_name = len(name) <= 2 and rest[-len(name) :] == name and "".join(name).isalpha()
    if is_a_name and _ARTICLES.intersection(rest) and not any(map(fleet.named, name)):
        return Said(result, " ".join(name))
    return None


def ship_named(text: str) -> str | None:
    """The ship of a field that is left empty, or says so, after a miss."""
    return None if fold(text) in ("", "none", "null", "nil", "n/a", "nothing") else text


def results_in(text: str) -> set[str]:
    return {RESULT_WORDS[word] for word in _WORD.findall(text.casefold()) if word in RESULT_WORDS}


CELL_IN_A_LIST = re.compile(
    r"\(x=-?\w{1,9}, y=-?\w{1,9}\)|"
    r"[(\[] ?-?\d{1,9} ?, ?-?\d{1,9} ?[)\]]|(?<![^\W_])[^\W\d_]-?\d{1,9}(?![^\W_])"
)


def cells_in(text: str) -> list[str]:
    return CELL_IN_A_LIST.findall(text)
