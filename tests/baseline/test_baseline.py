"""Today's tree says of a few seeded games what release 1.0 said."""

import json
import lzma
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
STORE = HERE / "release-1.0"


def compare(folder, *flags):
    command = [sys.executable, HERE / "baseline.py", "compare", folder, *flags]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def planted(folder, change):
    name = "sea-battle.jsonl.xz"
    game = json.loads(lzma.decompress((STORE / name).read_bytes()).splitlines()[0])
    change(game["found"])
    (folder / name).write_bytes(lzma.compress(json.dumps(game).encode()))
    return folder


def first_events(found):
    return next(iter(found["played"].values()))["table"]["events"]


def test_nothing_differs_from_release_1_0():
    result = compare(STORE)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "games: 14, differences: 0" in result.stdout


def test_a_changed_verdict_a_lost_key_and_a_lost_event_are_found(tmp_path):
    def change(found):
        found["whole"]["json"]["check"][0]["status"] = "illegal"
        found["whole"]["text"]["resume"]["lost"] = 1
        first_events(found).append({"event": "lost"})

    result = compare(planted(tmp_path, change))
    assert result.returncode == 1
    assert "whole / json / check / 0 / status\n    stored: 'illegal'" in result.stdout
    assert "whole / text / resume / lost" in result.stdout
    assert "table / events / length" in result.stdout


def test_new_wording_and_added_keys_differ_only_when_exact(tmp_path):
    def change(found):
        first_events(found)[0]["text"] = "other words"
        del found["whole"]["text"]["check"][0]["winners"]

    assert compare(planted(tmp_path, change)).returncode == 0
    exact = compare(tmp_path, "--exact", "--first", "1000").stdout
    assert "other words" in exact
    assert "check / 0 / winners" in exact
