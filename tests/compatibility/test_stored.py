"""What each release stored opens whole, with the verdicts that release 1.1 or its own gave.

Each folder has its verdicts in the JSON file of its name. Neither is ever edited or regenerated.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import referee
from referee.cli import main

HERE = Path(__file__).parent
VERDICTS = {
    kept.with_suffix("") / name: verdict
    for kept in sorted(HERE.glob("*.json"))
    for name, verdict in json.loads(kept.read_text("utf-8")).items()
}
JOURNALS = [file for file in VERDICTS if file.parent.name.startswith("journals")]
RECORDS = [file for file in VERDICTS if file not in JOURNALS]
BOTH_FORMS = [file.with_suffix(form) for file in RECORDS for form in (".game", ".json")]


def named(file):
    return f"{file.parent.name}/{file.name}"


def test_no_sample_lacks_its_verdict():
    assert set(HERE.glob("*/*.game")) - set(VERDICTS) == {HERE / "journals-1.1" / "torn.game"}


@pytest.mark.parametrize("file", [*BOTH_FORMS, *JOURNALS], ids=named)
def test_the_verdict_is_the_same(file):
    (report,) = referee.check(file)
    verdict = VERDICTS[file.with_suffix(".game")]
    assert {key: referee.to_data(report)[key] for key in verdict} == verdict


@pytest.mark.parametrize("file", BOTH_FORMS, ids=named)
def test_a_record_opens_whole(file):
    kept = json.loads(file.with_suffix(".json").read_text("utf-8"))
    data = json.loads(CliRunner().invoke(main, ["convert", str(file), "--to", "json"]).stdout)
    for key in "game", "revisions", "seats", "house_rules", "options", "tags", "result":
        assert data[key] == kept[key]
    assert data["moves"] == [{"refused": False, "rule": None} | move for move in kept["moves"]]


@pytest.mark.parametrize("file", JOURNALS, ids=named)
def test_a_journal_reopens_with_nothing_lost_and_play_goes_on(file, tmp_path):
    copy = Path(shutil.copy(file, tmp_path))
    with referee.reopen(copy, chance=referee.Seeded(1)) as match:
        assert match.scores == VERDICTS[file]["scores"]
        if match.outcome is None:
            match.play("table", "abandon")
    # Seeded dice have taken the place of any real ones.
    kept = [line for line in file.read_text("utf-8").splitlines() if line != "to resume: real dice"]
    assert [line for line in copy.read_text("utf-8").splitlines() if line in kept] == kept
    (report,) = referee.check(copy)
    assert (report.status, report.finished) == ("valid", True)


def test_the_torn_line_of_a_journal_is_not_played(tmp_path):
    copy = shutil.copy(HERE / "journals-1.1" / "torn.game", tmp_path)
    with pytest.warns(UserWarning, match="line"), referee.reopen(copy) as match:
        assert match.waiting == ("Ben",)


@pytest.mark.parametrize("folder", sorted(HERE.glob("store-*")), ids=lambda folder: folder.name)
def test_a_store_opens_whole_and_play_goes_on(folder, tmp_path):
    kept = json.loads((folder / "kept.json").read_text("utf-8"))
    with referee.Store(shutil.copy(folder / "store.sqlite", tmp_path)) as store:
        assert list(store.matches()) == list(kept)
        for match_id, then in kept.items():
            lines = str(store.record(match_id)).splitlines()
            assert set(then["record"].splitlines()) <= set(lines)
            with store.open(match_id) as match:
                assert list(match.waiting) == then["waiting"]
                if match.waiting:
                    match.play(match.seats[0], "resign", token=then["token"])
                    assert store.record(match_id).result
