"""Immutable state that is cheap to renew: a mapping, a log, and quicker frozen classes."""

from collections.abc import Iterable, Iterator
from functools import update_wrapper
from typing import Any, Generic, NoReturn, TypeVar

import attrs

__all__ = ["FrozenMap", "Log", "quick"]

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class FrozenMap(dict[K, V]):
    """A mapping that never changes: `set` and `without` return a new one. It keeps its order."""

    __slots__ = ()

    def set(self, key: K, value: V) -> "FrozenMap[K, V]":
        """A copy in which `key` has `value`."""
        changed = self.copy()
        changed[key] = value
        return FrozenMap(changed)

    def without(self, key: K) -> "FrozenMap[K, V]":
        """A copy without `key`, which must be there."""
        changed = FrozenMap(self)
        dict.__delitem__(changed, key)
        return changed

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refused: a `FrozenMap` cannot change."""
        raise TypeError("a FrozenMap cannot change; use the copy that set() or without() returns")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)


class Log(Generic[T]):
    """An append-only sequence. `add` shares all earlier entries, so a long game stays small.

    `length` is a quicker `len()`.
    """

    __slots__ = ("_links", "length")

    def __init__(self, entries: Iterable[T] = ()) -> None:
        # Nested pairs (earlier, entry): Python frees a long chain of tuples without recursion.
        self._links: Any = None
        self.length = 0
        for entry in entries:
            self._links = (self._links, entry)
            self.length += 1

    def add(self, entry: T) -> "Log[T]":
        """This log and one more entry."""
        longer: Log[T] = object.__new__(Log)
        longer._links = (self._links, entry)
        longer.length = self.length + 1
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
        return self.length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log):
            return NotImplemented
        if self.length != other.length:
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


def quick(cls: type[T]) -> type[T]:
    """Put above `@attrs.frozen`, it takes about a fifth off the time to make an instance.

    attrs looks up each slot by name as it sets it; this looks them up once. A class without slots,
    or with validators, converters, factories or fields outside `__init__`, is left as it is.
    """
    fields, usual = attrs.fields(cls), cls.__init__  # type: ignore[arg-type]
    if len(fields) < 3 or not _is_plain(cls):
        return cls
    names: dict[str, Any] = {f"_set_{f.name}": getattr(cls, f.name).__set__ for f in fields}
    names |= {"_cls": cls, "_usual": usual}
    parameters = ", ".join(f.alias for f in fields)
    source = (
        f"def __init__(self, {parameters}):\n"
        f"    if self.__class__ is not _cls: return _usual(self, {parameters})\n"
        + "".join(f"    _set_{f.name}(self, {f.alias})\n" for f in fields)
        + "    self.__attrs_post_init__()" * hasattr(cls, "__attrs_post_init__")
    )
    exec(compile(source, "<quick>", "exec"), names)
    init: Any = update_wrapper(names["__init__"], usual)
    # From Python 3.14 on, `update_wrapper` leaves behind annotations that were assigned.
    init.__defaults__, init.__annotations__ = usual.__defaults__, usual.__annotations__
    cls.__init__ = init  # type: ignore[method-assign]
    return cls


def _is_plain(cls: Any) -> bool:
    """Whether its `__init__` is the one that attrs wrote, and only puts arguments into slots."""
    fields, code = attrs.fields(cls), getattr(cls.__init__, "__code__", None)
    return not (
        any(f.validator or f.converter or f.kw_only or not f.init for f in fields)
        or any(isinstance(f.default, attrs.Factory) for f in fields)  # type: ignore[arg-type]
        or not (code and code.co_filename.startswith("<attrs"))
        or "__attrs_init__" in vars(cls)
        or hasattr(cls, "__attrs_pre_init__")
        or hasattr(cls, "_attrs_cached_hash")
        or cls.__dictoffset__
    )
