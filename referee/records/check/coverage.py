"""Counts how often each rule runs, and how often it has something to say."""

from collections.abc import Callable
from copy import copy
from typing import Any

import attrs

from referee.rulebook.rulebook import Plan, Rulebook
from referee.rules.checks import Check, Ending


def watched(book: Rulebook) -> tuple[Rulebook, dict[str, list[int]]]:
    """A copy of a rulebook, and the counts that using it keeps up to date."""
    counts = {rule.id: [0, 0] for rule in book.active.of_kind(Check) + book.active.of_kind(Ending)}

    def counted(rule: Check | Ending) -> Callable[..., Any]:
        count = counts.get(rule.id, [0, 0])

        def run(*arguments: Any) -> Any:
            answer = rule.run(*arguments)
            count[0] += 1
            count[1] += answer is not None
            return answer

        return run

    twin = copy(book)
    twin.plans = {
        kind: Plan(plan.verb, tuple((counted(rule), rule, needs) for _, rule, needs in plan.checks))
        for kind, plan in book.plans.items()
    }
    twin.endings = tuple(attrs.evolve(rule, run=counted(rule)) for rule in book.endings)
    return twin, counts
