"""`referee check` on one big file of Sea Battle games."""

import gzip
import tempfile
from pathlib import Path
from random import Random
from statistics import median

import referee
from referee.testing import play_out
from tests.benchmarks.processes import check
from tests.benchmarks.timing import show


def run():
    matches = (play_out(referee.start("sea-battle"), Random(seed)) for seed in range(2000))
    games = "".join(str(match.record()) for match in matches).encode()
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.game"), Path(folder, "large.game.gz")
        small.write_bytes(games * 5)
        large.write_bytes(gzip.compress(games) * 50)
        rounds = [[check(small, "--jobs", jobs) for jobs in (1, 2)] for _ in range(3)]
        assert {run.output for pair in rounds for run in pair} == {"10000 games: 10000 valid\n"}
        speed = median(one.seconds / two.seconds for one, two in rounds)
        note = f"({rounds[-1][1].seconds:.1f} against {rounds[-1][0].seconds:.1f} s, by the clock)"
        show("--jobs 2, against one process", speed, "times", least=1.6, note=note)
        for jobs, first in enumerate(rounds[0], 1):
            last = check(large, "--jobs", jobs)
            assert last.output == "100000 games: 100000 valid\n"
            show(f"--jobs {jobs}: 10,000 games, largest process", first.mib, "MiB", most=150)
            show(
                f"--jobs {jobs}: 100,000 games from .gz, largest process", last.mib, "MiB", most=150
            )
