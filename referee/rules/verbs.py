"""A verb ties an action to its effect, its time, its choices and its answer."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from attrs import field, fields_dict, frozen

from referee.faults import Fault
from referee.rules.actions import Action, in_words
from referee.rules.checks import several
from referee.rules.events import Event
from referee.rules.forms import Form
from referee.rules.words import Words


@frozen(eq=False)
class Answer:
    """What is announced after an action, and follows `->` in a record.

    `read(words)` gives a claim, an immutable value that `write(claim)` turns back into text.
    `tell(events)` is the true claim. A claim that differs from it is false, unless
    `judge(view, action, claim, events)` returns None; it sees everything as it was before the
    action, and otherwise returns what is wrong.
    """

    read: Callable[[Words], Any]
    write: Callable[[Any], str]
    tell: Callable[[Sequence[Event]], Any]
    judge: Callable[[Any, Any, Any, Sequence[Event]], str | Fault | None] | None = None


def _secret(given: bool | str | Iterable[str]) -> bool | tuple[str, ...]:
    return given if isinstance(given, bool) else several(given)


@frozen(eq=False)
class Verb:
    """One kind of action in a game. `effect(step, action)` carries out a legal one.

    during: the phases in which it may be played; none means all.
    not_now: `function(view)` that returns why it cannot be played just now, or None.
    anytime: a seat may play it out of turn.
    table: the table plays it, and no seat.
    secret: what was chosen stays hidden from other seats, which the conformance check tests. Give
        the names of fields if only those are hidden; the effect tells of the others.
    sealed: how many such orders a seat writes, or `function(view)` that says. They stay secret,
        in `view.sealed`, until the last seat has written its own. Then they are shown, and
        `effect(step, orders)` runs once, with each seat's orders.
    choices: `function(view)` that yields forms and candidate actions, which the checks then
        filter. Without it, they are made from the action's fields.
    draw: `function(view, rng)` that returns a likely action, or None if there is none. It spares
        random play from listing the choices.
    random: whether random play uses it. It should not resign or take things back. Below 1, it is
        the share of moves in which the verb is considered as long as another can be played.
    """

    action: type[Action]
    effect: Callable[[Any, Any], None]
    during: tuple[str, ...] = field(default=(), converter=several, kw_only=True)
    not_now: Callable[[Any], str | Fault | None] | None = field(default=None, kw_only=True)
    anytime: bool = field(default=False, kw_only=True)
    table: bool = field(default=False, kw_only=True)
    secret: bool | tuple[str, ...] = field(default=False, converter=_secret, kw_only=True)
    sealed: int | Callable[[Any], int] = field(default=0, kw_only=True)
    choices: Callable[[Any], Iterable[Action | Form]] | None = field(default=None, kw_only=True)
    draw: Callable[[Any, Random], Action | None] | None = field(default=None, kw_only=True)
    random: float = field(default=True, kw_only=True)
    answer: Answer | None = field(default=None, kw_only=True)

    @property
    def name(self) -> str:
        """What a house rule calls it: its keyword, after `table` if the table plays it."""
        return f"table {self.action.keyword()}" if self.table else self.action.keyword()


def open_fields(verb: Verb) -> list[str]:
    """Of an action that has only some secret fields, the others."""
    if isinstance(verb.secret, bool):
        return []
    return [name for name in fields_dict(verb.action) if name not in verb.secret]  # type: ignore[arg-type]


def open_part(verb: Verb, action: Action) -> str | None:
    """A secret action as others know it, such as `post ? A1`, or None if all of it is secret."""
    if not (shown := open_fields(verb)):
        return None
    # The action's own `__str__` might let a secret field show in how it writes the others.
    return in_words(action, set(re.findall(r"{(\w+)}", action.words)) - set(shown))
