"""The records in a folder, and the files there that look like records under another name."""

import os
import re
from pathlib import Path

from referee.errors import Unreadable
from referee.records.read.files import ENDINGS, blocks_of_file, ending_of

# `game:` after at most a title, or JSON whose first key is "game".
_STARTS_AS_A_RECORD = re.compile(
    r"(?:\s*+#.*+)*+\s*+(?:[^:\n]++\n(?:\s*+#.*+)*+\s*+)??game\s*+:[ \t]*+[^\W\d]"
    r'|[\s\[]*+\{\s*+"game"\s*+:',
    re.IGNORECASE,
)
_BACKUP = re.compile(r"(?:~|\.bak|\.orig|\.original(?:-[0-9]+)?)$", re.IGNORECASE)
_OTHER_FORMATS = (".yaml", ".yml")


def records_and_others(path: str) -> tuple[list[str], list[str]]:
    """The path itself or a folder's records at any depth, and its other files. None is hidden."""
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112
        return [path], []
    records: list[str] = []
    others: list[str] = []
    seen = set()
    # A folder that cannot be listed stays in, so that reading it reports why.
    walk = os.walk(path, onerror=lambda error: records.append(error.filename), followlinks=True)
    for folder, folders, names in walk:
        if (real := Path(folder).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in names:
            if not name.startswith("."):
                kept = records if ending_of(name) in ENDINGS else others
                kept.append(os.path.join(folder, name))  # noqa: PTH118
    return sorted(records), sorted(others)


def looks_like_a_record(file: str) -> bool:
    """A backup beside its record does not count."""
    path, original = Path(file), _BACKUP.sub("", file)
    if original != file and Path(original).is_file():
        return False
    if not path.is_file() or ending_of(file) in _OTHER_FORMATS:
        return False
    try:
        # Any bytes are Latin-1, and the words that are looked for are the same in all encodings.
        start = next(blocks_of_file(file, "latin-1"), "")
    except Unreadable:
        return False
    return _STARTS_AS_A_RECORD.match(start.lstrip("\ufeff")) is not None
