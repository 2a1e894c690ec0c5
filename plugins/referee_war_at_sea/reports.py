"""What the commands print: lines for people, and data for `--json`."""

from collections.abc import Iterator, Sequence
from typing import Any

from referee import Match, to_data
from referee.text import count, listing, possessive
from referee_war_at_sea.events import EmbarkTried
from referee_war_at_sea.fleets import SEAT, Verdict
from referee_war_at_sea.questions import entry_rows
from referee_war_at_sea.quotas import counted
from referee_war_at_sea.state import TURNS
from referee_war_at_sea.units import rows_in_words


def roll_line(verdict: Verdict) -> str:
    if verdict.dice is None:
        return "No roll, so no quota."
    rolled = f"Roll {verdict.dice[0]} and {verdict.dice[1]}"
    if verdict.quota is None:
        return f"{rolled}: free. Build as you like, or roll again."
    needed = f"{verdict.needed} of the {count(verdict.allowed, 'point')}"
    return f"{rolled}: {verdict.quota}, so at least {needed} in {counted(verdict.quota)}."


def sum_lines(verdict: Verdict) -> Iterator[str]:
    left, short = verdict.allowed - verdict.total, verdict.needed - verdict.counted
    spare = f", {-left} over" if left < 0 else f", {left} unspent" if left else ""
    yield f"Total: {verdict.total} of {count(verdict.allowed, 'point')}{spare}"
    if verdict.quota:
        state = f"{short} missing" if short > 0 else "met"
        yield f"Quota: {verdict.counted} of {count(verdict.needed, 'point')}, {state}"
    yield from torpedo_advice(verdict)


def torpedo_advice(verdict: Verdict) -> Iterator[str]:
    """A file with no marks at all has more likely left them out than holds no torpedo."""
    if verdict.quota and verdict.quota.category == "torpedo" and not verdict.counted:
        yield "No card is marked 'torpedo'. In a spreadsheet, give the marks a column Torpedo."


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield from (roll_line(verdict), "")
    marked = [(f"{x.points:>5}", str(x.entry), "counts" * x.counts) for x in verdict.lines]
    yield from _columns(marked)
    yield from ("", *sum_lines(verdict), "")
    yield from note_lines(verdict)
    yield from (f"warning: {warning}" for warning in verdict.warnings)
    yield from map(str, verdict.violations)
    yield "The fleet is not legal." if verdict.violations else "The fleet is legal."


def note_lines(verdict: Verdict) -> Iterator[str]:
    return (f"note: {note.message}" for note in verdict.notes)


def list_lines(verdict: Verdict) -> Iterator[str]:
    """A typed list, which the other commands read."""
    yield f"# {roll_line(verdict)}"
    yield from _columns([(str(x.entry), "# counts" * x.counts) for x in verdict.lines])
    yield from (f"# {line}" for line in sum_lines(verdict))


def verdict_data(verdict: Verdict) -> dict[str, Any]:
    cards = [
        {**to_data(line.entry.card), "copies": line.entry.copies, "counts": line.counts}
        for line in verdict.lines
    ]
    return {
        "legal": not verdict.violations,
        "points": verdict.allowed,
        "total": verdict.total,
        "roll": to_data(verdict.dice),
        "quota": to_data(verdict.quota),
        "needed": verdict.needed,
        "counted": verdict.counted,
        "missing": max(0, verdict.needed - verdict.counted),
        "cards": cards,
        "violations": to_data(verdict.violations),
        "warnings": to_data(verdict.warnings),
        "notes": to_data(verdict.notes),
    }


def piles_data(match: Match) -> list[list[dict[str, Any]]]:
    view = match.view(SEAT)
    units = view.public.forces[SEAT].units
    return [
        [
            {
                "card": unit.label,
                "rolled": unit.rolled,
                "rows": entry_rows(view, unit.card, turn),
                "aboard": [each.label for each in units if each.carrier == unit.label],
                "fires_from": unit.rolled
                if view.settings.plays_as(unit.card) == "shore-battery"
                else None,
            }
            for unit in units
            if unit.turn == turn
        ]
        for turn in TURNS
    ]


def pile_lines(match: Match) -> Iterator[str]:
    tries = [event for event in match.events(SEAT) if isinstance(event, EmbarkTried)]
    yield from (str(event).removeprefix(f"{possessive(SEAT)} ") + "." for event in tries)
    yield from [""] * bool(tries)
    rows = []
    for turn, pile in zip(TURNS, piles_data(match), strict=True):
        for place, unit in enumerate(pile):
            note = f"with {listing(unit['aboard'])}" if unit["aboard"] else ""
            note = f"fires from turn {unit['fires_from']}" if unit["fires_from"] else note
            head = "" if place else f"Turn {turn}"
            rows.append((head, unit["card"], rows_in_words(unit["rows"]), note))
        if not pile:
            rows.append((f"Turn {turn}", "-", "", ""))
    yield from _columns(rows)


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
