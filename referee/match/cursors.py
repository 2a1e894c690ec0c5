"""A viewer's cursor: how many events it has seen, and a digest of them.

So any process can tell whether those events still stand, without remembering who asked.
"""

import re
from collections.abc import Iterable

from referee.errors import Unreadable
from referee.match.history import digest, meaning
from referee.rulebook.running import Entry
from referee.rules.events import Event

_CURSOR = re.compile(r"([0-9]{1,9})-[0-9a-f]+")


def events_seen(cursor: object) -> int:
    if cursor is None:
        return 0
    if not isinstance(cursor, str) or not (found := _CURSOR.fullmatch(cursor)):
        problem = "a cursor is the text that an update gave, not {got}"
        raise Unreadable(problem, code="bad-cursor", got=f"{cursor!r:.80}")
    return int(found[1])


class Cursors:
    """One viewer's cursor before its first event, and after each."""

    def __init__(self, game: int, viewer: str | None) -> None:
        self._viewer = viewer
        self._cursors = [f"0-{digest(viewer, game)}"]

    def add(self, entry: Entry) -> "Cursors":
        self._cursors += self._after(entry.seen_by(self._viewer))
        return self

    def find(self, cursor: object, seen: int, paused: Entry | None) -> tuple[int | None, str]:
        """How many events the cursor has seen, or None if they do not stand; and the latest one."""
        kept, recent = self._cursors, self._after(paused.seen_by(self._viewer) if paused else ())
        latest = (recent or kept)[-1]
        stands = cursor in (None, *kept[seen : seen + 1], *recent)
        return seen if stands else None, latest

    def _after(self, events: Iterable[Event]) -> list[str]:
        cursors = self._cursors[-1:]
        for number, event in enumerate(events, len(self._cursors)):
            cursors.append(f"{number}-{digest(cursors[-1], meaning(event))}")
        return cursors[1:]
