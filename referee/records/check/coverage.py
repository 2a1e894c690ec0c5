"""Counts how often each rule runs, and how often it has something to say."""

from collections.abc import Callable
from typing import Any

from referee.rulebook.moments import Owned
from referee.rulebook.rulebook import Rulebook
from referee.rules.checks import Check, Ending


def counting(book: Rulebook) -> tuple[Rulebook, dict[str, list[int]]]:
    """A copy of a rulebook, and the counts that using it keeps up to date."""
    counts = {rule.id: [0, 0] for rule in book.active.of_kind(Check) + book.active.of_kind(Ending)}

    def counted(function: Owned, acts: bool) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            answer, count = function.run(*arguments), counts[function.what]
            count[0] += 1
            count[1] += answer is not None
            return answer

        return run if function.what in counts else function.run

    return book.running(book.active.wrapped(counted)), counts
