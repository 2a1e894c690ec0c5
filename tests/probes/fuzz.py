"""Coverage-guided fuzzing of the readers, with Atheris (`pip install atheris`).

    python -m tests.probes.fuzz notation -max_total_time=180

The targets are the keys of `TARGETS`. Input that breaks one is saved as `crash-*`.
"""

import json
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue

import atheris
from click.testing import CliRunner

PACKAGES = ["referee", "sea_battle", "naval_panic", "broadside", "war_at_sea", "battle_board"]
with atheris.instrument_imports(include=[PACKAGES[0], *(f"referee_{p}" for p in PACKAGES[1:])]):
    import referee
    import referee.storage.resuming
    import referee_sea_battle.logs.importer  # noqa: F401
    from referee.probe.child import Child
    from referee.probe.engines import EngineError
    from referee.probe.prober import Prober
    from referee.rulebook.assembly import rulebook_for
    from referee.tables import read_text
    from referee.text import fold
    from referee_battle_board import read_chart, read_forces
    from referee_broadside.options import OPTIONS
    from referee_sea_battle.commands.importing import import_command
    from referee_war_at_sea import read_collection
    from referee_war_at_sea.commands import check_command
    from tests.probes import seeds
    from tests.server.client import Client

    list(referee.check_text("game: none"))

SCRATCH = Path(tempfile.mkdtemp())
ENCODINGS = None, None, None, "cp1251", "koi8-r", "utf-8", "utf-16", "utf-32", "shift_jis", "cp037"
positions = cache(seeds.positions)


def saved(name, data):
    (file := SCRATCH / name).write_bytes(data)
    return file


def judged(reports):
    reports = list(reports)
    json.dumps(referee.to_data(reports))
    assert reports
    assert all(report.status != "crashed" for report in reports), reports
    return reports


def printed(command, *arguments):
    """A command's output, or nothing if it refuses its input."""
    with suppress(referee.Unreadable, referee.Illegal):
        return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout
    return ""


def records(data):
    reports = judged(referee.check_text(data, budget=2000))
    if [report.status for report in reports] == ["valid"]:
        record = referee.resume(data, chance=referee.TableDice()).record()
        for text in str(record), json.dumps(referee.to_data(record)):
            assert referee.resume(text, chance=referee.TableDice()).record() == record


def tables(data):
    file = saved("table.csv", data)
    for game, option, read in [
        ("war-at-sea", "collection", read_collection),
        ("battle-board", "chart", read_chart),
        ("battle-board", "allied forces", read_forces),
    ]:
        with suppress(referee.Unreadable):
            referee.start(game, options={option: read(file)})


def maps(data):
    file = saved("map.txt", data)
    for option in (option for option in OPTIONS if option.from_file):
        with suppress(referee.Unreadable):
            match = referee.start("broadside", options={option.name: option.from_file(file)})
            assert referee.resume(match.record()).view(None) == match.view(None)


def rpc(data):
    for response in Client().send(data):
        for each in response if isinstance(response, list) else [response]:
            assert each.get("error", {}).get("code") not in (-32603, 3), each


def imported(data, *arguments):
    """The length of the input chooses among the flags."""
    axes = [(), ("--origin=0", "--order=xy"), ("--origin=1", "--order=yx")][len(data) % 3]
    game = ["battleship", "battleship", "sea-battle", "morskoi-boi"][len(data) % 4]
    if text := printed(import_command, *arguments, *axes, f"--game={game}"):
        judged(referee.check_text(text, budget=200))


def logs(data):
    imported(data, saved("log.txt", data))


def fleets(data):
    imported(data, seeds.EXAMPLES / "logs/shots.csv", f"--fleet=Ann={saved('fleet.txt', data)}")


def patterns(data):
    *given, log = data.split(b"\n", 3)
    named = zip(("pattern", "placement", "new-game"), given, strict=False)
    flags = [f"--{name}={text.decode(errors='replace')}" for name, text in named if text]
    imported(data, saved("log.txt", log), *flags)


def cards(data):
    file, text = saved("cards.json" if len(data) % 4 == 0 else "cards.txt", data), None
    with suppress(referee.Unreadable):
        text = read_collection(file)
    if text:
        match = referee.start("war-at-sea", options={"collection": text})
        assert str(match.view(None).settings.collection) == text
    owned = seeds.EXAMPLES / "war-at-sea/collection.csv"
    printed(check_command, file, "--roll=4,2", f"--collection={owned}")


def encodings(data):
    file = saved("text.game", data)
    for encoding in dict.fromkeys([None, ENCODINGS[len(data) % len(ENCODINGS)]]):
        judged(referee.check(file, encoding=encoding, budget=200))
        with suppress(referee.Unreadable):
            read_text(file, encoding=encoding).encode()


def actions(data):
    """The first byte chooses the position. What is judged legal must play, and read back."""
    try:
        action = json.loads(data[1:])
    except (ValueError, RecursionError):
        return
    match, seat, _ = positions()[data[0] % len(positions())]
    try:
        ruling = match.judge(seat, action)
    except referee.Unreadable:
        return
    json.dumps(referee.to_data(ruling))
    if ruling.legal:
        (fork := match.fork()).play(seat, action)
        again = referee.resume(str(fork.record()))
        # A name is read back in the game's own case and separators.
        assert fold(str(again.record())) == fold(str(fork.record()))
        assert again.to_data(again.view("table")) == fork.to_data(fork.view("table"))


def actions_as_data():
    return [bytes([n]) + json.dumps(data).encode() for n, (_, _, data) in enumerate(positions())]


class Scripted(Child):
    """A child with no process, whose replies are written beforehand."""

    def __init__(self, script):
        self.timeout, self.whole_fleets, self.calls = 1, False, 0
        self.requests, self.replies = SimpleQueue(), SimpleQueue()
        for number, line in enumerate([*script.splitlines(keepends=True), b""], 1):
            self.replies.put(line.replace(b"#", b"%d" % number, 1))

    def _fate(self):
        return "ended"


def replies(data):
    prober = Prober(rulebook_for("battleship"), len(data) % 4)
    with suppress(EngineError):
        list(prober.run(Scripted(data), 1).lines())
    for finding in prober.findings.values():
        json.dumps([finding.as_data(), list(finding.lines())])


TARGETS = {
    "notation": (records, seeds.openings),
    "json": (records, seeds.json_records),
    "tables": (tables, lambda: seeds.files("war-at-sea/*", "battle-board/*")),
    "maps": (maps, lambda: [*seeds.files("broadside/*"), b"2, 3, 2, 1, 0"]),
    "rpc": (rpc, seeds.conversations),
    "logs": (logs, seeds.logs),
    "fleets": (fleets, seeds.logs),
    "patterns": (patterns, seeds.patterned_logs),
    "cards": (cards, seeds.card_lists),
    "encodings": (encodings, seeds.saved_texts),
    "actions": (actions, actions_as_data),
    "replies": (replies, seeds.replies),
}

if __name__ == "__main__":
    target, first_inputs = TARGETS[sys.argv[1]]
    (corpus := SCRATCH / "corpus").mkdir()
    for number, seed in enumerate(first_inputs()):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], target)
    atheris.Fuzz()
