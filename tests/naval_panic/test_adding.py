"""Operations, added classes of ship and the cookbook's rules."""

from pathlib import Path
from random import Random

import pytest
from attrs import evolve, frozen

import referee
from referee import BadSetup, HouseRule, PluginError, Scripted, Seeded, Unreadable
from referee.dice import D6
from referee.grid import Cell
from referee.rules import Action
from referee.testing import assert_conforms, play_out, position
from referee_naval_panic import (
    FleetReady,
    Moved,
    Placed,
    ShipClass,
    add_ship,
    give_turn,
    move_ship,
    sink_ship,
)
from tests.naval_panic.charts import at_sea, drawn, lining_up, play, rolled

COOKBOOK = Path(__file__).parents[2] / "examples" / "house_rules"
PLUGINS = [str(COOKBOOK / f"{name}.py") for name in ("minefields", "dreadnought")]


def reacting(event, function, at_once=True):
    rule = HouseRule("trial", "Reacts.", games="naval-panic")
    rule.reacts(event, at_once=at_once)(function)
    return [rule]


def preceding(action, function):
    rule = HouseRule("trial", "Acts first.", games="naval-panic")
    rule.before(action)(function)
    return [rule]


@frozen
class Meddle(Action):
    """Change the board while a seat is to act."""

    words = "meddle"


def meddling(function):
    rule = HouseRule("trial", "The table meddles.", games="naval-panic")
    rule.action(Meddle, table=True)(lambda step, _: function(step))
    return [rule]


def sinking(*cells):
    def sink(step, *_):
        for cell in cells:
            sink_ship(step, Cell.parse(cell))

    return sink


def moving(start, end):
    return lambda step: move_ship(step, Cell.parse(start), end if end == "off" else Cell.parse(end))


def picking(rules, *dice):
    """Entente's destroyer on B3 is to pick between the enemies on A4 and C4."""
    match = at_sea("1 . D . M\n4 m . m\n9 u", mode="battle", house_rules=rules)
    return play(rolled(match, "destroyer", 2, *dice), "entente: move B1 B3")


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


@pytest.mark.parametrize(
    "change",
    [
        lambda step: add_ship(step, "central", "u-boat", Cell(1, 2)),
        moving("E5", "A2"),
        moving("A1", "off"),
    ],
)
def test_a_roll_passes_once_an_operation_takes_its_last_move_away(change):
    match = at_sea("1 D M\n2 . M\n5 . . . . u", house_rules=meddling(change))
    match = rolled(match, "destroyer", 1)
    assert match.waiting == ("entente",)
    assert play(match, "table: meddle").waiting == ("central",)


@pytest.mark.parametrize(
    ("change", "seat", "attacker"),
    [
        (sinking("A4"), "entente", Cell(2, 3)),
        (sinking("A4", "C4"), "central", None),
        (sinking("B3"), "central", None),
        (moving("B3", "B5"), "entente", Cell(2, 5)),
        (moving("D1", "E1"), "entente", Cell(2, 3)),
        (lambda step: give_turn(step, "central"), "central", None),
    ],
)
def test_an_attack_stands_while_its_ship_has_an_enemy_beside_it(change, seat, attacker):
    match = play(picking(meddling(change)), "table: meddle")
    assert (match.waiting, match.view(None).public.attacker) == ((seat,), attacker)


def test_a_turn_that_is_given_drops_the_roll():
    match = at_sea("1 D", house_rules=meddling(lambda step: give_turn(step, "central")))
    assert play(rolled(match, "destroyer", 2), "table: meddle").view(None).public.throw is None


@pytest.mark.parametrize(("mode", "end"), [("race", "A3"), ("battle", "B1")])
def test_a_ship_is_moved_onto_another_only_to_fight_an_enemy_in_the_battle(mode, end):
    match = at_sea("1 D M\n3 m", mode=mode, house_rules=meddling(moving("A1", end)))
    with pytest.raises(PluginError):
        match.play("table", "meddle")


@pytest.mark.parametrize(
    ("sunk", "left"), [(["A1"], "merchant"), (["A3"], "destroyer"), (["A1", "A3"], None)]
)
def test_there_is_no_fight_for_a_square_if_either_ship_is_sunk_first(sunk, left):
    rules = reacting("moved", sinking(*sunk))
    match = rolled(at_sea("1 D . M\n3 m . . u", mode="battle", house_rules=rules), "destroyer", 2)
    assert Moved("entente", "destroyer", Cell(1, 1), Cell(1, 3)) in match.play(
        "entente", "move A1 A3"
    )
    assert (ships(match).get("A1"), ships(match).get("A3")) == (None, left)


@pytest.mark.parametrize(("row", "stands"), [(3, "A1"), (4, "A3")])
def test_an_enemy_that_is_spared_keeps_its_square_and_is_fought_once(row, stands):
    rule = HouseRule("mercy", "No ship sinks.", games="naval-panic")
    rule.instead("sink-ship")(lambda usual, step, cell: None)
    match = rolled(at_sea(f"1 D\n{row} m", mode="battle", house_rules=[rule]), "destroyer", 2, 9, 1)
    assert play(match, "entente: move A1 A3").waiting == ("central",)
    assert ships(match) == {stands: "destroyer", f"A{row}": "merchant"}


def test_a_move_whose_ship_is_sunk_first_just_ends_the_turn():
    match = rolled(at_sea("1 D D", house_rules=preceding("move", sinking("A1"))), "destroyer", 2)
    assert play(match, "entente: move A1 A3").waiting == ("central",)
    assert "A3" not in ships(match)


def test_if_the_enemy_that_was_picked_is_sunk_first_the_other_is_fought():
    match = play(picking(preceding("attack", sinking("A4")), 9, 1), "entente: attack A4")
    assert set(ships(match)) == {"B3", "D1", "A9"}


def test_a_turn_given_in_the_middle_of_a_move_leaves_no_fight():
    rules = reacting("moved", lambda step, moved: give_turn(step, "central"))
    match = rolled(at_sea("1 D\n4 m", mode="battle", house_rules=rules), "destroyer", 2)
    assert ships(play(match, "entente: move A1 A3")) == {"A3": "destroyer", "A4": "merchant"}


def test_a_fleet_is_ready_with_its_last_ship_and_not_again_with_an_added_one():
    rules = meddling(lambda step: add_ship(step, "entente", "u-boat", Cell(5, 1)))
    match = lining_up("destroyer 2", house_rules=rules)
    for line, times in [
        ("entente: place destroyer A1", 0),
        ("entente: place destroyer B1", 1),
        ("table: meddle", 1),
    ]:
        assert list(play(match, line).events(None)).count(FleetReady("entente")) == times
    assert Placed("entente", "u-boat", Cell(5, 1)) in match.events(None)


def test_an_added_ship_joins_its_fleet_and_scores_in_port():
    def reinforce(step, moved):
        add_ship(step, "central", "u-boat", Cell(5, 5))
        move_ship(step, Cell(5, 5), "off")

    match = rolled(at_sea("1 D", house_rules=reacting("moved", reinforce)), "destroyer", 2)
    assert str(match.play("entente", "move A1 A3")[-1]).startswith("central brings a u-boat")
    assert match.scores["central"] == match.view(None).public.fleets["central"]["u-boat"] == 1


@pytest.mark.parametrize(
    ("added", "code"),
    [(ShipClass("ark", D6, ""), "bad-class")],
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
    assert assert_conforms("naval-panic", twins=4, options=options, games=1, **terms).games == 1
