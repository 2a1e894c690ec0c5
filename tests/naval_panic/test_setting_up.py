import pytest

import referee
from referee import BadSetup, Unreadable
from referee.grid import Cell
from referee.testing import assert_breaks, assert_legal, position
from referee_naval_panic import ContestedPanic, Move, Pass, Place
from tests.naval_panic.charts import FOUR, at_sea, drafting, lining_up, play, rolled


@pytest.mark.parametrize(
    ("entente", "central", "cause"),
    [
        ("battleship 1", "merchant 1", "unknown ship 'battleship'"),
        ("destroyr 1", "merchant 1", "did you mean 'destroyer'"),
        ("destroyer 11", "merchant 1", "11 destroyers are too many"),
        ("destroyer 6", "destroyer 5", "the two fleets have 11 destroyers"),
        ("destroyer 1, Destroyers 2", "merchant 1", "listed twice"),
        ("destroyer", "merchant 1", "a name and a number"),
        ("destroyer -1", "merchant 1", "a name and a number"),
        (",", "merchant 1", "expected ships"),
        ("none", "merchant 0", "neither fleet has a ship"),
    ],
)
def test_bad_fleets_are_refused_with_the_cause(entente, central, cause):
    with pytest.raises(BadSetup, match=cause):
        lining_up(entente, central)


def test_one_fleet_alone_is_refused():
    with pytest.raises(BadSetup, match="central fleet is needed"):
        referee.start("naval-panic", options={"entente fleet": "u-boat 1"})


def test_ten_of_a_type_may_be_shared_and_fleets_are_read_as_people_type_them():
    match = lining_up("Lt. Cruisers 4;  Armoured  cruiser 1", {"light_cruiser": 6, "U Boat": 2})
    assert match.view(None).public.fleets == {
        "entente": {"armored-cruiser": 1, "light-cruiser": 4},
        "central": {"u-boat": 2, "light-cruiser": 6},
    }
    assert "option: central fleet = u-boat 2, light-cruiser 6" in str(match.record())


def test_a_side_given_no_ship_loses_at_once():
    match = lining_up("none", "u-boat 1")
    assert match.outcome.winners == ("central",)
    assert referee.resume(str(match.record())).outcome == match.outcome


@pytest.mark.parametrize("number", [1, 3, 5])
def test_only_two_or_four_seats_play(number):
    with pytest.raises(BadSetup, match="2 or 4 seats"):
        referee.start("naval-panic", seats=list("abcde"[:number]))


@pytest.mark.parametrize(
    ("seats", "entente", "central"),
    [
        ("ann bob", "ann", "bob"),
        ("ann bob cy di", "ann cy", "bob di"),
        ("central entente", "entente", "central"),
        ("Central bob", "bob", "Central"),
        ("ann ENTENTE", "ENTENTE", "ann"),
        ("ann bob entente central", "ann entente", "bob central"),
    ],
)
def test_sides_alternate_and_a_seat_named_after_a_side_plays_for_it(seats, entente, central):
    sides = referee.start("naval-panic", seats=seats.split()).view(None).setup.sides
    assert sides == {"entente": tuple(entente.split()), "central": tuple(central.split())}


def test_four_seats_are_refused_if_one_would_play_against_its_name():
    with pytest.raises(BadSetup, match="'Entente' would play for central"):
        referee.start("naval-panic", seats=["ann", "Entente", "cy", "di"])


def test_central_may_sit_first_and_still_sails_and_wins_as_central():
    match = position("""
        game: naval-panic
        seats: central, entente
        option: entente fleet = u-boat 1
        option: central fleet = light-cruiser 1
        central: place light-cruiser A20
        entente: place u-boat O1
        central: roll light-cruiser
        chance: d20 20
        central: move A20 off
        result: central wins
    """)
    assert match.scores == {"entente": 0, "central": 1}


def test_a_resignation_loses_for_both_partners():
    match = play(lining_up("u-boat 1", seats=FOUR), "cy: resign")
    assert match.outcome.winners == ("central",)


def test_a_seats_draw_takes_a_card_and_the_tables_ends_the_game():
    match = play(drafting("nnmm", "uudd", then=["u-boat"]), "entente: draw")
    assert match.outcome is None
    assert len(match.view("entente").private) == 5
    assert play(match, "table: draw").outcome.kind == "draw"
    assert referee.resume(str(match.record())).outcome.kind == "draw"


def test_a_seats_draw_at_sea_is_refused_and_never_an_agreed_draw():
    assert_breaks(at_sea("1 D"), "entente", "draw", "core/turn", saying="not played now")


def test_the_tables_panic_and_a_seats_do_not_pass_for_one_another():
    match = drafting("nnnn", "uuuu")
    with pytest.raises(Unreadable, match="'table: panic SEAT SHARE, SEAT SHARE'"):
        match.judge("entente", "panic entente 60, central 40")
    with pytest.raises(Unreadable, match="panic SEAT SHARE"):
        match.judge("table", "panic")
    press = ContestedPanic((("entente", 60), ("central", 40)))
    assert_breaks(match, "entente", press, "core/turn", saying="only the table")


@pytest.mark.parametrize(
    "text",
    ["Entente 60%; CENTRAL 40 %", "entente 60 central 40", '"entente" 60 and central 40'],
)
def test_shares_are_read_as_people_type_them(text):
    assert_legal(drafting("nnnn", "uuuu"), "table", f"panic {text}")


@pytest.mark.parametrize("seats", [["a", "a 60"], ["p 1", "p 2"], ["x, y", "{share1}"], ["1", "2"]])
def test_a_contest_reads_back_whatever_the_seats_are_called(seats):
    script = [6, 1, *["u-boat", "merchant"] * 4]
    match = referee.start("naval-panic", seats=seats, chance=referee.Scripted(script))
    press = ContestedPanic(((seats[0], 60), (seats[1], 60)))
    assert match.choices("table").forms[0].fill(share1=60, share2=60).replace('"', "") == str(
        press
    ).replace('"', "")
    match = match.fork(referee.Seeded(1))
    match.play("table", str(press))
    assert match.record().moves[0].action == str(press)
    assert match.view(None).public.fleets == {"entente": {"merchant": 1}, "central": {}}


@pytest.mark.parametrize(
    "text", ["h1 h8", "H1-H8", "H 1 to H 8", "H1, H8", "h-1 – h-8", "H1 to H8"]
)
def test_moves_are_read_as_people_type_them(text):
    match = rolled(at_sea("1 .......D"), "Destroyer", 7)
    match.play("entente", f"move {text}")
    assert Cell(8, 8) in match.view(None).public.sea.ships


@pytest.mark.parametrize("text", ["H14 OFF", "H14-off", "H14 to port", "H14 off the board"])
def test_port_is_read_as_people_type_it(text):
    assert_legal(rolled(at_sea("14 .......D"), "destroyer", 7), "entente", f"move {text}")


def test_nonsense_in_an_action_is_unreadable():
    with pytest.raises(Unreadable, match="did you mean 'u-boat'"):
        drafting("nnmm", "uudd").judge("entente", "pass u-bot")
    with pytest.raises(Unreadable, match="expected text"):
        Pass(7)
    [refusal] = lining_up("u-boat 1").judge("entente", Place("frigate", "A1")).violations
    assert (refusal.rule, refusal.code) == ("naval-panic/known-type", "unknown-ship")
    with pytest.raises(Unreadable, match="a cell such as B7 or off"):
        Move("A1", "home")
