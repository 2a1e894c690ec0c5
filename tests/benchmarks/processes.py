"""Runs a command and measures it from outside."""

import subprocess
import sys
import time

from attrs import frozen

# A child starts with its parent's peak memory, so a small process in between does the measuring.
_METER = """\
import os, resource, sys
if not os.fork():
    if cap := int(sys.argv[1]):
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    os.execv(sys.executable, [sys.executable, *sys.argv[2:]])
usage = os.wait3(0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
"""


@frozen
class Run:
    output: str
    errors: str
    seconds: float
    cpu: float
    mib: float


def python(*arguments, cap=0, may_complain=False):
    """`mib` is the peak of the largest process."""
    start = time.perf_counter()
    line = [sys.executable, "-S", "-c", _METER, str(cap), *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True, errors="replace", check=True)
    *errors, usage = done.stderr.splitlines()
    assert may_complain or not errors, errors
    seconds = time.perf_counter() - start
    return Run(done.stdout, "\n".join(errors), seconds, *map(float, usage.split()))


def check(*arguments, cap=0):
    return python("-m", "referee", "check", *arguments, cap=cap)
