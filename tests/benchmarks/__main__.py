"""`make bench`, or `make bench ONLY="speed latency"`. It exits with 1 if a figure falls short."""

import os
import platform
import sys
from importlib import import_module

from tests.benchmarks.timing import shortfalls

PARTS = {
    "speed": "against_openspiel",
    "latency": "latency",
    "audit": "audits",
    "size": "size",
    "corpora": "corpora",
    "limits": "limits",
    "slow-notation": "slow_inputs_notation",
    "slow-panic-broadside": "slow_inputs_panic_broadside",
    "slow-war-at-sea": "slow_inputs_war_at_sea",
    "slow-battle-board": "slow_inputs_battle_board",
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    part = import_module(f"tests.benchmarks.{PARTS[name]}")
    print(f"\n{name}: {part.__doc__}")
    part.run()
sys.exit(bool(shortfalls))
