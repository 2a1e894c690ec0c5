"""`referee check` on one big file of Sea Battle games."""

import gzip
import tempfile
from pathlib import Path
from random import Random

import referee
from referee.testing import play_out
from tests.benchmarks.processes import check
from tests.benchmarks.timing import show, sized


def run():
    few = sized(2_000, 10_000)
    many = 10 * few
    matches = (play_out(referee.start("sea-battle"), Random(seed)) for seed in range(2000))
    games = "".join(str(match.record()) for match in matches).encode()
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.game"), Path(folder, "large.game.gz")
        small.write_bytes(games * (few // 2000))
        large.write_bytes(gzip.compress(games) * (many // 2000))
        # The speed is that of the large file, beside which starting the workers counts for little.
        seconds = []
        for jobs in 1, 2:
            for file, size, form in (small, few, ""), (large, many, " from .gz"):
                done = check(file, "--jobs", jobs)
                assert done.output == f"{size} games: {size} valid\n"
                measure = f"--jobs {jobs}: {size:,} games{form}, largest process"
                show(measure, done.mib, "MiB", most=150)
            seconds.append(done.seconds)
    one, two = seconds
    note = f"({two:.1f} against {one:.1f} s, by the clock)"
    show("--jobs 2, against one process", one / two, "times", least=1.6, note=note)
