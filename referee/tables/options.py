"""Files for the options whose words a house rule may add to."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from attrs import define, field

from referee.encoding.decoding import assuming, encoding_named
from referee.errors import Unreadable
from referee.rules.options import FileText
from referee.tables.files import Snapshot, name_of, snapshot

Reader = Callable[[os.PathLike[str], Sequence[Any]], str]


def option_text(
    path: str | os.PathLike[str], read: Reader, content: type, added: Sequence[Any] | None
) -> str:
    """What `read(file, added)` makes of a file, for an option that has `content`.

    If nothing is `added`, a match that is given the text reads the same bytes with what its house
    rules add. With None, a fault in them is left for that match to raise.
    """
    if added:
        return read(snapshot(path), added)
    readings = _Readings(snapshot(path), read, content, encoding_named(None))
    try:
        text = FileText(readings(()))
    except Unreadable:
        if added is not None:
            raise
        text = FileText(f"@{name_of(path)}")
    text.under = readings
    return text


@define
class _Readings:
    """One file's texts. Each is made once, since a check may ask for it with every record."""

    file: Snapshot
    read: Reader
    content: type
    encoding: str | None
    texts: dict[tuple[object, ...], str] = field(factory=dict)

    def __call__(self, added: tuple[object, ...]) -> str:
        added = tuple(thing for thing in added if isinstance(thing, self.content))
        if added not in self.texts:
            with assuming(self.encoding):
                self.texts[added] = self.read(self.file, added)
        return self.texts[added]
