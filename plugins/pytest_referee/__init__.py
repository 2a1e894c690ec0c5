"""Lets pytest collect `.game` files. It loads nothing of `referee` until it meets one."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    what = "single-file plugins that the records need"
    parser.addini("referee_plugins", what, type="paths", default=[])
    parser.getgroup("referee").addoption(
        "--referee-plugin", action="append", default=[], metavar="FILE", help=f"One of the {what}."
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.lower().endswith((".game", ".game.gz")):
        return None
    from referee.testing.collecting import RecordFile

    return RecordFile.from_parent(parent, path=file_path)
