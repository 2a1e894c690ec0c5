"""Forked workers that share a store. They run apart from pytest, whose threads forbid a fork."""

import json
import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from random import Random

import referee
from tests.storage import games


def fork(work, *arguments):
    """The worker's id, and the lines that it tells."""
    ours, theirs = os.pipe()
    if not (worker := os.fork()):
        try:
            os.close(ours)
            work(lambda news: os.write(theirs, json.dumps(news).encode() + b"\n"), *arguments)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(theirs)
    return worker, os.fdopen(ours)


def take_turns(tell, database):
    """Start on an empty database, and race the others for each of 30 turns."""
    store = referee.Store(database, plugins=[games])
    with suppress(referee.Unreadable):
        store.start("pot", name="shared")
    for _ in range(300):
        match = store.open("shared")
        turn, [seat] = len(match.record().moves), match.waiting
        if turn >= 30:
            return
        with suppress(referee.Illegal):
            events = match.play(seat, "throw 2", token=match.token(seat))
            tell([turn, [f"d6 {event.value}" for event in events]])


def race(database):
    workers = [fork(take_turns, database) for _ in range(3)]
    confirmed = sorted(json.loads(line) for _, lines in workers for line in lines)
    assert [os.waitpid(worker, 0)[1] for worker, _ in workers] == [0, 0, 0]
    return confirmed


def play_until_killed(tell, store, id):
    for _ in range(10_000):
        match = store.open(id)
        events = match.play(match.waiting[0], "throw 3")
        tell([f"d6 {event.value}" for event in events])


def kill(database):
    """What each worker had confirmed, and what it left. Each inherits a store that is in use."""
    store, rng, kills = referee.Store(database, plugins=[games]), Random(1), []
    id = store.start("pot")
    for _ in range(12):
        before = len(store.record(id).moves)
        worker, lines = fork(play_until_killed, store, id)
        told = [lines.readline() for _ in range(rng.randint(1, 3))]
        time.sleep(rng.random() * 0.003)
        os.kill(worker, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]) == -signal.SIGKILL
        left = [move.chance for move in store.open(id).record().moves[before:]]
        kills.append([list(map(json.loads, [*told, *lines])), left])
    return kills


def play_on_alone(tell, store, id, parent_has_closed):
    for seat in "Zoë", "Björn":
        store.open(id).play(seat, "throw 1")
        tell(seat)
        os.read(parent_has_closed, 1)


def outlive(database):
    """The moves of a worker that inherits a store, and plays on after its parent has closed it."""
    store, (heard, said) = referee.Store(database, plugins=[games]), os.pipe()
    worker, lines = fork(play_on_alone, store, id := store.start("pot"), heard)
    lines.readline()
    store.close()
    os.write(said, b"..")
    assert os.waitpid(worker, 0)[1] == 0
    return [move.seat for move in store.record(id).moves]


if __name__ == "__main__":
    print(json.dumps({"race": race, "kill": kill, "outlive": outlive}[sys.argv[1]](sys.argv[2])))
