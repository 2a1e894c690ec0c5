"""Keeps a match's steps in a journal, as the lines of its record."""

from referee.match.engine import Engine, Position
from referee.match.recording import lines_added
from referee.rulebook.given import GivenTerms
from referee.storage.journal import Journal
from referee.storage.journal_text import JournalText
from referee.storage.resuming import read_to_resume


class JournalKeeper:
    """It makes the file when it begins, unless it is given one that is open already."""

    def __init__(self, path: str, journal: Journal | None = None) -> None:
        self._path = path
        if journal is not None:
            self._journal = journal

    @property
    def extent(self) -> object:
        return self._journal.extent

    def recover(self) -> None:
        self._journal.recover()

    def begin(self, engine: Engine) -> None:
        self._journal = Journal.new(self._path, str(engine.record()))

    def catch_up(self, engine: Engine) -> bool:
        """A journal has no other writer."""
        return False

    def append(self, engine: Engine, after: Position) -> None:
        begun, outcome = engine.position.begun, after.state.outcome
        lines = lines_added(engine.book, begun, after.latest, bool(after.paused), outcome)
        self._journal.append(lines)

    def rewind(self, engine: Engine, after: Position) -> None:
        held, terms = self._journal.read().decode(), engine.book.terms
        given = GivenTerms(terms.plugins, options=tuple(terms.left_out.items()))
        text = JournalText(held, read_to_resume(held, given))
        text.go_back(after)
        text.say(engine.continuity(after))
        self._journal.rewrite(str(text))

    def close(self) -> None:
        self._journal.close()
