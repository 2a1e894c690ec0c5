"""Finds a card by a part of its name, or by a slip of it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest
from itertools import islice, pairwise

from referee_war_at_sea.cards import LONGEST_NAME, key_of

_BETWEEN_WORDS = re.compile(r"[\s\"“”()\[\],;:/_-]+")
# Bounds the cost of a suggestion, which is only a courtesy.
_MOST_COMPARED = 2000


def words_of(name: str) -> list[str]:
    return [key for word in _BETWEEN_WORDS.split(name) if (key := key_of(word))]


class Names:
    """Cards' names, by their words. Two neighbours also count as one, as in `CV6`."""

    def __init__(self, names: Iterable[str]) -> None:
        self._with: dict[str, dict[str, int]] = {}
        names = list(names)
        self._whole = {key_of(name): name for name in names}
        for name in names:
            words = words_of(name)
            for place, word in (*enumerate(words), *enumerate(map("".join, pairwise(words)))):
                self._with.setdefault(word, {}).setdefault(name, place)

    def matching(self, typed: str) -> list[str]:
        """The names that have every typed word. A number alone names nothing."""
        if len(typed) > LONGEST_NAME or not any(map(str.isalpha, typed)):
            return []
        words = words_of(typed)
        having = [self._with.get(word, {}) for word in words]
        rarest: dict[str, int] = min(having, key=len) if having else {}
        names = list(rarest)
        for places in having:
            names = [name for name in names if name in places]
        if names and words[0].isdigit():
            # `2 Pike` is two of them, and not `Pike (DD 2)`.
            return [name for name in names if having[0][name] < having[-1][name]]
        return names

    def nearest(self, typed: str, likeness: float = 0.6) -> str | None:
        """The name that was most likely meant, going by all of it or by some of its words."""
        key = key_of(typed[:60])
        pairs = set(map("".join, pairwise(key)))
        known = islice((*self._whole, *self._with), _MOST_COMPARED)
        alike = [each for each in known if len(key) <= 2 * len(each) <= 4 * len(key)]
        alike = nlargest(12, alike, key=lambda each: sum(map(each.__contains__, pairs)))
        for close in get_close_matches(key, alike, n=1, cutoff=likeness):
            return self._whole.get(close) or next(iter(self._with[close]))
        return None
