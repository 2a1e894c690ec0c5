"""Many matches for many workers, in a database."""

import os
import secrets
from collections.abc import Iterable, MutableMapping
from contextlib import suppress
from threading import Lock
from typing import Any, Self

from referee.data import from_data
from referee.discovery.loading import ExtraPlugins
from referee.errors import BadSetup, Unreadable
from referee.match.engine import Overtaken
from referee.match.match import Match, catch_up, keep_with
from referee.record import Record
from referee.rulebook.given import given_terms
from referee.starting import start
from referee.storage.rows import NthEnd, Stored, record_data, unknown_match
from referee.storage.store_keeper import StoreKeeper
from referee.text import control_in

_LONGEST_ID = 200


class Store:
    """Matches in a SQLite file, or in the database at a SQLAlchemy URL. It needs the extra `store`.

    Threads, processes and machines may all play in one store. It holds no code, so give it the
    `plugins` and the `HouseRule` objects that its matches use. It keeps the latest `warm` matches
    in memory, and gives those only their new steps. Raises `StoreError` if the database fails.
    """

    def __init__(
        self, database: str | os.PathLike[str], *, plugins: Iterable[object] = (), warm: int = 256
    ) -> None:
        # Imported here, so that `from referee import *` needs no extra.
        try:
            from cachetools import LRUCache

            from referee.storage.database import Database
        except ModuleNotFoundError as error:
            advice = f"a store needs {error.name}; install referee with its extra 'store'"
            raise ModuleNotFoundError(advice, name=error.name) from None
        if type(warm) is not int or warm < 1:
            problem = "warm is a number of matches, 1 or more, not {got}"
            raise Unreadable(problem, code="bad-number", got=repr(warm))
        self._plugins = given_terms(plugins).plugins
        self._database = Database(database)
        self._warm: MutableMapping[str, Match] = LRUCache(warm)
        self._lock = Lock()

    def start(
        self, game: str, *, name: str | None = None, plugins: Iterable[object] = (), **terms: Any
    ) -> str:
        """Store a new match, on the terms that `referee.start` takes, and return its id.

        The id is random, unless you give it a `name`.
        """
        if terms.get("journal") is not None:
            raise BadSetup("a stored match has no journal", "journal", code="kept-already")
        return self.add(start(game, plugins=self._with(plugins).given, **terms), name=name)

    def add(self, match: Match, *, name: str | None = None) -> str:
        """Store a match as far as it has come, such as a resumed one, and return its id.

        Whatever is played in it from then on goes into the store.
        """
        if name is not None and not _is_an_id(name):
            problem = "a match's name is one line of up to {most} characters, not {got}"
            raise Unreadable(problem, code="bad-name", most=_LONGEST_ID, got=f"{name!r:.80}")
        try:
            return self._add(match, name)
        except Overtaken:
            problem = "the store has a match {match:quoted} already"
            raise Unreadable(problem, code="name-taken", match=name) from None

    def _add(self, match: Match, name: str | None, previous: NthEnd | None = None) -> str:
        id = secrets.token_hex(12) if name is None else name
        # The read also replaces a connection that has been lost, which a write cannot do safely.
        if id in self:
            raise Overtaken
        keep_with(match, StoreKeeper(self._database, id, previous))
        with self._lock:
            self._warm[id] = match
        return id

    def open(self, match_id: str, *, plugins: Iterable[object] = ()) -> Match:
        """A stored match, up to date. Raises `Unreadable`, as `unknown-match`, if there is none.

        Each step is in the database before its call returns, and is judged after those that other
        workers have played. To see their steps without playing, open the match again.
        """
        if not _is_an_id(match_id):
            raise unknown_match(match_id)
        with self._lock:
            match = self._warm.get(match_id)
        if match is not None:
            # The match may have been deleted, and its name given to another.
            with suppress(Unreadable):
                catch_up(match)
                return match
        match = Match(StoreKeeper(self._database, match_id).load(self._with(plugins)))
        with self._lock:
            self._warm[match_id] = match
        return match

    def rematch(self, match_id: str) -> str:
        """The id of the next game of a series. All who ask for it get the same game.

        If the result is taken back, that game leaves the series, and the next result gets another.
        """
        database, key = self._database, self._find(match_id).key
        ending = database.latest_ending(key)
        next_game = self.open(match_id).rematch()
        known = database.rematch_of(ending)
        # Meanwhile another worker may have ended the game anew, or may store its rematch first.
        if database.latest_ending(key) == ending:
            with suppress(Overtaken):
                return known or self._add(next_game, None, ending)
        return self.rematch(match_id)

    def matches(self, *, finished: bool | None = None) -> dict[str, dict[str, Any]]:
        """The `game`, `seats`, `tags` and `result` of each match, by id and oldest first."""
        return {
            id: {key: header[key] for key in ("game", "seats", "tags")} | {"result": result}
            for id, header, result in self._database.listing(finished)
        }

    def record(self, match_id: str) -> Record:
        """A match's record, secrets included. Nothing is replayed, so it needs no plugin."""
        stored = self._find(match_id)
        if not (rows := self._database.rows(stored.key)):
            raise unknown_match(match_id)
        return from_data(record_data(stored, rows), Record)

    def delete(self, match_id: str) -> None:
        """Remove a match and all its steps, for good."""
        self._database.delete(self._find(match_id).key)
        with self._lock:
            self._warm.pop(match_id, None)

    def close(self) -> None:
        """Let go of the connections and the warm matches. `with` does this too."""
        with self._lock:
            self._warm.clear()
        self._database.close()

    def __contains__(self, match_id: str) -> bool:
        return _is_an_id(match_id) and self._database.find(match_id) is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _find(self, match_id: str) -> Stored:
        if not _is_an_id(match_id) or (stored := self._database.find(match_id)) is None:
            raise unknown_match(match_id)
        return stored

    def _with(self, plugins: Iterable[object]) -> ExtraPlugins:
        return ExtraPlugins([*self._plugins.given, *ExtraPlugins(plugins).given])


def _is_an_id(text: object) -> bool:
    return isinstance(text, str) and 0 < len(text) <= _LONGEST_ID and not control_in(text)
