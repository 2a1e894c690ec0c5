import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import referee
from referee.testing import assert_breaks, assert_legal
from referee_battle_board import Assign, Initiate, Muster, Place
from tests.battle_board.table import force, go, mustering, places, ships

TERRIER = "Terrier (DD, attack 1, defence 8)"


@pytest.mark.parametrize(
    "text",
    [
        f"muster 2 x {TERRIER}",
        "MUSTER  2x Terrier(dd; Defense 8; attack 1)",
        "muster 2×Terrier [destroyer attack: 1 defence=8]",
        "muster 2\u00a0X “Terrier” (DD,attack 1,defence 8)",
    ],
)
def test_a_muster_reads_as_people_type_it(text):
    match = go(mustering(), f"allied: {text}")
    mustered = [
        (s.name, s.kind, s.attack, s.defence) for s in force(match, "allied").ships.values()
    ]
    assert mustered == [("Terrier 1", "DD", 1, 8), ("Terrier 2", "DD", 1, 8)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Terrier", "expected a ship such as"),
        ("Terrier (DD, attack 1)", "needs its defence"),
        ("Terrier (attack 1, defence 8)", "needs its class"),
        ("Terrier (XY, attack 1, defence 8)", "unknown class or detail 'XY'"),
        ("Terrier (DD, attack -1, defence 8)", "whole number"),
        ("Terrier (DD, attack 1.5, defence 8)", "whole number"),
        ("Terrier (DD, attack 1, attack 2, defence 8)", "attack given twice"),
        ("Terrier (DD, attack 1, defence 8, damagd)", "did you mean 'damaged'"),
        (f"{TERRIER}, {TERRIER}", "expected a ship such as"),
    ],
)
def test_a_muster_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(referee.Unreadable, match=cause):
        mustering().judge("allied", f"muster {text}")


@pytest.mark.parametrize(
    "text",
    [
        "A (BB, attack 100, defence 3)",
        "A (BB, attack 8, defence 11)",
        f"0 x {TERRIER}",
        f"501 x {TERRIER}",
        f"{'A' * 61} (BB, attack 8, defence 3)",
        "- (BB, attack 8, defence 3)",
    ],
)
def test_a_counter_that_cannot_exist_is_refused(text):
    assert_breaks(mustering(), "allied", f"muster {text}", "counter")


def test_a_side_has_at_most_500_ships():
    match = go(mustering(), f"allied: muster 500 x {TERRIER}")
    assert_breaks(match, "allied", f"muster {TERRIER}", "counter", saying="limit of 500")


def test_names_differ_within_a_side_and_later_copies_are_numbered_on():
    match = go(mustering(), f"allied: muster 2 x {TERRIER}", f"allied: muster 2 x {TERRIER}")
    assert list(places(match, "allied")) == [f"Terrier {number}" for number in (1, 2, 3, 4)]
    assert_breaks(match, "allied", "muster terrier-2 (PC, attack 2, defence 7)", "new-name")
    assert_legal(match, "central", "muster Terrier 2 (PC, attack 2, defence 7)")


def test_a_side_needs_a_ship_and_a_search_number_up_to_four():
    match = mustering(ships("BB"))
    assert_breaks(match, "central", "ready search 3", "some-ships")
    (fault,) = assert_breaks(match, "allied", "ready search 5", "search-number").violations
    assert fault.facts == {"search": 5, "most": 4}
    assert_legal(match, "allied", "ready search 0")
    go(match, "allied: ready search 4")
    assert_breaks(match, "allied", f"muster {TERRIER}", "core/turn")


def test_a_ship_can_be_dismissed_or_refitted_but_never_raised():
    lists = {"allied repair pool": ships("B!"), "allied locker": ships("BC")}
    match = go(mustering(ships("BB DD"), **lists), "allied: dismiss DD", "allied: refit B")
    assert places(match, "allied") == {"BB": "unplaced", "B": "unplaced", "BC": "locker"}
    assert not force(match, "allied").ships["b"].damaged
    assert_breaks(match, "allied", "refit BC", "sunk-for-good")
    assert_breaks(match, "allied", "dismiss BC", "sunk-for-good")
    assert_breaks(match, "allied", f"muster {ships('BC')}", "new-name", saying="Locker")


def test_a_refit_turns_a_ship_face_up_and_is_told():
    match = mustering("Lion (BB, attack 4, defence 5, face down)")
    (mustered,) = match.play("allied", "refit Lion")
    assert (mustered.seat, mustered.ships) == ("allied", ("Lion",))
    assert not force(match, "allied").ships["lion"].face_down


def test_a_ship_cannot_be_in_two_of_the_options():
    with pytest.raises(referee.BadSetup, match="allied locker: BB is in another"):
        mustering(ships("BB"), **{"allied locker": ships("BB")})


WORDS = ["battle", "line", "in", "the", "S", "4", "x", "and", "with", "#", "➔", '"', "é", "(", ","]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), min_size=1, max_size=3).map(" ".join))
@example("S 90")
@example("Battle")
@example("Great Bat-tle")
@example("4 x Terrier")
def test_any_name_that_is_legal_survives_a_record_and_a_rematch(name):
    match = mustering(ships("BB1"), ships("BB"))
    try:
        muster = Muster(name, "BB", 8, 3)
    except referee.Unreadable:
        return
    if not match.judge("allied", muster):
        return
    match.play("allied", muster)
    go(match, "allied: ready search 3", "central: ready search 3")
    match.play("allied", Initiate(name))
    go(match, 1, 1).play("allied", Place(("BB1", name), "line"))
    go(match, "allied: done", "central: done", "table: chart none", "table: chart 1 abort")
    match.play("allied", Assign("abort", name))
    go(match, 10, "table: draw")
    assert referee.resume(str(match.record())).record() == match.record()
    again = referee.resume(str(match.rematch().record()))
    assert list(places(again, "allied")) == ["BB1", muster.ship]
