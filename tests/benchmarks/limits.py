"""How soon `referee check` is done with input that is past a limit, under a 1 GiB memory cap."""

import gzip
import tempfile
from pathlib import Path

from tests.benchmarks.processes import check
from tests.benchmarks.timing import show

MIB = 1024 * 1024
TOP = b"game: battleship\n"


def bomb(start, unit):
    """A small .gz that unpacks to 4 GiB."""
    return gzip.compress(start) + gzip.compress(unit * (16 * MIB // len(unit))) * 256


CASES = {
    "A line of 1 MiB": (lambda: TOP + b"x" * MIB, "256 KiB"),
    "An endless line": (None, "256 KiB"),
    "A .gz of one 4 GiB line": (lambda: bomb(TOP, b"x"), "256 KiB"),
    "A .gz of 4 GiB of blank lines": (lambda: bomb(TOP, b"\n"), "1,000,000 lines"),
    "A .gz of 4 GiB of moves": (lambda: bomb(TOP, b"red: fire A1\n"), "1,000,000 lines"),
    "A .gz of 4 GiB of long comments": (lambda: bomb(TOP, b"#" * 999 + b"\n"), "64 MiB"),
    "A .gz of 4 GiB of JSON": (lambda: bomb(b'{"game": "', b"x"), "64 MiB"),
    "JSON with 1,000,001 moves": (
        lambda: (
            b'{"game": "battleship", "moves": [%s{}]}'
            % (b'{"seat": "red", "action": "resign"},' * 1_000_000)
        ),
        "1,000,000 lines",
    ),
    "JSON nested 10,000,000 deep": (lambda: b"[" * 10_000_000, "32 levels"),
    "A grid of 1,000,000 columns": (lambda: TOP + b"option: width = 1000000\n", "1 to 100"),
    "A fleet of 50,000 ships": (lambda: TOP + b"option: fleet = " + b"a 1," * 50_000, "500"),
}


def run():
    with tempfile.TemporaryDirectory() as folder:
        for measure, (make, limit) in CASES.items():
            file = Path(folder, "input") if make else Path("/dev/zero")
            if make:
                file.write_bytes(make())
            done = check(file, cap=1024 * MIB)
            assert limit in done.output, done.output
            show(measure, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
