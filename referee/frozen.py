"""Immutable containers for state: a mapping, and a log that grows without being copied."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NoReturn, TypeVar

__all__ = ["FrozenMap", "Log"]

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")

_set_item = dict.__setitem__


class FrozenMap(dict[K, V]):
    """A mapping that never changes: `set` and `without` return a new one. It keeps its order."""

    __slots__ = ()

    def set(self, key: K, value: V) -> "FrozenMap[K, V]":
        """A copy in which `key` has `value`."""
        changed = FrozenMap(self)
        _set_item(changed, key, value)
        return changed

    def without(self, key: K) -> "FrozenMap[K, V]":
        """A copy without `key`, which must be there."""
        changed = FrozenMap(self)
        dict.__delitem__(changed, key)
        return changed

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a FrozenMap cannot change; use the copy that set() or without() returns")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)


class Log(Generic[T]):
    """An append-only sequence. `add` shares all earlier entries, so a long game stays small."""

    __slots__ = ("_length", "_links")

    def __init__(self, entries: Iterable[T] = ()) -> None:
        self._links: Any = None
        self._length = 0
        for entry in entries:
            self._links = (self._links, entry)
            self._length += 1

    def add(self, entry: T) -> "Log[T]":
        """This log and one more entry."""
        longer: Log[T] = _new(Log)
        longer._links = (self._links, entry)
        longer._length = self._length + 1
        return longer

    @property
    def last(self) -> T | None:
        """The newest entry, if there is one."""
        return self._links[1] if self._links else None

    def __reversed__(self) -> Iterator[T]:
        links = self._links
        while links:
            links, entry = links
            yield entry

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log):
            return NotImplemented
        if self._length != other._length:
            return False
        mine, theirs = self._links, other._links
        while mine is not theirs:
            if mine[1] is not theirs[1] and mine[1] != theirs[1]:
                return False
            mine, theirs = mine[0], theirs[0]
        return True

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (list(self),)

    def __repr__(self) -> str:
        return f"Log({list(self)!r})"


_new = object.__new__
