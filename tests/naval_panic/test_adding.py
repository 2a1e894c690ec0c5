"""Operations, added classes of ship and the cookbook's rules."""

from pathlib import Path
from random import Random

import pytest
from attrs import evolve

import referee
from referee import BadSetup, HouseRule, Scripted, Seeded, Unreadable
from referee.dice import D6
from referee.grid import Cell
from referee.testing import assert_conforms, play_out, position
from referee_naval_panic import ShipClass, add_ship, give_turn, move_ship, sink_ship
from tests.naval_panic.charts import at_sea, drawn, lining_up, play, rolled

COOKBOOK = Path(__file__).parents[2] / "examples" / "house_rules"
PLUGINS = [str(COOKBOOK / f"{name}.py") for name in ("minefields", "dreadnought")]


def reacting(event, function, at_once=True):
    rule = HouseRule("trial", "Reacts.", games="naval-panic")
    rule.reacts(event, at_once=at_once)(function)
    return [rule]


def ships(match):
    return {str(cell): ship.kind for cell, ship in match.view(None).public.sea.ships.items()}


def marks(match):
    return {str(mark.cell): mark.text for mark in match.scene(None).columns[0][0].marks}


def shown(name):
    return position((COOKBOOK / "records" / f"{name}.game").read_text(), plugins=PLUGINS)


def test_a_copy_of_the_sea_with_other_ships_has_their_squares():
    sea = at_sea("1 D").view(None).public.sea
    assert list(evolve(sea, ships=drawn("2 . D")).occupied) == [Cell(2, 2)]


def test_a_ship_sunk_as_it_arrives_stays_sunk_and_starts_no_fight():
    rules = reacting("moved", lambda step, moved: sink_ship(step, moved.end))
    match = rolled(at_sea("1 D . M\n4 m", mode="battle", house_rules=rules), "destroyer", 2)
    assert str(match.play("entente", "move A1 A3")[-1]) == "entente's destroyer sinks on A3"
    assert (ships(match), match.waiting) == ({"C1": "merchant", "A4": "merchant"}, ("central",))


def test_no_ship_is_missing_while_a_fight_for_a_square_is_told():
    counted = []
    rules = reacting(
        referee.rules.Event, lambda step, _: counted.append(len(step.public.sea.ships))
    )
    match = rolled(at_sea("1 D\n3 m . . u", mode="battle", house_rules=rules), "destroyer", 2, 9, 1)
    match.play("entente", "move A1 A3")
    assert (set(counted), ships(match)) == ({3}, {"A3": "destroyer", "D3": "u-boat"})


def test_a_turn_given_in_the_middle_of_a_move_stands():
    rules = reacting("moved", lambda step, moved: give_turn(step, moved.seat))
    match = rolled(at_sea("1 D", house_rules=rules), "destroyer", 2)
    assert play(match, "entente: move A1 A3").waiting == ("entente",)


def test_a_roll_whose_only_ship_is_sunk_passes():
    rules = reacting("rolled", lambda step, _: sink_ship(step, Cell(1, 1)), at_once=False)
    assert rolled(at_sea("1 D M", house_rules=rules), "destroyer", 2).waiting == ("central",)


def test_an_added_ship_joins_its_fleet_and_scores_in_port():
    def reinforce(step, moved):
        add_ship(step, "central", "u-boat", Cell(5, 5))
        move_ship(step, Cell(5, 5), "off")

    match = rolled(at_sea("1 D", house_rules=reacting("moved", reinforce)), "destroyer", 2)
    assert str(match.play("entente", "move A1 A3")[-1]).startswith("central brings a u-boat")
    assert match.scores["central"] == match.view(None).public.fleets["central"]["u-boat"] == 1


@pytest.mark.parametrize(
    ("added", "code"),
    [(ShipClass("U Boats", D6, "X"), "class-exists"), (ShipClass("ark", D6, ""), "bad-class")],
)
def test_an_unsound_class_is_refused_at_the_start(added, code):
    with pytest.raises(BadSetup) as caught:
        referee.start("naval-panic", house_rules=[HouseRule("more", "More.", adds=[added])])
    assert caught.value.code == code


def test_a_class_with_a_name_of_two_words_is_read_written_and_offered():
    rule = HouseRule("more", "More.", adds=[ShipClass("iron clad", D6, "IC")])
    match = lining_up("Iron Clads 1", house_rules=[rule])
    play(match, "entente: place ironclad A1; central: place merchant A20")
    assert [action.ship for action in list(match.choices("entente"))[:-1]] == ["iron clad"]
    assert marks(match) == {"A1": "IC", "A20": "M"}
    with pytest.raises(Unreadable, match="iron clad"):
        lining_up("iron clad 1")


def test_a_dreadnought_is_won_in_the_draft_from_a_deck_of_28():
    chance = Scripted([6, 1, *["dreadnought", "merchant"] * 4])
    match = referee.start(
        "naval-panic", house_rules=["dreadnought"], plugins=PLUGINS, chance=chance
    )
    assert match.view(None).public.draft.stock == 20
    assert (
        list(match.sample("entente", Random(1)).view("table").secret.stock).count("merchant") == 0
    )
    assert "wins a dreadnought" in str(match.fork(Seeded(1)).play("central", "panic")[0])


def test_a_dreadnought_wins_a_tie():
    assert marks(shown("dreadnought")) == {"H18": "DN", "A20": "M"}


def test_a_mine_stops_a_ship_and_is_spent():
    assert marks(shown("minefields")) == {"H1": "LC", "K4": "*", "K6": "ML"}


@pytest.mark.parametrize("rules", [["minefields"], ["dreadnought"], ["minefields", "dreadnought"]])
def test_the_cookbooks_rules_conform_and_can_be_sampled(rules):
    terms = {"house_rules": rules, "plugins": PLUGINS}
    match = play_out(referee.start("naval-panic", chance=Seeded(1), **terms), Random(1), 40)
    assert match.sample("central", Random(1)).view("central") == match.view("central")
    fleet = "mine-layer 2, " + ("dreadnought 1" if "dreadnought" in rules else "u-boat 1")
    options = {"entente fleet": fleet, "central fleet": fleet, "mode": "battle"}
    assert assert_conforms("naval-panic", options=options, games=1, **terms).games == 1
