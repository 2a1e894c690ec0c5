"""The matches that a server holds."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee.data import to_data
from referee.discovery.loading import ExtraPlugins
from referee.faults import Fault
from referee.match.match import Match, book_of
from referee.server.errors import Code, RpcError, bad_parameter
from referee.starting import journalled

_FILE_NAME = re.compile(r"\w[\w.-]{0,49}")


class OpenMatches:
    """Open matches by id. Plugins and the folder of journals come from the command line alone."""

    def __init__(self, extra_plugins: ExtraPlugins, journals: Path | None = None) -> None:
        self.plugins, self._journals = extra_plugins, journals
        self.matches: dict[str, Match] = {}
        # How many events each viewer was last known to have, which saves listing them all again.
        self._heard: dict[str, dict[str | None, int]] = {}

    def __getitem__(self, id: str) -> Match:
        if id not in self.matches:
            fault = Fault("not-open", "no match {match:quoted} is open", match=id)
            raise RpcError(Code.UNKNOWN_MATCH, fault)
        return self.matches[id]

    def admit(
        self, make: Callable[[], Match], name: str | None, journal: str | None = None
    ) -> dict[str, Any]:
        """Hold a new match, and give its status. If anything fails, nothing is held."""
        # Random, so that an id kept from an earlier server never means another match.
        id = secrets.token_hex(8) if name is None else name
        if id in self.matches:
            fault = Fault("open-already", "a match {match:quoted} is open already", match=id)
            raise bad_parameter("params.name", fault)
        path = None if journal is None else self.path_of(journal)
        match = make()
        try:
            status = status_of(id, match)
            journalled(match, path)
        except BaseException:
            match.close()
            raise
        self.matches[id] = match
        return status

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

    def count_events(self, id: str, seat: str | None) -> int:
        match, heard = self[id], self._heard.setdefault(id, {})
        seat = None if seat is None else book_of(match).language.actor(seat)
        known = heard.get(seat, 0)
        heard[seat] = known + len(match.events(seat, known))
        return heard[seat]

    def forget_events(self, id: str) -> None:
        self._heard.pop(id, None)

    def dismiss(self, id: str) -> None:
        self[id].close()
        del self.matches[id]
        self.forget_events(id)

    def close(self) -> None:
        for id in list(self.matches):
            self.dismiss(id)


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
