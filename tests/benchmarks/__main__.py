"""`make bench`, or `make bench ONLY="speed latency"`. It exits with 1 if a figure falls short.

With `--full` among the names, the slowest parts play their full number of games.
"""

import os
import platform
import sys
from importlib import import_module

from tests.benchmarks.timing import shortfalls

PARTS = {
    "speed": "against_openspiel",
    "waiting": "waiting",
    "latency": "latency",
    "hosts": "hosts",
    "store": "store",
    "growth": "growth",
    "replays": "replays",
    "audit": "audits",
    "worlds": "worlds",
    "worlds-sea-battle": "worlds_sea_battle",
    "leaks": "leaks",
    "size": "size",
    "corpora": "corpora",
    "limits": "limits",
    "slow-inputs": "slow_inputs",
}


def spent():
    """The CPU time of this process and of all that it has started."""
    return sum(os.times()[:4])


names = [name for name in sys.argv[1:] if name != "--full"]
if unknown := [name for name in names if name not in PARTS]:
    sys.exit(f"there is no part {unknown[0]!r}; the parts are {', '.join(PARTS)}")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in names or PARTS:
    part, start = import_module(f"tests.benchmarks.{PARTS[name]}"), spent()
    print(f"\n{name}: {part.__doc__}", flush=True)
    part.run()
    print(f"  ({spent() - start:.0f} s of CPU)")
print(f"\n{len(shortfalls)} short, in {spent():.0f} s of CPU")
sys.exit(bool(shortfalls))
