"""What the library, a live match and the check of a very long game weigh."""

import json
import tempfile
from pathlib import Path
from random import Random
from statistics import median

import referee
from referee.testing import play_out
from tests.benchmarks.matches import endless, kept_by
from tests.benchmarks.processes import check, python
from tests.benchmarks.timing import show

CLASSIC = "carrier 5, battleship 4, cruiser 3, submarine 3, destroyer 2"
TIMED_IMPORT = "import time; t = time.process_time(); import {}; print(time.process_time() - t)"


def run():
    names = "pluggy, attrs, cattrs", "referee", "referee; referee.start"
    rounds = [
        [float(python("-c", TIMED_IMPORT.format(n)).output) for n in names] for _ in range(15)
    ]
    bare, ready = (median(times[n] / times[0] for times in rounds) for n in (1, 2))
    show("import referee, against pluggy, attrs and cattrs", bare, "times", most=1.5)
    show("The same, with all that `referee.start` loads", ready, "times")
    live = kept_by(lambda: play_out(referee.start("battleship"), Random(1)))
    show("A live match at the end of a classic game", live, "KiB", most=100)

    numbered = (f"{n}. {line}" for n, line in enumerate(endless(499_990).splitlines(True)))
    record = referee.to_data(referee.resume(endless(10)).record())
    record["moves"] += record["moves"][2:] * 49_990
    long_games = {"as text": "".join(numbered), "as JSON": json.dumps(record, separators=",:")}
    for form, text in long_games.items():
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "long")).write_text(
                text.replace(',"chance":[],"refused":false,"rule":null', "")
            )
            done = check(file)
        assert "1 valid" in done.output, done.output
        note = f"({done.cpu:.0f} s)"
        show(f"Checking a 1,000,000-line game, {form}", done.mib, "MiB", most=500, note=note)
