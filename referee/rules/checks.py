"""Rules as small named units: legality checks, remarks, scoring and end conditions."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from attrs import frozen

from referee.faults import Fault
from referee.rules.actions import Action
from referee.turns import Outcome

F = TypeVar("F", bound=Callable[..., Any])

On: TypeAlias = type[Action] | str | Iterable[type[Action] | str]


@frozen(eq=False)
class Check:
    """A legality check, or with `warns` a piece of advice. `Rules.check` makes one."""

    id: str
    text: str
    run: Callable[[Any, Any], str | Fault | None]
    on: tuple[type[Action] | str, ...]
    after: tuple[str, ...] = ()
    basic: bool = False
    warns: bool = False


@frozen(eq=False)
class Remark:
    """A warning about the match as a whole. `Rules.remark` makes one."""

    id: str
    text: str
    run: Callable[[Any], str | Fault | Iterable[str | Fault] | None]


@frozen(eq=False)
class Score:
    """A source of points. `Rules.score` makes one."""

    id: str
    text: str
    run: Callable[[Any, str], int]


@frozen(eq=False)
class Ending:
    """A way for the game to end. `Rules.ending` makes one."""

    id: str
    text: str
    run: Callable[[Any], Outcome | None]


def several(items: Any) -> tuple[Any, ...]:
    """One name or class, or several, as a tuple."""
    return (items,) if isinstance(items, str | type) else tuple(items)


class Rules:
    """Collects rules as they are written, so that none can be left out of a hook's answer.

    Each decorator takes the rule's id, without a prefix, and one sentence for players.
    """

    def __init__(self) -> None:
        self.checks: list[Check | Remark] = []
        self.scoring: list[Score] = []
        self.endings: list[Ending] = []

    def check(
        self, id: str, text: str, *, on: On, after: str | Iterable[str] = (), basic: bool = False
    ) -> Callable[[F], F]:
        """Add `function(view, action)`, which returns what is wrong, or None if nothing is.

        What is wrong is a sentence, or a `Fault` that `says` declares.
        `on` names the actions, by class or keyword. The check stays silent while a rule in `after`
        is broken. Every house rule's check stays silent while a `basic` one is.
        """
        return _adding(
            self.checks, lambda run: Check(id, text, run, several(on), several(after), basic)
        )

    def warning(
        self, id: str, text: str, *, on: On, after: str | Iterable[str] = ()
    ) -> Callable[[F], F]:
        """Add a check whose message is advice, and forbids nothing."""
        return _adding(
            self.checks, lambda run: Check(id, text, run, several(on), several(after), warns=True)
        )

    def remark(self, id: str, text: str) -> Callable[[F], F]:
        """Add `function(view)`, which returns any warnings about the match from the public view."""
        return _adding(self.checks, lambda run: Remark(id, text, run))

    def score(self, id: str, text: str) -> Callable[[F], F]:
        """Add `function(view, side)`, which returns that side's points, from the public view."""
        return _adding(self.scoring, lambda run: Score(id, text, run))

    def ending(self, id: str, text: str) -> Callable[[F], F]:
        """Add `function(view)`, which sees everything and returns an `Outcome` or None."""
        return _adding(self.endings, lambda run: Ending(id, text, run))


def _adding(rules: list[Any], make: Callable[[Any], Any]) -> Callable[[F], F]:
    def add(function: F) -> F:
        rules.append(make(function))
        return function

    return add
