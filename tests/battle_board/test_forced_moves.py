"""A record may say what the players did where they had no choice."""

from itertools import product

import pytest
from click.testing import CliRunner

import referee
from referee import TableDice
from referee.cli import main

# The lines with a star are forced.
HONEST = """game: battle-board
option: chart = ask
allied: muster 2 x Lion (BB, attack 4, defence 5)
allied: dismiss Lion 1
allied: ready search 4
central: muster Greif (BB, attack 4, defence 5)
central: ready search 4
allied: initiate with Lion
*allied: search
chance: d10 1, d10 1
allied: done
central: done
*allied: fire battle line on the enemy line
table: chart 2 abort
*central: fire line at line
table: chart 1 abort
*allied: assign abort lion
chance: d10 9
*central: assign abort GREIF
chance: d10 9
*central: assign abort Greif
chance: d10 2
result: complete
"""
WRITTEN = HONEST.replace("*", "")


def status(text):
    (report,) = referee.check_text(text)
    return report.status


def test_each_forced_move_may_be_written_or_left_out():
    first, *parts = HONEST.split("*")
    records = set()
    for kept in product((True, False), repeat=len(parts)):
        lines = (p if keep else p.partition("\n")[2] for p, keep in zip(parts, kept, strict=True))
        records.add(str(referee.resume(first + "".join(lines)).record()))
    (record,) = records
    assert status(record) == status(WRITTEN) == "valid"


@pytest.mark.parametrize(
    ("forced", "other"),
    [
        ("central: fire line at line", "central: fire line at screen"),
        ("central: fire line at line", "central: fire line at line, shift up 1"),
        ("central: fire line at line", "central: hold"),
        ("central: fire line at line", "allied: fire line at line"),
        ("central: fire line at line", "central: fire line at line\ncentral: fire line at line"),
        ("assign abort lion", "assign sunk lion"),
        ("assign abort lion", "assign abort Lion 1"),
        ("assign abort GREIF", "assign abort Lion"),
    ],
)
def test_a_different_move_in_that_place_is_refused(forced, other):
    assert status(WRITTEN.replace(forced, other)) == "illegal"


@pytest.mark.parametrize("place", range(3))
def test_a_side_with_nothing_to_place_may_say_done_once_at_any_point(place):
    lines = ["allied: place Lion screened", "allied: done"]
    lines.insert(place, "central: done")
    start = WRITTEN.partition("allied: done")[0].replace("Greif (BB", "Greif (convoy")
    assert status(start + "".join(f"{line}\n" for line in lines)) == "valid"
    for again in range(4):
        twice = [*lines[:again], "central: done", *lines[again:]]
        assert status(start + "".join(f"{line}\n" for line in twice)) == "illegal"


def test_a_journal_that_ends_with_a_forced_move_goes_on(tmp_path):
    journal = tmp_path / "combat.game"
    journal.write_text(WRITTEN.partition("chance: d10 2")[0], encoding="utf-8")
    with referee.reopen(journal, chance=TableDice()) as match:
        match.supply(2)
    assert journal.read_text(encoding="utf-8").replace("to resume: real dice\n", "") == WRITTEN


@pytest.mark.parametrize("die", ["d10 2", "d10 11"])
def test_the_commands_cope(tmp_path, die):
    (path := tmp_path / "combat.game").write_text(WRITTEN.replace("d10 2", die), encoding="utf-8")
    shown = CliRunner().invoke(main, ["show", str(path)], catch_exceptions=False).output
    assert ("core/chance" in shown) is (die == "d10 11")
    converted = CliRunner().invoke(main, ["convert", str(path), "--to", "json"]).stdout
    assert converted.count("assign abort") == 3
    assert status(converted) == ("valid" if die == "d10 2" else "illegal")
