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
}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    part = import_module(f"tests.benchmarks.{PARTS[name]}")
    print(f"\n{name}: {part.__doc__}")
    part.run()
sys.exit(bool(shortfalls))
