"""Matches to measure: made, played again as typed actions, and weighed."""

import gc
import tracemalloc

GAMES = (
    *("sea-battle", "battleship", "morskoi-boi"),
    *("naval-panic", "broadside", "war-at-sea", "battle-board"),
)


def typed(match):
    return [(move.seat, match.read(move.seat, move.action)[0]) for move in match.record().moves]


def kept_by(job):
    """The KiB that the job's result keeps alive."""
    job()
    gc.collect()
    tracemalloc.start()
    result = job()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del result
    return size / 1024


def endless(shots):
    """A game of so many shots a side, which all miss."""
    top = "game: battleship\nhouse rules: repeat-shots\noption: fleet = boat 1\n"
    turns = [f"red: fire {cell}5 -> miss\nblue: fire {cell}6 -> miss\n" for cell in "ABCDEFGHIJ"]
    return f"{top}red: place boat A1\nblue: place boat A1\n" + "".join(turns) * (shots // 10)
