"""War at Sea's readers on awkward input below the limits: each is read or refused within 2 s."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import show

_TIMED = """
import resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
from click.testing import CliRunner
from referee.cli import main
start = time.process_time()
result = CliRunner().invoke(main, sys.argv[1:])
assert isinstance(result.exception, SystemExit | None) and "plugin" not in result.stderr
print(time.process_time() - start, result.exit_code)
"""


def _lines(line, times):
    return "".join(line.format(n=n) + "\n" for n in range(times))


def cases():
    """A name, a list, and a collection or None."""
    owned = _lines('"USS Ship{n} (DD {n})" (destroyer, 1)', 2000)
    card = {"name": "A", "type": "sub", "points": 1}
    yield "a million blank lines", "\n" * 10**6 + "A (sub, 1)", None
    yield "100,000 headings", "Subs:\n" * 10**5, None
    for piece in ('"', '""', "(", "()", " x1", "1", "- ", "“", "[b]", "1 rows,", '"a"=1,'):
        line = "A (" + piece * (19_000 // len(piece))
        yield f"100 lines of {piece!a} repeated", f"{line}\n" * 100, None
    yield "one line of 8 MB", "A " * 4 * 10**6, None
    yield "2,000 cards of 6,000 copies", _lines('6000 x "A{n}" (sub, 1)', 2000), None
    yield "2,000 short names", _lines("Ship{n}", 2000), owned
    yield "2,000 misspelt names", _lines("Shyp{n}", 2000), owned
    yield "2,000 ambiguous names", "USS\n" * 2000, owned
    yield "2,000 cards that are not owned", _lines('"Boat{n}" (sub, 1)', 2000), owned
    yield (
        "torpedo dice without end",
        "Name,Type,Points,Torpedo\nA,sub,1," + "1 " * 50_000 + "x",
        None,
    )
    yield "JSON nested 100,000 deep", "[" * 10**5, None
    yield "JSON with 500,000 empty groups", json.dumps([[]] * 500_000), None
    yield "JSON with 100,000 keys", json.dumps([card | {f"k{n}": n for n in range(10**5)}]), None


def run():
    with TemporaryDirectory() as folder:
        fleet, collection = Path(folder, "fleet.txt"), Path(folder, "owned.txt")
        for name, text, owned in cases():
            fleet.write_text(text, "utf-8")
            collection.write_text(owned or "", "utf-8")
            command = ["war-at-sea", "check", fleet, "--roll=1,1", "--points=10000"]
            command += ["--collection", collection] * bool(owned)
            output = subprocess.check_output([sys.executable, "-c", _TIMED, *command], timeout=120)
            seconds, code = output.split()
            show(name, float(seconds), "s", most=2, note=f"exit {int(code)}")


if __name__ == "__main__":
    run()
