"""Lets pytest collect records. It loads nothing of `referee` until it meets one."""

import re
from pathlib import Path

import pytest

_START = rb'[\s[]*{\s*"game":\s*"[^"]*",\s*"format":\s*[0-9]+,\s*"revisions"'


def pytest_addoption(parser: pytest.Parser) -> None:
    what = "single-file plugins that the records need"
    parser.addini("referee_plugins", what, type="paths", default=[])
    parser.getgroup("referee").addoption(
        "--referee-plugin", action="append", default=[], metavar="FILE", help=f"One of the {what}."
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    name = file_path.name.lower().removesuffix(".gz")
    if name.endswith((".json", ".jsonl")):
        if ".game." not in name and not _written_by_referee(file_path):
            return None
    elif not name.endswith(".game"):
        return None
    from referee.testing.collecting import RecordFile

    return RecordFile.from_parent(parent, path=file_path)


def _written_by_referee(path: Path) -> bool:
    """Most JSON among tests is no record, and is none of our business."""
    try:
        with path.open("rb") as file:
            return re.match(_START, file.read(200)) is not None
    except OSError:
        return False
