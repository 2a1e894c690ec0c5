"""A cache that is bounded by the size of what it holds, since one entry can be huge."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])

_BYTES_AN_ENTRY = 300


def remembered(mebibytes: int, size_of: Callable[..., int]) -> Callable[[F], F]:
    """Keep a function's results. `size_of(result, *arguments)` estimates the bytes of both.

    When the cache is full it starts afresh, which keeps a look-up as quick as a dictionary's.
    """
    capacity = mebibytes << 20

    def remember(function: F) -> F:
        kept: dict[Hashable, object] = {}
        held, lock = 0, Lock()

        @wraps(function)
        def recall(*arguments: Hashable) -> object:
            nonlocal held
            if (result := kept.get(arguments, kept)) is not kept:
                return result
            result = function(*arguments)
            size = _BYTES_AN_ENTRY + size_of(result, *arguments)
            if size <= capacity:
                with lock:
                    if held + size > capacity:
                        kept.clear()
                        held = 0
                    kept[arguments] = result
                    held += size
            return result

        return cast(F, recall)

    return remember
