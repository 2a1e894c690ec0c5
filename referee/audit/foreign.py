"""Which code is foreign: that of the house rules which the game's searches do not allow for."""

from collections.abc import Callable
from typing import Any

from referee.rulebook.moments import Owned
from referee.rulebook.rulebook import Rulebook
from referee.rules.checks import Check, Ending
from referee.rules.house import HouseRule


def foreign_rules(book: Rulebook) -> dict[str, HouseRule]:
    """By name. Unless its solver asks for declarations, a game knows its own plugin's rules."""
    active, solver = book.active, book.game.solver
    if solver is None or solver.declared is None:
        return {rule.name: rule for rule, plugin in active.house_rules if active.is_foreign(plugin)}
    known = solver.declared(book.setup)
    return {rule.name: rule for rule, _ in active.house_rules if rule.name not in known}


def foreign_code(book: Rulebook) -> list[tuple[Owned, bool]]:
    """Their functions that bear on play, each with whether it may change the position."""
    names, found = foreign_rules(book), []

    def collect(function: Owned, acts: bool) -> Callable[..., Any]:
        if function.owner in names and bears_on_play(book, function):
            found.append((function, acts))
        return function.run

    if names:
        book.active.wrapped(collect)
    return found


def bears_on_play(book: Rulebook, function: Owned) -> bool:
    """Advice, pictures, samplers and scores, which are a spectator's, do not."""
    if (rule := book.active.rules.get(function.what)) is not None:
        return isinstance(rule, Ending) or (isinstance(rule, Check) and not rule.warns)
    at = book.active.moments.at
    return function not in (*at.get("draws", ()), *at.get("samples", ()))


def secret_actions_judged(book: Rulebook, function: Owned) -> list[bool]:
    """For each action that a function checks, whether that is secret."""
    rule = book.active.rules.get(function.what)
    if not isinstance(rule, Check):
        return []
    return [bool(plan.verb.secret) for action, plan in book.plans.items() if action in rule.on]
