"""A game's steps as a match again, and a failure that shows them as a record."""

from collections.abc import Iterator, Sequence

from referee import Match
from referee.match.engine import Engine
from referee.match.recording import as_record
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Played
from referee.text import count

Steps = Sequence[Played]
Viewer = str | None

_MOST_LINES = 1000


def walked(book: Rulebook, steps: Steps, again: bool = False) -> Iterator[Match]:
    """One match, after each of the steps in turn. They are taken as they were, or run `again`."""
    match = Match(engine := Engine(book))
    for step in steps:
        entry = step.entry
        engine.keep(engine.run(entry.seat, entry.action, entry.outcomes) if again else step)
        yield match


def failure(problem: object, book: Rulebook, steps: Steps) -> AssertionError:
    lines = str(as_record(book, (), [step.entry for step in steps], False, None)).splitlines()
    shown = lines if len(lines) <= _MOST_LINES else [*lines[:30], "...", *lines[-30:]]
    place = f"after {count(len(steps) - 1, 'action')}"
    return AssertionError(f"{problem}\n\n{place}:\n" + "\n".join(shown))


def name_of(viewer: Viewer) -> str:
    return viewer or "a spectator"
