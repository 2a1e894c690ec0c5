"""A request through the store: open, play with a token, and update."""

import json
import multiprocessing
import os
import tempfile
import time
from random import Random
from statistics import median

import referee
from referee.testing import play_out
from tests.benchmarks.timing import cpu, show

EARLY, LATE, WINDOW = 10, 1000, 40
MATCHES = 10_000


def long_game():
    for seed in range(100):
        record = play_out(referee.start("naval-panic", chance=referee.Seeded(seed)), Random(seed))
        if len((record := record.record()).moves) > LATE + WINDOW:
            return seed, record
    raise AssertionError("no game was long enough")


class Client:
    """Sends the moves of a record, from some step on, to whichever worker it is given."""

    def __init__(self, store, seed, record, step=0):
        match = referee.resume(record, step, chance=referee.Seeded(seed))
        self.id, self.moves = store.add(match), iter(record.moves[step:])
        self.cursors = {seat: match.update(seat)["cursor"] for seat in match.seats}

    def request(self, store):
        move = next(self.moves)
        with store.open(self.id) as match:
            match.play(move.seat, move.action, token=match.token(move.seat))
            news = match.update(move.seat, self.cursors[move.seat])
        self.cursors[move.seat] = news["cursor"]
        return json.dumps(news)


def flat_cost(name, database, seed, record):
    """Two workers take turns, so each request also applies the other's step."""
    with referee.Store(database) as one, referee.Store(database) as other:
        times = {EARLY: [], LATE: []}
        for _ in range(5):
            clients = {step: Client(one, seed, record, step) for step in times}
            for number in range(WINDOW):
                for step, client in clients.items():
                    times[step].append(cpu(client.request, (one, other)[number % 2]))
    early, late = median(times[EARLY]), median(times[LATE])
    text = str(referee.resume(record, LATE).record())
    replay = median(cpu(referee.resume, text) for _ in range(7))
    note = f"({early * 1000:.2f} and {late * 1000:.2f} ms)"
    show(f"{name}: a late request, over an early one", late / early, "times", most=1.5, note=note)
    note = f"({replay * 1000:.0f} ms a replay)"
    show(f"{name}: a late request, over a replay", late / replay, "times", most=0.1, note=note)


def serve(database, seed, record, start, times):
    with referee.Store(database) as store:
        client = Client(store, seed, record)
        start.wait(60)
        begun = time.perf_counter()
        for _ in range(LATE):
            client.request(store)
        times.put(time.perf_counter() - begun)


def throughput(name, database, seed, record):
    """Each worker is a process with a match of its own. This is the time on the clock."""
    spawn = multiprocessing.get_context("spawn")
    for size in 1, 2:
        start, times = spawn.Barrier(size), spawn.Queue()
        job = database, seed, record, start, times
        workers = [spawn.Process(target=serve, args=job) for _ in range(size)]
        for worker in workers:
            worker.start()
        slowest = max(times.get(timeout=300) for _ in workers)
        for worker in workers:
            worker.join()
        show(f"{name}: requests a second, {size} at a time", size * LATE / slowest)


def resident():
    with open("/proc/self/statm") as figures:  # noqa: PTH123
        return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def fill(database, sizes):
    with referee.Store(database) as store:
        for number in range(1, MATCHES + 1):
            seats = [f"Ada {number}", f"Ben {number}"]
            with store.open(store.start("battleship", seats=seats)) as match:
                match.play(seats[0], "place cruiser A1-A3", token=match.token(seats[0]))
            if number in (MATCHES // 10, MATCHES):
                sizes.put(resident())


def memory(database):
    spawn = multiprocessing.get_context("spawn")
    worker = spawn.Process(target=fill, args=(database, sizes := spawn.Queue()))
    worker.start()
    few, many = sizes.get(timeout=600), sizes.get(timeout=600)
    worker.join()
    note = f"({few:.0f} and {many:.0f} MiB)"
    show(
        "memory after 10,000 matches, over that after 1,000",
        many / few,
        "times",
        most=1.2,
        note=note,
    )


def run():
    seed, record = long_game()
    with tempfile.TemporaryDirectory() as folder:
        databases = {"SQLite": f"{folder}/matches.db"}
        if server := os.environ.get("TEST_POSTGRESQL"):
            databases["PostgreSQL"] = server
        for name, database in databases.items():
            flat_cost(name, database, seed, record)
            throughput(name, database, seed, record)
        memory(databases["SQLite"])
