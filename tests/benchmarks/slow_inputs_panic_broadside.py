"""How soon `referee check` is done with awkward lines of Naval Panic and Broadside, of 250 kB."""

import tempfile
from pathlib import Path

from tests.benchmarks.processes import check
from tests.benchmarks.timing import show

PANIC, BROADSIDE = "game: naval-panic\nseats: a, b\n", "game: broadside\n"
DEALT = PANIC + "chance: d6 5, d6 2, " + "card merchant, card u-boat, " * 3
DEALT += "card destroyer, card destroyer\n"
FLEETS = PANIC + "option: entente fleet = u-boat 1\noption: central fleet = u-boat 1\n"

# The start of a record, what is repeated after it, and its end.
CASES = {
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


def run():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.game")
        for measure, (start, unit, end) in CASES.items():
            file.write_text(f"{start}{unit * (250_000 // len(unit.encode()))}{end}\n", "utf-8")
            done = check(file, cap=1024**3)
            assert "256 KiB" not in done.output and "Traceback" not in done.output, done.output
            show(measure, done.cpu, "s", most=2, note=f"({done.mib:.0f} MiB)")
