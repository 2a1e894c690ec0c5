"""Awkward input within the limits: each is read or refused in 2 s, start-up included, and 1 GiB."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.processes import python
from tests.benchmarks.timing import show

TOP = "game: battleship\n"
FLEET = "game: sea-battle\noption: width = 100\noption: height = 100\noption: fleet = "

NOTATION = {
    "`result:` and 100,000 dashes": TOP + "result: " + "-" * 100_000,
    "`place` with 80,000 cells and a stray word": TOP + "red: place x " + "A1 " * 80_000 + "oops",
    "The same with dashes": TOP + "red: place x " + "A1 - " * 50_000 + "oops",
    "The same with cell numbers": TOP + "red: place x " + "12 " * 80_000 + "oops",
    "A name of 100,000 words": TOP + "red: place " + "x " * 100_000,
    "120,000 accents out of order": TOP + "red: lift a" + "\u0301" * 60_000 + "\u0316" * 60_000,
    "100,000 quotation marks": TOP + "red: lift " + '"' * 100_001,
    "An answer of 40,000 calls": TOP + "red: fire A1 -> " + "hit, " * 40_000 + "oops!",
    "An answer of 20,000 counts": FLEET + "a 1," * 500 + "\nred: fire A1 -> " + "a 0," * 20_000,
}

PANIC, BROADSIDE = "game: naval-panic\nseats: a, b\n", "game: broadside\n"
DEALT = PANIC + "chance: d6 5, d6 2, " + "card merchant, card u-boat, " * 3
DEALT += "card destroyer, card destroyer\n"
FLEETS = PANIC + "option: entente fleet = u-boat 1\noption: central fleet = u-boat 1\n"

# The start of a record, what is repeated after it, and its end.
REPEATED = {
    "A gauge of commas": (BROADSIDE + "option: gauge = 1", ",", ""),
    "A gauge of spaced commas": (BROADSIDE + "option: gauge = 1", " ,;", ""),
    "A gauge of many numbers": (BROADSIDE + "option: gauge = ", "1,", "1"),
    "A gauge of one long number": (BROADSIDE + "option: gauge = ", "1", ""),
    "A map of one row": (BROADSIDE + "option: map = ", ".", ""),
    "A map of many rows": (BROADSIDE + "option: map = ", "o/", "I"),
    "A map of numbered rows": (BROADSIDE + "option: map = ", "1 o/", "I"),
    "A map of digits": (BROADSIDE + "option: map = ", "1", "o"),
    "A map of dashes": (BROADSIDE + "option: map = ", "-", "o"),
    "A placed ship of many words": (BROADSIDE + "blue: place ", "a ", "C2"),
    "A placed ship of one word": (BROADSIDE + "blue: place ", "a", " C2"),
    "A placement with many cells": (BROADSIDE + "blue: place brig ", "C2 ", "x"),
    "A heading of dashes": (BROADSIDE + "blue: place brig C2 north", "-", "x"),
    "An order of many words": (BROADSIDE + "blue: sail ", "N 1 ", "x"),
    "A fleet of many types": (PANIC + "option: entente fleet = ", "u-boat 1,", ""),
    "A fleet with no number": (PANIC + "option: entente fleet = ", "a 1 ", "x"),
    "A fleet of quotes": (PANIC + "option: entente fleet = ", '" ', "x"),
    "A press of many shares": (DEALT + "table: panic ", "a 1 ", ""),
    "A press of listed shares": (DEALT + "table: panic ", "a 1,", "b 1"),
    "A press by one long name": (DEALT + "table: panic " + "a 1 " * 15, "é", " 1"),
    "A card of dashes": (DEALT + "a: pass u", "-", "x"),
    "A move of dashes": (FLEETS + "a: move A1 ", "-", "x"),
    "A move of many cells": (FLEETS + "a: move ", "A1 ", "off"),
}

SHIP = "(DD, attack 1, defence 1)"
WIDE = [f"surface {n} vs 1+: 0/0/1" for n in range(1, 1000)]
NARROW = [f"surface 1000+ vs {n}: 0/0/1" for n in range(1, 1000)]

BOARD_OPTIONS = {
    "morale = DD====...": ("morale", "DD" + "=" * 200_000),
    "A chart entry of many 'vs'": ("chart", "surface " + "1 vs " * 40_000),
    "A chart range of many digits and dashes": ("chart", f"ASW {'1' * 200_000}- vs 1: 0/0/0"),
    "A chart of 1,000 columns by 1,000 rows": ("chart", "; ".join(WIDE + NARROW)),
    "A Locker of 2,500 pairs of one name": ("allied locker", f"2 x A {SHIP};" * 2500),
    "A ship with a long factor": ("allied forces", f"A (attack{'=' * 200_000})"),
}
BOARD_ACTIONS = {
    "place with 80,000 words and no zone": "place " + "a " * 80_000,
    "place with 80,000 names and no zone": "place " + "a, " * 80_000,
    "dismiss with 40,000 times 'and'": f'dismiss "{"a and " * 40_000}"',
    "muster with 200,000 quotation marks": "muster " + '"' * 200_000,
}


def records():
    """A name and the text of a record."""
    yield from NOTATION.items()
    for name, (start, unit, end) in REPEATED.items():
        yield name, start + unit * (250_000 // len(unit.encode())) + end
    for name, (option, text) in BOARD_OPTIONS.items():
        yield name, f"game: battle-board\noption: {option} = {text}"
    for name, action in BOARD_ACTIONS.items():
        yield name, f"game: battle-board\nallied: {action}"


def _lines(line, times):
    return "".join(line.format(n=n) + "\n" for n in range(times))


def fleet_lists():
    """A name, a War at Sea list, and a collection or None."""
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


def measure(name, *command):
    done = python("-m", "referee", *command, cap=1024**3, may_complain=True)
    said = done.output + done.errors
    # Each of these would mean that the reader under test was never reached, or crashed.
    assert said and not any(x in said for x in ("256 KiB", "Traceback", "plugin", "Usage:")), said
    show(name, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
    return said


def run():
    with TemporaryDirectory() as folder:
        record, fleet, collection = (Path(folder, n) for n in ("a.game", "fleet.txt", "owned.txt"))
        for name, text in records():
            record.write_text(text + "\n", "utf-8")
            said = measure(name, "check", record)
            assert name not in NOTATION or "1 unreadable" in said or "1 illegal" in said, said
        for name, text, owned in fleet_lists():
            fleet.write_text(text, "utf-8")
            collection.write_text(owned or "", "utf-8")
            flags = ["--roll=1,1", "--points=10000", *["--collection", collection] * bool(owned)]
            measure(f"War at Sea: {name}", "war-at-sea", "check", fleet, *flags)
