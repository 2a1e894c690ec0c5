"""Records with the notation that release 1.1 added. They are never regenerated."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main

RECORDS = sorted((Path(__file__).parent / "release-1.1").glob("*.game"))


def test_each_kind_of_new_notation_is_kept():
    text = "".join(file.read_text("utf-8") for file in RECORDS)
    for new in "(refused", "(1,-1)", "abandon", '"boat a1"', "battle-board 2", "ann, bob, cy, di":
        assert new in text


@pytest.mark.parametrize("form", [".game", ".json"])
@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.stem)
def test_a_record_opens_whole(file, form):
    kept = json.loads(file.with_suffix(".json").read_text("utf-8"))
    (report,) = referee.check(file.with_suffix(form))
    assert (report.ok, report.finished) == (True, True)
    converted = CliRunner().invoke(main, ["convert", str(file.with_suffix(form)), "--to", "json"])
    data = json.loads(converted.stdout)
    assert {key: data[key] for key in kept} == kept
