"""How soon `referee check` is done with awkward lines within the limits, under a 1 GiB cap."""

import tempfile
from pathlib import Path

from tests.benchmarks.processes import check
from tests.benchmarks.timing import show

TOP = "game: battleship\n"
FLEET = "game: sea-battle\noption: width = 100\noption: height = 100\noption: fleet = "

CASES = {
    "`result:` and 100,000 dashes": TOP + "result: " + "-" * 100_000,
    "`place` with 80,000 cells and a stray word": TOP + "red: place x " + "A1 " * 80_000 + "oops",
    "The same with dashes": TOP + "red: place x " + "A1 - " * 50_000 + "oops",
    "The same with cell numbers": TOP + "red: place x " + "12 " * 80_000 + "oops",
    "A name of 100,000 words": TOP + "red: place " + "x " * 100_000,
    "120,000 accents out of order": TOP + "red: lift a" + "\u0301" * 60_000 + "\u0316" * 60_000,
    "100,000 quotation marks": TOP + "red: lift " + '"' * 100_001,
    "An answer of 40,000 calls": TOP + "red: fire A1 -> " + "hit, " * 40_000 + "oops!",
    "An answer of 20,000 counts": FLEET + "a 1," * 500 + "\nred: fire A1 -> " + "a 0," * 20_000,
}


def run():
    with tempfile.TemporaryDirectory() as folder:
        for measure, text in CASES.items():
            file = Path(folder, "input.game")
            file.write_text(text + "\n", "utf-8")
            done = check(file, cap=1024**3)
            assert "1 unreadable" in done.output or "1 illegal" in done.output, done.output
            show(measure, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
