"""Lets pytest collect records. It loads nothing of `referee` until it meets one.

PYTEST_DONT_REWRITE, or pytest warns if this package is imported before it starts.
"""

from __future__ import annotations

import gzip
import re
import zlib
from pathlib import Path

import pytest

_START = rb'[\s[]*{\s*"game":\s*"[^"]*",\s*"format":\s*[0-9]+,\s*"revisions"'
# Before pytest 7 these hooks take other arguments, and ours would stop every test run.
_COLLECTS = hasattr(pytest, "version_tuple")
_SWITCHES = {
    "referee_require_finished": "Fail a game that has not ended.",
    "referee_keep_going": "Report a game's later faults too, as far as they can be told.",
}


def _add_options(parser: pytest.Parser) -> None:
    what = "single-file plugins that the records need"
    parser.addini("referee_plugins", what, type="paths", default=[])
    parser.getgroup("referee").addoption(
        "--referee-plugin", action="append", default=[], metavar="FILE", help=f"One of the {what}."
    )
    for name, does in _SWITCHES.items():
        parser.addini(name, does, type="bool", default=False)
        flag = "--" + name.replace("_", "-")
        parser.getgroup("referee").addoption(flag, action="store_true", help=does)


def _collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    name = file_path.name.lower().removesuffix(".gz")
    if name.endswith((".json", ".jsonl")):
        if ".game." not in name and not _written_by_referee(file_path):
            return None
    elif not name.endswith(".game"):
        return None
    from referee.testing.collecting import RecordFile

    return RecordFile.from_parent(parent, path=file_path)


if _COLLECTS:
    pytest_addoption, pytest_collect_file = _add_options, _collect_file


def _written_by_referee(path: Path) -> bool:
    """Most JSON among tests is no record, and is none of our business."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return re.match(_START, file.read(200)) is not None
    except (OSError, EOFError, zlib.error):
        return False
