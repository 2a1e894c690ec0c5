"""What one step of an HTML replay costs as the game grows."""

from random import Random

import referee
from referee.testing import play_out
from tests.benchmarks.timing import cpu, show


def run():
    referee.replay_html("game: battleship\n")
    for side in 10, 32:
        match = referee.start("battleship", options={"width": side, "height": side})
        record = play_out(match, Random(1), 10_000).record()
        seconds = cpu(referee.replay_html, record, "table")
        note = f"({len(record.moves)} actions in {seconds:.1f} s)"
        measure = f"Battleship on {side} by {side}: a step"
        show(measure, 1000 * seconds / len(record.moves), "ms", note=note)


if __name__ == "__main__":
    run()
