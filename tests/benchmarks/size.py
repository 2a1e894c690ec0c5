"""What the library weighs, and how cost grows with the job."""

import gc
import json
import tempfile
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median

import referee
from referee.testing import play_out
from tests.benchmarks.against_openspiel import played, typed
from tests.benchmarks.processes import check, python
from tests.benchmarks.timing import ratio, show

CLASSIC = "carrier 5, battleship 4, cruiser 3, submarine 3, destroyer 2"
TIMED_IMPORT = "import time; t = time.process_time(); import {}; print(time.process_time() - t)"


def kept_by(job):
    """The KiB that the job's result keeps alive."""
    job()
    gc.collect()
    tracemalloc.start()
    result = job()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del result
    return size / 1024


def endless(shots):
    """A game of so many shots a side, which all miss."""
    top = "game: battleship\nhouse rules: repeat-shots\noption: fleet = boat 1\n"
    turns = [f"red: fire {cell}5 -> miss\nblue: fire {cell}6 -> miss\n" for cell in "ABCDEFGHIJ"]
    return f"{top}red: place boat A1\nblue: place boat A1\n" + "".join(turns) * (shots // 10)


def game(**terms):
    return typed(play_out(referee.start("battleship", **terms), Random(1))), terms


def growth(measure, usual, large):
    """Cost an action in the large game over that in the usual one; 1 is in step with the job."""
    (few, small_terms), (many, large_terms) = usual, large
    repeats = round(len(many) / len(few))
    times, _, _ = ratio(
        lambda _: played(many, **large_terms),
        lambda _: [played(few, **small_terms).outcome for _ in range(repeats)],
        15,
    )
    note = f"({len(many)} actions against {len(few)})"
    show(f"{measure}: time an action", times * repeats * len(few) / len(many), "times", note=note)
    sizes = [kept_by(lambda m=m, t=t: played(m, **t)) / len(m) for m, t in (large, usual)]
    show(f"{measure}: memory an action", sizes[0] / sizes[1], "times")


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

    terms = {"house_rules": ["repeat-shots"], "options": {"fleet": "boat 1"}}
    short, long = ((typed(referee.resume(endless(shots))), terms) for shots in (100, 1000))
    growth("A game ten times as long", short, long)
    wide = {"width": 32, "height": 32}
    growth("A 32 by 32 field", game(), game(options=wide))
    fleets = wide | {"fleet": ", ".join([CLASSIC] * 10)}
    growth("Ten times the ships, on 32 by 32", game(), game(options=fleets))

    numbered = (f"{n}. {line}" for n, line in enumerate(endless(499_990).splitlines(True)))
    record = referee.to_data(referee.resume(endless(10)).record())
    record["moves"] += record["moves"][2:] * 49_990
    long_games = {"as text": "".join(numbered), "as JSON": json.dumps(record, separators=",:")}
    for form, text in long_games.items():
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "long")).write_text(text.replace(',"chance":[]', ""))
            done = check(file)
        assert "1 valid" in done.output, done.output
        note = f"({done.cpu:.0f} s)"
        show(f"Checking a 1,000,000-line game, {form}", done.mib, "MiB", most=500, note=note)
