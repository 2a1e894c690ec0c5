"""Store what one release gives for seeded games, and compare another release with it.

    python tests/baseline/baseline.py store FOLDER [--each N]
    python tests/baseline/baseline.py compare FOLDER [--exact] [--game NAME] [--first N]

Run it as a script, with the Python that has the release installed. `compare` replays the stored
records, since random play may pick differently in each release. The folder `release-1.0` was
stored by that release with `--each 2`; never store it again with a later one.
"""

import json
import lzma
from collections import Counter
from pathlib import Path

import click
from click.testing import CliRunner
from seeded_games import GAMES, case

import referee
from referee import to_data
from referee.cli import main

WORDING = {"message", "note", "reason", "picture"}
EVENT_WORDING = {"text", "sentence", "why"}
ABSENT = "<absent>"


def observed(case):
    """All that this release says of a stored game, as JSON data."""
    record = case["record"]
    found = {
        "played": _tried(_played, record),
        "whole": _judged(record),
        "damaged": {name: _judged(forms) for name, forms in case["damaged"].items()},
    }
    if case["show"]:
        seat = json.loads(record["json"])["seats"][0]
        ways = [], ["--reveal"], ["--seat", seat, "--step", "9"]
        found["show"] = [_shown(record["text"], flags) for flags in ways]
    return json.loads(json.dumps(found))


def _tried(call, *arguments):
    try:
        return call(*arguments)
    except Exception as error:  # A crash is a difference to show, like any other.
        # A later release may raise a subclass.
        kinds = referee.BadSetup, referee.Unreadable, referee.Illegal, referee.PluginError
        kind = next((kind for kind in kinds if isinstance(error, kind)), None)
        if kind is None:
            return {"raised": repr(error)}
        return {"raised": kind.__name__, "message": str(error), "error": to_data(error)}


def _played(record):
    """Play the moves one by one, and look on from every seat at a few steps."""
    moves = json.loads(record["json"])["moves"]
    outcomes = [outcome for move in moves for outcome in move["chance"]]
    match = referee.resume(record["text"], 0, chance=referee.Scripted(outcomes))
    heard = dict.fromkeys([*match.seats, None, "table"], 0)
    steps, returned = {}, []
    for step, move in enumerate(moves, 1):
        events = to_data(match.play(move["seat"], move["action"]))
        returned.append([event["event"] for event in events])
        if step in (len(moves) // 5, len(moves) // 2, len(moves)):
            steps[f"after {step}"] = now = _standing(match)
            for seat, since in heard.items():
                events = to_data(match.events(seat, since))
                heard[seat] += len(events)
                now[seat or "spectator"] = {"events": events, "view": to_data(match.view(seat))}
    again = match.record()
    return steps | {"returned": returned, "lines": str(again).split("\n"), "data": to_data(again)}


def _standing(match):
    names = "waiting", "scores", "outcome", "warnings"
    return {name: to_data(getattr(match, name)) for name in names}


def _judged(forms):
    given = {"text": forms["text"], "json": json.loads(forms["json"])}
    return {
        form: {"check": _tried(_checked, forms[form]), "resume": _tried(_resumed, given[form])}
        for form in forms
    }


def _checked(text):
    return [to_data(report) for report in referee.check_text(text)]


def _resumed(record):
    # A record may stop before a roll, which must not be left to the system's dice.
    return _standing(referee.resume(record, chance=referee.TableDice()))


def _shown(text, flags):
    command = ["show", "-", "--no-colour", "--width", "100", *flags]
    result = CliRunner().invoke(main, command, input=text)
    return {"exit": result.exit_code, "picture": result.output.split("\n")}


def differences(old, new, exact, path=()):
    """Each place where two pieces of JSON data differ, as (path, old, new)."""
    if isinstance(old, dict) and isinstance(new, dict):
        if old.get("raised") != new.get("raised"):
            yield path, old, new
            return
        # Any fleets that fit are a right witness.
        free = {"witness", *WORDING, *(EVENT_WORDING if "event" in old else ())}
        for key in old | new if exact else old:
            was, now = old.get(key, ABSENT), new.get(key, ABSENT)
            if exact or key not in free or key not in new or bool(was) != bool(now):
                yield from differences(was, now, exact, (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield (*path, "length"), len(old), len(new)
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, exact, (*path, index))
    elif old != new or type(old) is not type(new):
        yield path, old, new


@click.group(help=__doc__)
def tool():
    click.echo(f"referee is {Path(referee.__file__).parent}")


@tool.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--each", default=43, help="How many games of each kind.")
def store(folder, each):
    """Play seeded games, and write down what this release says of them."""
    folder.mkdir(parents=True, exist_ok=True)
    for game in GAMES:
        cases = [case(game, seed) for seed in range(each)]
        lines = "".join(json.dumps(one | {"found": observed(one)}) + "\n" for one in cases)
        (folder / f"{game}.jsonl.xz").write_bytes(lzma.compress(lines.encode(), preset=2))
    click.echo(f"{each * len(GAMES)} games stored")


@tool.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--exact", is_flag=True, help="Compare wording, pictures and added keys too.")
@click.option("--game", default="*", help="Compare only this game.")
@click.option("--first", default=10, help="How many differences to print, each of a new kind.")
def compare(folder, exact, game, first):
    """Replay the stored records. Exits with 1 if anything differs."""
    games, kinds = 0, Counter()
    for file in sorted(folder.glob(f"{game}.jsonl.xz")):
        for stored in map(json.loads, lzma.decompress(file.read_bytes()).splitlines()):
            games += 1
            found = observed(stored)
            if json.dumps(found) == json.dumps(stored["found"]):
                continue
            for path, old, new in differences(stored["found"], found, exact):
                kind = path[0], *[key for key in path if isinstance(key, str)][-2:]
                kinds[kind] += 1
                if kinds[kind] == 1 and len(kinds) <= first:
                    click.echo(f"{stored['name']}: {' / '.join(map(str, path))}")
                    click.echo(f"    stored: {old!r:.400}\n    now:    {new!r:.400}")
    if not games:
        raise click.UsageError(f"no such games are stored in {folder}")
    click.echo(f"games: {games}, differences: {kinds.total()}, kinds of difference: {len(kinds)}")
    raise SystemExit(1 if kinds else 0)


if __name__ == "__main__":
    tool()
