"""The matches that a server holds."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee.data import to_data
from referee.discovery.loading import ExtraPlugins
from referee.faults import Fault
from referee.match.match import Match
from referee.server.errors import Code, RpcError, bad_parameter
from referee.starting import journalled
from referee.store import Store

_FILE_NAME = re.compile(r"\w[\w.-]{0,49}")


class OpenMatches:
    """Matches by id: those in memory, and those of any store.

    Plugins, the folder of journals and the store come from the command line alone.
    """

    def __init__(
        self, extra_plugins: ExtraPlugins, journals: Path | None = None, store: Store | None = None
    ) -> None:
        self.plugins, self._journals, self.store = extra_plugins, journals, store
        self.matches: dict[str, Match] = {}

    def __getitem__(self, id: str) -> Match:
        if id in self.matches:
            return self.matches[id]
        if self.store is None:
            fault = Fault("not-open", "no match {match:quoted} is open", match=id)
            raise RpcError(Code.UNKNOWN_MATCH, fault)
        return self.store.open(id)

    def admit(
        self,
        make: Callable[[], Match],
        name: str | None,
        journal: str | None = None,
        stored: bool = False,
    ) -> dict[str, Any]:
        """Hold a new match, and give its status. If anything fails, nothing is held.

        One that is to be `stored` goes into the store, if there is one and it has no journal.
        """
        # Random, so that an id kept from an earlier server never means another match.
        id = secrets.token_hex(12) if name is None else name
        if name is not None and self._has(name):
            fault = Fault("open-already", "a match {match:quoted} is open already", match=id)
            raise bad_parameter("params.name", fault)
        path = None if journal is None else self.path_of(journal)
        match = make()
        try:
            status = status_of(id, match)
            if stored and self.store is not None and path is None:
                self.store.add(match, name=id)
            else:
                self.matches[id] = journalled(match, path)
        except BaseException:
            match.close()
            raise
        return status

    def _has(self, id: str) -> bool:
        return id in self.matches or (self.store is not None and id in self.store)

    def path_of(self, journal: str) -> Path:
        if self._journals is None:
            problem = "this server keeps no journals; start it with --journals FOLDER"
            fault = Fault("no-journals", problem)
        elif not _FILE_NAME.fullmatch(journal):
            problem = (
                "expected up to {most} letters, digits or _, with . or - inside, not {got:quoted}"
            )
            fault = Fault("bad-journal-name", problem, most=50, got=journal)
        else:
            return self._journals / f"{journal.removesuffix('.game')}.game"
        raise bad_parameter("params.journal", fault)

    def dismiss(self, id: str) -> None:
        self[id].close()
        self.matches.pop(id, None)

    def close(self) -> None:
        for id in list(self.matches):
            self.dismiss(id)
        if self.store is not None:
            self.store.close()


def progress_of(match: Match) -> dict[str, Any]:
    """Where play stands. It runs no plugin's code, so it cannot fail after an action counted."""
    return {
        "waiting": list(match.waiting),
        "paused": match.chance_request is not None,
        "outcome": to_data(match.outcome),
    }


def status_of(id: str, match: Match) -> dict[str, Any]:
    return {
        "match": id,
        "game": match.game,
        "seats": list(match.seats),
        **progress_of(match),
        "scores": match.scores,
        "warnings": to_data(match.warnings),
    }
