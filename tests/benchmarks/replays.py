"""What one step of an HTML replay costs as the game grows."""

from random import Random
from statistics import median

import referee
from referee.testing import play_out
from tests.benchmarks.timing import cpu, show


def a_step(side):
    """The CPU time of one step, in a whole game on a field of that size."""
    match = referee.start("battleship", options={"width": side, "height": side})
    record = play_out(match, Random(1), 10_000).record()
    seconds = median(cpu(referee.replay_html, record, "table") for _ in range(3))
    return seconds / len(record.moves)


def run():
    small, large = a_step(10), a_step(32)
    measure = "Battleship on 32 by 32, over 10 by 10: a step of a replay"
    note = f"({large * 1000:.2f} against {small * 1000:.2f} ms)"
    show(measure, large / small, "times", most=2.5, note=note)


if __name__ == "__main__":
    run()
