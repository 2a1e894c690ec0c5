"""Records that release 1.0 wrote. They must open for good, so they are never regenerated."""

import json
from pathlib import Path

import pytest

import referee

RECORDS = sorted((Path(__file__).parent / "format-1").glob("*.game"))


def test_every_game_of_the_first_release_is_kept():
    games = {report.game for report in referee.check(RECORDS)}
    naval = {"naval-panic", "broadside", "war-at-sea", "battle-board"}
    assert games == {"sea-battle", "battleship", "morskoi-boi", *naval}


@pytest.mark.parametrize("form", [".game", ".json"])
@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.stem)
def test_a_record_opens_whole(file, form):
    kept = json.loads(file.with_suffix(".json").read_text("utf-8"))
    (report,) = referee.check(file.with_suffix(form))
    assert (report.ok, report.finished) == (True, True)
    if report.status == "valid":
        data = referee.to_data(referee.resume(file.with_suffix(form).read_text("utf-8")).record())
        for key in "game", "seats", "house_rules", "options", "tags", "chance", "moves", "result":
            assert data[key] == kept[key]
