"""A caller's action, outcome or take-back: read, refused if it is stale, and made to count.

Whoever passes `viewers` holds the match's lock.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

from referee.data import action_from_data
from referee.errors import Illegal, Unreadable
from referee.match.engine import Engine, Overtaken
from referee.match.history import told_to_actor
from referee.match.loose_words import with_meanings
from referee.match.viewers import Viewers
from referee.rulebook.ruling import Ruling, refusal
from referee.rulebook.running import Entry, Refused
from referee.rules.actions import Action
from referee.rules.events import Event
from referee.turns import TABLE

T = TypeVar("T")
GivenAction: TypeAlias = Action | str | Mapping[str, Any]


def parse(engine: Engine, seat: str, action: GivenAction) -> tuple[str, Action]:
    language = engine.book.language
    if type(action) in language.ready and type(seat) is str and seat in language.actors:
        return seat, action  # type: ignore[return-value]
    seat = language.actor(seat)
    if not isinstance(action, (str, Action)) and isinstance(action, Mapping):
        action = action_from_data(action, engine.book, seat, "action")
    try:
        return seat, language.action(seat, action)
    except Unreadable as error:
        if not isinstance(action, str):
            raise
        now = engine.position
        view = None if now.paused else engine.book.view(now.state, seat)
        raise with_meanings(error, engine.book, view, action) from None


def stale_or_paused(
    engine: Engine, viewers: Viewers, seat: str, action: Action, token: str | None
) -> Ruling | None:
    if token is not None and (stale := viewers.stale_action(seat, action, token)) is not None:
        return stale
    return refusal("core/chance", "paused") if engine.position.paused else None


def until_it_counts(change: Callable[..., T], engine: Engine, *arguments: object) -> T:
    """A change is judged again if other writers have played in the meantime."""
    while True:
        try:
            return change(engine, *arguments)
        except (Illegal, Overtaken):
            if not engine.catch_up():
                raise


def play(engine: Engine, viewers: Viewers, seat: str, action: Action, token: str | None) -> Entry:
    """It has the loop of `until_it_counts` in itself, which spares every move a call."""
    while True:
        try:
            if token is not None or engine.position.paused:
                refused = stale_or_paused(engine, viewers, seat, action, token)
                if refused is not None:
                    raise Illegal(refused.violations)
            result = engine.run(seat, action)
            if not isinstance(result, Refused):
                engine.book.language.refuse_unwritable(action)
            return engine.keep(result)
        except (Illegal, Overtaken):
            if not engine.catch_up():
                raise


def supply(engine: Engine, viewers: Viewers, value: object, token: str | None) -> tuple[Event, ...]:
    if token is not None and (stale := viewers.stale_outcome(value, token)) is not None:
        raise Illegal(stale.violations)
    if (before := engine.position.begun) is None:
        raise Illegal(refusal("core/chance", "not-awaited").violations)
    result = engine.run(before.seat, before.action, (*before.outcomes, str(value)))
    return told_to_actor(engine.keep(result))[len(told_to_actor(before)) :]


def undo(
    engine: Engine, viewers: Viewers, steps: int, seat: str | None, force: bool, token: str | None
) -> None:
    actor = seat or TABLE
    if token is not None and token != viewers.token(actor):
        raise Illegal(refusal("core/stale", "stale", seat=actor, played=False).violations)
    engine.undo(steps, seat, force)
