"""Kills writers at random moments, and prints what each had acknowledged and what was found."""

import json
import os
import signal
import sys
import time
import traceback
import warnings
from pathlib import Path
from random import Random

from tests.storage.pot import reopen, start, throw


def moves(match):
    return [str(move) for move in match.record().moves]


def write_until_killed(path, pipe, rng):
    def tell(*news):
        os.write(pipe, json.dumps(news).encode() + b"\n")

    match = reopen(path)
    played = len(match.record().moves)
    while True:
        if played and rng.random() < 0.3:
            tell("undo")
            match.undo(force=True)
            played -= 1
            tell("undone")
        else:
            tell("play")
            throw(match, rng.choice([0, 1, 2, 14]))
            played += 1
            tell("played", moves(match)[-1])


def kill_one(path, acknowledged, rng):
    ours, theirs = os.pipe()
    if not (writer := os.fork()):
        try:
            os.close(ours)
            write_until_killed(path, theirs, rng)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(theirs)
    with os.fdopen(ours) as pipe:
        lines = [pipe.readline() for _ in range(rng.randint(1, 4))]
        time.sleep(rng.random() * 0.002)
        os.kill(writer, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(writer, 0)[1]) == -signal.SIGKILL
        lines += pipe
    for doing, *move in map(json.loads, lines):
        acknowledged = acknowledged[:-1] if doing == "undone" else acknowledged + move
    with reopen(path) as match:
        return {"acknowledged": acknowledged, "doing": doing, "found": moves(match)}


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    kills = []
    for number in range(int(sys.argv[2])):
        # Each journal outlives five writers.
        path = Path(sys.argv[1], f"{number // 5}.game")
        if not number % 5:
            start(path).close()
        kills.append(kill_one(path, kills[-1]["found"] if number % 5 else [], Random(number)))
    print(json.dumps(kills))
