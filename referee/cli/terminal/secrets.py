"""Whether there is anything to hide. Each answer is the same for all seats, so it tells nothing."""

from collections.abc import Sized

import attrs

from referee.hidden import EVERYONE, NOBODY
from referee.match.match import Match, book_of, engine_of


def seats_hide_something(match: Match) -> bool:
    """Whether any seat holds a secret, or may now make one."""
    book, state = book_of(match), engine_of(match).position.state
    if _any_private_part(match) or any(owner not in (EVERYONE, NOBODY) for owner in state.notes):
        return True
    verbs = [plan.verb for plan in book.plans.values() if plan.verb.secret]
    return any(book.untimely(match.view(s), verb) is None for verb in verbs for s in match.seats)


def table_sees_more(match: Match) -> bool:
    """Whether the table's checks, which see everything, know more than a spectator."""
    state = engine_of(match).position.state
    return (
        _any_private_part(match)
        or _holds_something(state.secret)
        or any(owner is not EVERYONE for owner in state.notes)
    )


def whispers_to(match: Match, seat: str) -> int:
    """How many of a seat's events were not said aloud."""
    return len(match.events(seat)) - len(match.events(None))


def _any_private_part(match: Match) -> bool:
    # A part that is as the game began follows from the terms, which everyone knows.
    first, now = book_of(match).first.private, engine_of(match).position.state.private
    return any(part != first[seat] and _holds_something(part) for seat, part in now.items())


def _holds_something(part: object) -> bool:
    if isinstance(part, Sized):
        return len(part) > 0
    if attrs.has(kind := type(part)):
        return any(_holds_something(getattr(part, each.name)) for each in attrs.fields(kind))
    return part is not None
