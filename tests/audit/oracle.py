"""The audit done the slow way: write every fleet into the record, and check each as usual."""

from itertools import product

import attrs

import referee
from referee import Move
from referee.match.simulation import play_out

STEPS = (1, 0), (0, 1), (1, 1), (1, -1)


def lines(width, height, size):
    found = set()
    for column, row, (across, down) in product(range(width), range(height), STEPS):
        cells = sorted((column + across * n, row + down * n) for n in range(size))
        if all(0 <= x < width and 0 <= y < height for x, y in cells):
            found.add(" ".join(f"{'ABCDE'[x]}{y + 1}" for x, y in cells))
    return sorted(found)


def every_fleet(new_match, seat):
    """The placements of each fleet of straight ships that a new match accepts."""
    settings = new_match.view(seat).settings
    found = [(new_match, ())]
    for ship in settings.fleet:
        spots = lines(settings.grid.width, settings.grid.height, ship.size)
        longer = []
        for (match, moves), cells in product(found, spots):
            if match.judge(seat, action := f"place {ship.kind} {cells}").legal:
                (twin := match.fork()).play(seat, action)
                longer.append((twin, (*moves, Move(seat, action))))
        found = longer
    return [moves for _, moves in found]


def played(match, rng):
    """The record of a random game; None if the ships were placed so that the rest had no room."""
    record = play_out(match, rng, 400).record()
    return record if any(move.answer for move in record.moves) else None


def hidden(record, seats):
    """The record with those seats' fleets unknown."""
    kept = (m for m in record.moves if not (m.seat in seats and m.action.startswith("place")))
    return attrs.evolve(record, moves=(*(Move(seat, "fleet unknown") for seat in seats), *kept))


def with_fleet(record, placements):
    return attrs.evolve(record, moves=(*placements, *record.moves[1:]))


def judged(record, **terms):
    (report,) = referee.check_text(str(record), **terms)
    return report


def verdict(record, **terms):
    """How many lines from the end the first problem is, and its status."""
    report = judged(record, **terms)
    if report.ok:
        return 1, "fits"
    return report.problems[0].line - str(record).count("\n"), report.status


def best_verdict(record, fleets, **terms):
    """That of the fleet that gets furthest. On one line, a move is judged before its answer."""
    return max(verdict(with_fleet(record, fleet), **terms) for fleet in fleets)
