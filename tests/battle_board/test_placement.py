"""Step 2."""

import pytest

import referee
from referee.testing import assert_breaks, assert_legal
from referee_battle_board import Placed
from tests.battle_board.table import go, mustering, phase, places, placing, searching, told

ADMITS = {
    "line": {"BB", "B", "BC"},
    "screen": {"AC", "PC", "DD"},
    "screened": {"BB", "B", "BC", "AC", "PC", "DD", "CV", "transport", "convoy"},
    "submarines": {"SUB"},
    "scouts": set(),
}
ONE_OF_EACH = "BB B BC AC PC DD CV SUB transport convoy"


@pytest.mark.parametrize("zone", ADMITS)
def test_each_zone_admits_its_own_classes(zone):
    match = placing(ONE_OF_EACH, "BB")
    for kind in ONE_OF_EACH.split():
        if kind in ADMITS[zone]:
            assert_legal(match, "allied", f"place {kind} {zone}")
        elif zone == "scouts":
            assert_breaks(match, "allied", f"place {kind} scouts", "scouts-first")
        else:
            rule = "submarines-apart" if "SUB" in (kind, *ADMITS[zone]) else "zone-classes"
            assert_breaks(match, "allied", f"place {kind} {zone}", rule)


def test_one_wrong_ship_refuses_the_whole_list():
    match = placing("BB DD", "BB")
    saying = "DD (DD) can be in the screen or screened, not in the line"
    assert_breaks(match, "allied", "place BB, DD line", "zone-classes", saying=saying)


def test_scouts_are_not_placed():
    match = go(searching("BB PC1 PC2", "BB"), "allied: scout PC1, PC2", 1, 1)
    assert_breaks(match, "allied", "place PC1 screen", "one-place")


def test_the_last_placement_counts_and_the_rest_go_by_their_class():
    match = placing(ONE_OF_EACH, "BB")
    go(match, "allied: place B in the battle line", "allied: place B and PC screened")
    go(match, "allied: done", "central: done")
    assert places(match, "allied") == {
        **dict.fromkeys(["BB", "BC"], "line"),
        **dict.fromkeys(["AC", "DD"], "screen"),
        **dict.fromkeys(["B", "PC", "CV", "transport", "convoy"], "screened"),
        "SUB": "submarines",
    }


def test_a_name_without_its_number_is_every_copy():
    match = mustering("3 x Terrier (DD, attack 1, defence 8)", "Hecht (SUB, attack 3, defence 6)")
    go(match, "allied: ready search 3", "central: ready search 3", "allied: initiate with terrier")
    go(match, 1, 1, "allied: place Terrier screened", "allied: place terrier 2 screen")
    assert list(places(go(match, "allied: done"), "allied").values()) == [
        "screened",
        "screen",
        "screened",
    ]


def test_a_sealed_placement_cannot_be_changed():
    match = go(placing("BB", "BB"), "allied: done")
    assert_breaks(match, "allied", "place BB screened", "core/turn")


def test_a_side_with_no_choice_of_zone_is_not_asked():
    assert placing("BB", "CV SUB convoy").waiting == ("allied",)
    assert phase(placing("SUB", "convoy")) != "placement"


@pytest.mark.parametrize("observer", ["central", None])
def test_a_placement_is_secret_until_both_sides_are_done(observer):
    def seen(match):
        looks = [match.view(observer), match.events(observer), match.scene(observer)]
        asked = [match.choices("central"), match.judge("central", "place BB screened")]
        return referee.to_data([*looks, *asked, match.scores, match.warnings, match.waiting])

    bold = go(placing("BB DD", "BB"), "allied: place BB line", "allied: place DD screen")
    timid = go(placing("BB DD", "BB"), "allied: place BB screened")
    assert bold.scene("allied") != timid.scene("allied")
    assert seen(bold) == seen(timid)
    assert seen(go(bold, "allied: done")) == seen(go(timid, "allied: done"))
    assert "allied's line: BB" in told(go(bold, "central: done"), observer)
    assert "allied's screened ships: BB" in told(go(timid, "central: done"), observer)


def test_a_placement_is_told_to_its_owner_alone():
    match = go(placing("BB", "B"), "allied: place BB screened")
    placed = Placed("allied", ("BB",), "screened")
    assert placed in match.events("allied")
    assert placed not in match.events("central")
