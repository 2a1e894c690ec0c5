"""Where the aid can be read in two ways, and what differs between revisions."""

from pathlib import Path

import pytest

import referee
from referee import TableDice, Unreadable
from tests.battle_board.table import (
    fired,
    force,
    go,
    in_battle,
    mustering,
    phase,
    places,
    placing,
    quietly,
    searching,
    ships,
)

# As release 1.0 wrote it. It ends with free torpedoes at screened ships.
OLD = (Path(__file__).parent / "revision-1.game").read_text(encoding="utf-8")


def status(text):
    (report,) = referee.check_text(text)
    return report.status


@pytest.mark.parametrize(
    ("revisions", "expected"),
    [
        ("revisions: battle-board 1\n", "valid"),
        ("revisions: battle-board 2\n", "illegal"),
        ("", "illegal"),
    ],
)
def test_free_torpedoes_go_at_screened_ships_only_in_revision_1(revisions, expected):
    assert status(OLD.replace("revisions: battle-board 1\n", revisions)) == expected


def test_an_old_record_is_resumed_journalled_and_written_back_under_revision_1(tmp_path):
    journal = tmp_path / "old.game"
    with_real_dice = OLD.replace("= ask\n", "= ask\nto resume: real dice\n")
    before = len(referee.resume(OLD).record().moves) - 1
    with referee.resume(OLD, before, chance=TableDice(), journal=journal) as match:
        go(match, "allied: fire torpedoes at screened")
        assert str(match.record()) == with_real_dice
    with referee.reopen(journal, chance=TableDice()) as match:
        go(match, "table: chart none", "allied: withdraw")
    kept = journal.read_text(encoding="utf-8")
    assert kept.startswith(with_real_dice)
    assert (kept, status(kept)) == (str(match.record()), "valid")


def closed_in(result, surprise=0):
    match = in_battle("DD", "B! convoy", surprise=surprise)
    return go(match, "central: hold", "allied: fire screen at line", f"table: chart {result}")


def test_torpedoes_at_the_line_are_still_free():
    assert fired(closed_in("none"))[-1][1:3] == ("torpedoes", "line")


def test_torpedoes_at_screened_ships_cost_four_points():
    assert phase(go(closed_in("1 sunk", 3), 1)) == "abort"
    match = go(closed_in("1 sunk", 4), 1, "allied: fire torpedoes at screened")
    assert force(match, "allied").surprise == 0


@pytest.mark.parametrize(("allied", "codes"), [("PC1 PC2", ["all-scouting"]), ("PC1 PC2 DD", [])])
def test_a_force_that_scouts_with_every_ship_is_warned(allied, codes):
    ruling = searching(allied, "BB").judge("allied", "scout PC1, PC2")
    assert (ruling.legal, [said.code for said in ruling.warnings]) == (True, codes)


def second_round(**options):
    match = placing("BB1 BB2 DD SUB", "BB", **options)
    quietly(go(match, "allied: place BB2 screened", "allied: done", "central: done"), "abort")
    return go(match, "allied: stay", "central: stay", 1, 1)


def test_ships_are_placed_again_unless_the_option_says_once():
    assert not second_round(placement="once").judge("allied", "place BB2 line")
    match = second_round()
    go(match, "allied: place BB2 line", "allied: place BB1 screened", "allied: done")
    go(match, "central: done", "allied: advance DD")
    expected = {"BB1": "screened", "BB2": "line", "DD": "line", "SUB": "submarines"}
    assert places(match, "allied") == expected


@pytest.mark.parametrize("option", [False, True])
def test_light_ships_in_the_line_launch_torpedoes_only_under_the_option(option):
    match = quietly(in_battle("DD", "B!", **{"line torpedoes": option}), "abort")
    go(match, "allied: stay", "central: stay", 1, 5, "allied: pass")
    go(match, "allied: done", "central: done", "allied: advance DD")
    go(match, "allied: fire line at line", "table: chart none", "allied: pass", "table: chart none")
    assert match.judge("allied", "fire torpedoes at line").legal is option


@pytest.mark.parametrize(
    ("world_map", "ship", "noted"), [(True, "B", [["B"]]), (True, "BB", []), (False, "B", [])]
)
def test_the_world_map_note_comes_with_the_refit(world_map, ship, noted):
    match = mustering(**{"allied repair pool": ships("B! BB"), "world map": world_map})
    ruling = match.judge("allied", f"refit {ship}")
    assert (ruling.legal, [said.facts["ships"] for said in ruling.warnings]) == (True, noted)


@pytest.mark.parametrize(("word", "kind"), [("TRS", "transport"), ("cp", "convoy")])
def test_the_base_games_abbreviations_are_read(word, kind):
    match = mustering(f"A ({word}, attack 0, defence 5)")
    assert force(match, "allied").ships["a"].kind == kind


@pytest.mark.parametrize("word", ["CA", "CL"])
def test_a_later_cruiser_is_offered_the_boards_two(word):
    with pytest.raises(Unreadable, match=r"AC if it is armoured, or PC") as raised:
        mustering(f"A ({word}, attack 3, defence 5)")
    assert raised.value.code == "which-cruiser"
