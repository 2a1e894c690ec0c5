"""Where people wait: for a new process, and for a match to be resumed."""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import referee
from referee.testing import play_out
from tests.benchmarks.processes import python
from tests.benchmarks.timing import ratio, show

ROUNDS, GAMES = 31, 20

BARE = "import attrs, pluggy; from importlib.metadata import entry_points; entry_points()"
FIRST_MATCH = "import referee; referee.start('battleship')"


def over(baseline, job):
    """The median ratio of two commands' CPU times, after a run that compiles what they import."""
    pairs = [(python(*baseline).cpu, python(*job).cpu) for _ in range(ROUNDS + 1)][1:]
    bare, ours = map(median, zip(*pairs, strict=True))
    return median(b / a for a, b in pairs), f"({ours * 1e3:.0f} against {bare * 1e3:.0f} ms)"


def start_up(text):
    with TemporaryDirectory() as folder:
        # An installed package has its bytecode, even where the environment forbids writing it.
        options = "-E", "-X", f"pycache_prefix={folder}"
        times, note = over((*options, "-c", BARE), (*options, "-c", FIRST_MATCH))
        show("A first match, over attrs, pluggy and entry points", times, most=2.2, note=note)
        file = Path(folder, "one.game")
        file.write_text(text, "utf-8")
        bare, check = ("-c", f"import click; {BARE}"), ("-m", "referee", "check", file)
        times, note = over((*options, *bare), (*options, *check))
        # A check loads the rules as a match does, and then the reader.
        show("`referee check` of one game, over those and click", times, most=2.4, note=note)


def resuming(texts):
    def check(_):
        assert all(report.ok for text in texts for report in referee.check_text(text))

    def resume(_):
        assert all(referee.resume(text).outcome for text in texts)

    check(0)
    times, _, _ = ratio(resume, check, ROUNDS)
    show("`resume` of a record, over `check` of it", times, most=1.3)


def run():
    texts = [str(play_out(referee.start("battleship"), Random(n)).record()) for n in range(GAMES)]
    start_up(texts[0])
    resuming(texts)
