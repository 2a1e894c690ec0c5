"""A game's steps as a match again, and a failure that shows them as a record."""

from collections.abc import Iterable, Iterator, Sequence

from referee import Match
from referee.match.engine import Engine
from referee.match.recording import as_record
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.text import count

_MOST_LINES = 1000


def replayed(book: Rulebook, entries: Iterable[Entry]) -> Iterator[Match]:
    """One match, after each of the steps in turn."""
    engine = Engine(book)
    match = Match(engine)
    for entry in entries:
        engine.repeat([(entry.seat, entry.action, entry.outcomes)])
        yield match


def failure(problem: object, book: Rulebook, entries: Sequence[Entry]) -> AssertionError:
    lines = str(as_record(book, (), list(entries), False, None)).splitlines()
    shown = lines if len(lines) <= _MOST_LINES else [*lines[:30], "...", *lines[-30:]]
    place = f"after {count(len(entries) - 1, 'action')}"
    return AssertionError(f"{problem}\n\n{place}:\n" + "\n".join(shown))
