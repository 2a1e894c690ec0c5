"""What a house rule tells the searches for hidden fleets, so that they can reason about it."""

from typing import Any

from attrs import frozen

from referee.rules import Setup


@frozen
class Declaration:
    """All that the house rule of this `name` does about hidden fleets. The rule `adds` it.

    apart: the id of its check that keeps ships from touching, even at a corner.
    limit: the name of its option for how many shots a side has in all. Once they are fired, an
        ending may count the ships sunk, announced or not; `@rule.samples` holds worlds to that.
    again: whether it gives another turn for every salvo that does damage, and for no other.

    It promises that the rule does nothing else about them: it has no other check on placing, keeps
    the `directions` the same all game, leaves ships and answers alone, and heeds only shots and
    announced sinkings.
    """

    name: str
    apart: str = ""
    limit: str = ""
    again: bool = False


def declared(setup: Setup[Any]) -> frozenset[str]:
    """The house rules that have a declaration."""
    return frozenset(each.name for each in setup.added(Declaration))


def all_declared(setup: Setup[Any]) -> bool:
    return declared(setup).issuperset(setup.house_rules)


def keeps_apart(setup: Setup[Any]) -> bool:
    """Whether a check that keeps ships apart is in force, neither waived nor replaced."""
    return any(setup.enforces(f"{each.name}/{each.apart}") for each in setup.added(Declaration))


def most_shots(setup: Setup[Any]) -> int | None:
    """How many shots a side has in all, if there is a limit."""
    limits = (setup.options[each.limit] for each in setup.added(Declaration) if each.limit)
    return min(limits, default=None)


def fires_again(setup: Setup[Any]) -> bool:
    """Whether a salvo that does damage earns another turn."""
    return any(each.again for each in setup.added(Declaration))
