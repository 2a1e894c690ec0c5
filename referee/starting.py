"""Starting a match: new, from a record, or from its journal.

The readers of records and the journal are imported on use: they would slow every start.
"""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from referee.errors import BadSetup
from referee.match.engine import Engine
from referee.match.match import Match, keep_with
from referee.match.sources import Source, source_of
from referee.match.tags import checked_tags
from referee.record import Record, Tag
from referee.rulebook.assembly import rulebook_for
from referee.rulebook.given import given_terms
from referee.rules.chance import ChanceFeed
from referee.rules.house import HouseRule

_CUT_OFF = "the game is unfinished and its text has no final newline, so this line may be cut off"


def start(
    game: str,
    *,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    chance: Source | None = None,
    plugins: Iterable[object] = (),
    tags: Mapping[str, str] | Sequence[tuple[str, str]] | None = None,
    journal: str | os.PathLike[str] | None = None,
) -> Match:
    """A new match. Raises `BadSetup` if the terms do not go together.

    `house_rules` are names or `HouseRule` objects. `plugins` are paths of single-file plugins, or
    modules; they make games and house rules available, and switch nothing on. `tags` go into the
    record. With `journal`, the record is written as play goes to that file, which must be new or
    empty.
    """
    book = rulebook_for(game, seats, house_rules, options, plugins)
    named: tuple[Tag, ...] = ()
    if tags is not None or seats or book.terms.options or book.terms.house_rules:
        named = checked_tags(book, tags)
    return journalled(Match(Engine.started(book, ChanceFeed(source_of(chance)), named)), journal)


def resume(
    record: Record | str | bytes | dict[str, Any],
    step: int | None = None,
    *,
    chance: Source | None = None,
    plugins: Iterable[object] = (),
    options: Mapping[str, object] | None = None,
    journal: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
) -> Match:
    """A match again, from a record, its text or its data, after `step` actions or after all.

    Raises `Unreadable` or `Illegal` for a fault in the part that is replayed. Without `chance`, a
    match with real dice goes on with them, and any other with the system's. `options` gives again
    those that records leave out. `journal` names a new file, as for `start`. `encoding` is that
    of bytes that are not Unicode.
    """
    from referee.storage.resuming import read_to_resume, rebuilt, source_for

    source = None if chance is None else source_of(chance)
    parsed = read_to_resume(record, given_terms(plugins, (), options), encoding)
    engine = rebuilt(parsed, step)
    if parsed.open_line and step is None and engine.position.state.outcome is None:
        warnings.warn(f"line {parsed.open_line}: {_CUT_OFF}", stacklevel=2)
    engine.hand_over(source or source_for(parsed, engine.position))
    return journalled(Match(engine), journal)


def reopen(
    journal: str | os.PathLike[str],
    *,
    chance: Source | None = None,
    plugins: Iterable[object] = (),
    options: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> Match:
    """The match that a journal holds, which goes on writing to it until it is closed.

    A torn last line is set aside with a warning. Raises `JournalError` if the file cannot be had,
    and `Unreadable` or `Illegal` for a fault in it. The other arguments are as for `resume`.
    A file that is not Unicode becomes UTF-8, and the original is kept beside it as `NAME.original`.
    """
    from referee.storage.reopening import reopened

    path, source = _path(journal), None if chance is None else source_of(chance)
    return Match(reopened(path, source, given_terms(plugins, (), options), encoding))


def journalled(match: Match, journal: str | os.PathLike[str] | None) -> Match:
    if journal is not None:
        from referee.storage.journal_keeper import JournalKeeper

        keep_with(match, JournalKeeper(_path(journal)))
    return match


def _path(journal: object) -> str:
    if not isinstance(journal, str | os.PathLike):
        problem = "journal is the path of a file, not {got}"
        raise BadSetup(problem, "journal", code="not-a-path", got=f"{journal!r:.80}")
    return os.fsdecode(journal)
