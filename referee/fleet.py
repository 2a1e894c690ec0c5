"""The ships that a side has, and how players name them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import field, frozen

from referee.errors import Unreadable
from referee.frozen import FrozenMap
from referee.text import fold, quote, split, tidy, unquote

__all__ = ["MOST_SHIPS", "Fleet", "Ship", "copies_meant", "read_copies", "read_numbered"]

T = TypeVar("T")

MOST_SHIPS = 500
"""The limit on the size of a fleet."""

_COPIES = re.compile(r'([0-9]{1,9})(?:[xX](?![0-9])| [xX](?=[ "“])| ?[×*]) ?(.+)')


@frozen(cache_hash=True)
class Ship:
    """One ship. Copies of a `kind` are named `cruiser-1` and `cruiser-2`.

    `size` is what the game measures it in, such as cells or masts.
    """

    name: str
    kind: str
    size: int

    def __str__(self) -> str:
        return self.name


@frozen
class Fleet:
    """A side's ships, in the order listed. `size` is the sum of their sizes."""

    ships: tuple[Ship, ...]
    size: int = field(init=False, eq=False, repr=False)
    _named: FrozenMap[str, tuple[Ship, ...]] = field(init=False, eq=False, repr=False)

    @size.default
    def _size(self) -> int:
        return sum(ship.size for ship in self.ships)

    @_named.default
    def _index(self) -> FrozenMap[str, tuple[Ship, ...]]:
        named: dict[str, tuple[Ship, ...]] = {}
        for ship in self.ships:
            for name in {ship.kind, ship.name, fold(ship.kind), fold(ship.name)}:
                named[name] = (*named.get(name, ()), ship)
        return FrozenMap(named)

    @classmethod
    def of(cls, ships: Iterable[tuple[str, int]]) -> "Fleet":
        """A fleet from kinds and sizes. A kind given twice means two such ships."""
        listed = list(ships)
        if len(listed) > MOST_SHIPS:
            problem = "{got} ships are past the limit of {most} in a fleet"
            raise Unreadable(problem, code="too-many-ships", got=len(listed), most=MOST_SHIPS)
        copies = Counter(fold(kind) for kind, _ in listed)
        first: dict[str, tuple[str, int]] = {}
        seen: Counter[str] = Counter()
        fleet = []
        for typed, size in listed:
            key = fold(typed)
            kind, usual = first.setdefault(key, (typed, size))
            if size != usual:
                problem = "{ship:quoted} is given as both {sizes}"
                raise Unreadable(problem, code="two-sizes", ship=kind, sizes=(usual, size))
            seen[key] += 1
            fleet.append(Ship(f"{kind}-{seen[key]}" if copies[key] > 1 else kind, kind, size))
        names = Counter(fold(ship.name) for ship in fleet)
        names.update(key for key, number in copies.items() if number > 1)
        for ship in fleet:
            if names[fold(ship.name)] > 1:
                problem = "two ships would both be called {ship:quoted}"
                raise Unreadable(problem, code="ships-alike", ship=ship.name)
        return cls(tuple(fleet))

    @classmethod
    def read(cls, text: str) -> "Fleet":
        """A fleet from a list such as `battleship 4, cruiser 3, cruiser 3`."""
        ships = read_numbered(text, "cruiser 3")
        if not ships:
            raise Unreadable(
                "a fleet needs at least one ship, such as 'cruiser 3'", code="no-ships"
            )
        for kind, size in ships:
            if size < 1:
                problem = "the size of {ship:quoted} must be at least {least}"
                raise Unreadable(problem, code="ship-size", ship=kind, least=1)
        return cls.of((kind.lower(), size) for kind, size in ships)

    def named(self, name: str) -> tuple[Ship, ...]:
        """The ships that a name can mean: one, every copy of a kind, or none."""
        return self._named.get(name) or self._loosely_named(name)

    def _loosely_named(self, name: str) -> tuple[Ship, ...]:
        # Readers try many lengths of a long text as a name, and folding each would be slow.
        if len(name) > 1000 and all(len(name) > 2 * len(ship.name) for ship in self.ships):
            return ()
        return self._named.get(fold(name), ())

    def size_of(self, names: Iterable[str | None]) -> int:
        """The sizes of the named ships, added up."""
        return sum(self.named(name)[0].size for name in names if name)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Each kind of ship, once."""
        return tuple(dict.fromkeys(ship.kind for ship in self.ships))

    def __iter__(self) -> Iterator[Ship]:
        return iter(self.ships)

    def __len__(self) -> int:
        return len(self.ships)

    def __str__(self) -> str:
        return ", ".join(f"{quote(ship.kind)} {ship.size}" for ship in self.ships)


def copies_meant(copies: Sequence[T], *wishes: Callable[[T], object]) -> list[T]:
    """Which of the copies a bare name means, in order: those that can do what is asked.

    A later wish counts only if no copy meets an earlier one. If none meets any, all are meant,
    so that a rule has one to refuse.
    """
    for wish in wishes:
        if able := [copy for copy in copies if wish(copy)]:
            return able
    return list(copies)


def read_copies(text: str) -> tuple[int | None, str]:
    """The count in front of `4 x Terrier`, `4x Terrier` or `4 × Terrier`, if any, and the rest."""
    found = _COPIES.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)


def read_numbered(text: str, example: str) -> list[tuple[str, int]]:
    """The names and numbers of a list such as `destroyer 3, u-boat 2`."""
    items = []
    for item in split(text):
        found = re.fullmatch(r"(.*\S)\s([0-9]{1,9})", item if '"' in item else tidy(item))
        if not found or not fold(unquote(found[1])):
            problem = "{got:quoted} should be a name and a number, such as '{example}'"
            raise Unreadable(problem, code="expected-name-and-number", got=item, example=example)
        items.append((unquote(found[1]), int(found[2])))
    return items
