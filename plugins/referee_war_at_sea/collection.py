"""The cards that a player owns."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from referee import Unreadable
from referee.frozen import FrozenMap
from referee.text import nearest, shown
from referee_war_at_sea.cards import Card, facts_of, key_of


@frozen
class Entry:
    """So many copies of a card.

    `place` is where a file has them, and `doubt` a warning that there may be more.
    """

    card: Card
    copies: int = 1
    _place: str = field(default="", eq=False, repr=False)
    doubt: str | None = field(default=None, eq=False, repr=False)

    def placed(self, message: str) -> str:
        """A message about this entry, after its place."""
        return f"{self._place}: {message}" if self._place else message

    def __str__(self) -> str:
        return str(self.card) if self.copies == 1 else f"{self.copies} x {self.card}"


@frozen
class Collection:
    """Cards with quantities, one entry a name. `str()` of it is the option's text."""

    entries: tuple[Entry, ...]
    _by_key: FrozenMap[str, Entry] = field(eq=False, repr=False)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Collection":
        """Adds up the entries of one name. Raises `Unreadable` if their facts differ."""
        by_key: dict[str, Entry] = {}
        for entry in entries:
            if earlier := by_key.get(key := key_of(entry.card.name)):
                if facts_of(earlier.card) != facts_of(entry.card):
                    problem = f"{entry.card} is listed earlier as {earlier.card}"
                    raise Unreadable(entry.placed(f"{problem}; give the two different names"))
                entry = evolve(earlier, copies=earlier.copies + entry.copies)
            by_key[key] = entry
        return cls(tuple(by_key.values()), FrozenMap(by_key))

    def find(self, name: str) -> Entry | None:
        """The entry of that name, in any case, spacing, accents and punctuation."""
        return self._by_key.get(key_of(name))

    def lacks(self, name: str) -> str:
        """The message for a name that is not in the collection."""
        return not_among(name, (entry.card.name for entry in self.entries), "the collection")

    def __str__(self) -> str:
        return "; ".join(map(str, self.entries))


NO_CARDS = Collection.of(())


def not_among(name: str, names: Iterable[str], where: str) -> str:
    """Says that no card has the name, and suggests the nearest."""
    by_key = {key_of(known): known for known in names}
    guess = nearest(key_of(name), by_key)
    advice = f"; did you mean {shown(by_key[guess])}?" if guess else ""
    return f"{where} has no {shown(name)}{advice}"
