"""How copies of one kind are named and numbered, and which of them a typed name means."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Generic, TypeVar

from referee.text import fold

T = TypeVar("T")

_COUNTED = re.compile(r'([0-9]{1,9})(?:[xX](?![0-9])| [xX](?=[ "“])| ?[×*]) ?(.+)')
_LONG_TEXT = 1000


def name_copies(
    kinds: Sequence[str], joint: str = "-", taken: Container[str] = (), after: int = 0
) -> list[str]:
    """A name for each: its kind and, if that comes more than once, the `joint` and a number.

    Numbers count on from `after`, and pass over a name that is `taken`, as `fold` spells it.
    """
    copies, names = Counter(map(fold, kinds)), []
    last = dict.fromkeys(copies, after)
    for kind in kinds:
        name, key = kind, fold(kind)
        while copies[key] > 1 and (name == kind or fold(name) in taken):
            last[key] += 1
            name = f"{kind}{joint}{last[key]}"
        names.append(name)
    return names


class Copies(Generic[T]):
    """Finds things by a typed name or kind, in any case and spacing.

    It is made from each thing's name, its kind and the thing itself. Two spellings are alike if
    they have the same `key`.
    """

    def __init__(
        self, things: Iterable[tuple[str, str, T]], key: Callable[[str], str] = fold
    ) -> None:
        kinds: dict[str, list[T]] = {}
        names: dict[str, list[T]] = {}
        longest = 0
        for name, kind, thing in things:
            longest = max(longest, len(name))
            kinds.setdefault(key(kind), []).append(thing)
            names.setdefault(key(name), []).append(thing)
        self._key = key
        self._found = {spelling: tuple(found) for spelling, found in (kinds | names).items()}
        self._longest = max(_LONG_TEXT, 2 * longest)

    def named(self, name: str) -> tuple[T, ...]:
        """The thing with that name, or else every copy of that kind, or none."""
        if (found := self._found.get(name)) is not None:
            return found
        # Readers try many lengths of a long text as a name, and folding each would be slow.
        return self._found.get(self._key(name), ()) if len(name) <= self._longest else ()


def copies_meant(copies: Sequence[T], *tests: Callable[[T], object]) -> list[T]:
    """Which of the copies a bare name means, in order: those that can do what is asked.

    A later test counts only if no copy passes an earlier one. If none passes any, all are meant,
    so that a rule has one to refuse.
    """
    for test in tests if len(copies) > 1 else ():
        if able := [copy for copy in copies if test(copy)]:
            return able
    return list(copies)


def read_copies(text: str) -> tuple[int | None, str]:
    """The count in front of `4 x Terrier`, `4x Terrier` or `4 × Terrier`, if any, and the rest."""
    found = _COUNTED.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)
