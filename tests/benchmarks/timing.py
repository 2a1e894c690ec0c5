"""CPU time in interleaved rounds, and the table that the benchmarks print."""

import gc
import sys
import time
from statistics import median

shortfalls = []


def sized(usual, full):
    """How much to do. `--full` takes about three times as long in all."""
    return full if "--full" in sys.argv else usual


def cpu(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def ratio(baseline, ours, rounds=7):
    """The median of baseline time over our time, and each one's median. Both take the round."""
    pairs = []
    for number in range(rounds):
        gc.collect()
        pairs.append((cpu(baseline, number), cpu(ours, number)))
    return median(a / b for a, b in pairs), *map(median, zip(*pairs, strict=True))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def show(measure, value, unit="", *, least=None, most=None, note=""):
    met = (least is None or value >= least) and (most is None or value <= most)
    bound = f"at least {least}" if least is not None else f"at most {most}" if most else ""
    if not met:
        shortfalls.append(measure)
    flag = "" if met else "FALLS SHORT"
    print(f"  {measure:<58}{value:9.2f} {unit:<6}{bound:<15}{flag} {note}".rstrip(), flush=True)
