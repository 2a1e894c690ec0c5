"""Operations, added cards and ships, the cookbook's rules, and sampling."""

from pathlib import Path
from random import Random

import pytest

import referee
from referee import BadSetup, HouseRule, PluginError, Scripted, Seeded
from referee.grid import Cell, Heading
from referee.scene import Outline
from referee.testing import assert_breaks, assert_conforms, assert_legal, play_out, position
from referee_broadside import (
    ExtraCard,
    ExtraShip,
    Vessel,
    add_ship,
    damage_ship,
    give_turn,
    mend_ship,
    sink_ship,
)
from tests.broadside.boards import assert_shows, begun, sea, told

COOKBOOK = Path(__file__).parents[2] / "examples" / "house_rules"
PLUGINS = [str(COOKBOOK / f"{name}.py") for name in ("boarding", "jokers")]


def reacting(event, function):
    rule = HouseRule("trial", "Reacts.", games="broadside")
    rule.reacts(event, at_once=True)(function)
    return [rule]


def preceding(action, function):
    rule = HouseRule("trial", "Acts first.", games="broadside")
    rule.before(action)(function)
    return [rule]


def adding(*things):
    return [HouseRule("more", "Adds things.", games="broadside", adds=things)]


def shown(name):
    return position((COOKBOOK / "records" / f"{name}.game").read_text(), plugins=PLUGINS)


def captions(match):
    return {panel.title: panel for column in match.scene(None).columns for panel in column}


def test_a_last_mast_that_is_mended_at_once_saves_the_ship():
    rules = reacting("masts-lost", lambda step, event: mend_ship(step, event.ship, 5))
    match = sea("M↑ L↑", house_rules=rules)
    assert "the merchant gets 1 mast back, and has 1" in told(match.play("blue", "end"))
    assert_shows(match, "M↑ L↑")
    assert match.scores == {"blue": 0, "red": 0}


@pytest.mark.parametrize(("operation", "masts"), [(damage_ship, 0), (mend_ship, 1)])
def test_nothing_is_told_where_no_mast_falls_or_is_mended(operation, masts):
    rules = reacting("sailed", lambda step, event: operation(step, event.ship, masts))
    assert len(sea("F→", house_rules=rules).play("blue", "sail frigate-1 E 1")) == 1


def test_a_ship_may_be_sunk_at_once_as_it_loses_a_mast():
    rules = reacting("masts-lost", lambda step, event: sink_ship(step, event.ship))
    match = sea("F↑ L→", house_rules=rules)
    match.play("blue", "end")
    assert_shows(match, "F↑ .")


@pytest.mark.parametrize(
    ("first", "left"),
    [
        (lambda step, sail: sink_ship(step, sail.ship), "."),
        (lambda step, sail: give_turn(step, "red"), "F→"),
    ],
)
def test_an_order_lapses_if_a_house_rule_first_takes_the_ship_or_the_turn(first, left):
    match = sea("F→", house_rules=preceding("sail", first))
    match.play("blue", "sail frigate-1 E 1")
    assert_shows(match, left)


def test_a_ship_sunk_in_the_set_up_is_not_placed_again():
    rules = reacting("placed", lambda step, event: sink_ship(step, event.ship))
    match = referee.start("broadside", house_rules=rules)
    match.play("blue", "place brig C2")
    assert_breaks(match, "blue", "place brig C4", "placed-once")


@pytest.mark.parametrize(("seat", "cell"), [("green", "A15"), ("red", "A16")])
def test_a_ship_that_joins_needs_a_seat_and_a_star(seat, cell):
    sloop = Vessel("sloop", "sloop", seat, Cell.parse(cell), Heading.E, 2)
    match = begun(["2H"], house_rules=reacting("turn-ended", lambda step, _: add_ship(step, sloop)))
    with pytest.raises(PluginError, match="needs a seat"):
        match.play("blue", "end")


def test_an_added_ship_needs_a_heading_where_blue_may_not_face_east():
    (rule,) = adding(ExtraShip("blue", "sloop", 2))
    rule.adjusts("starting-headings")(lambda headings, view, seat: (Heading.S,))
    match = referee.start("broadside", house_rules=[rule])
    assert_breaks(match, "blue", "place sloop C2", "starting-heading", code="heading-missing")


def test_a_ship_sunk_at_once_stays_sunk_fires_no_more_and_scores():
    match = sea("F↑ L↑ . M↑", house_rules=reacting("fired", lambda s, e: sink_ship(s, e.target)))
    match.play("blue", "end")
    assert_shows(match, "F↑ . . M↑")
    assert match.scores == {"blue": 4, "red": 0}


def test_sinking_the_merchant_ends_the_game():
    match = begun(house_rules=reacting("sailed", lambda step, event: sink_ship(step, event.ship)))
    match.play("blue", "sail merchant E 1")
    assert match.outcome.rule == "broadside/merchant-sunk"


def test_a_repeated_turn_has_fresh_orders():
    match = begun(["2H"], house_rules=reacting("wind-turned", lambda s, _: give_turn(s, "blue")))
    match.play("blue", "sail brig E 0")
    match.play("blue", "end")
    assert_legal(match, "blue", "sail brig E 1")


def test_a_ship_that_joins_in_play_takes_orders_and_is_drawn():
    sloop = Vessel("sloop", "sloop", "red", Cell(1, 15), Heading.E, 2)
    match = begun(["2H"], house_rules=reacting("turn-ended", lambda step, _: add_ship(step, sloop)))
    assert_breaks(match, "blue", "sail sloop E 1", "own-ship")
    match.play("blue", "end")
    assert told(match.play("red", "sail Sloop E 1")) == ["the sloop sails E from A15 to B15"]
    assert captions(match)["red's masts"].ships[-1].name == "sloop"


def test_an_added_ship_of_blues_faces_east_if_no_heading_is_given():
    match = referee.start("broadside", house_rules=adding(ExtraShip("blue", "sloop", 2)))
    match.play("blue", "place sloop C2")
    assert match.view(None).public.ships["sloop"].heading is Heading.E


def test_a_ship_that_is_raised_again_is_drawn_afloat():
    def raise_it(step, event):
        add_ship(step, Vessel("line-1", "line", "red", Cell(1, 15), Heading.E, 2))

    match = sea("F↑ L↑1 . . M↑", house_rules=reacting("sunk", raise_it))
    match.play("blue", "end")
    drawn = captions(match)["red's masts"].ships[0]
    assert drawn == Outline("line-1", ("", ""), "red")


def test_added_ships_are_numbered_on_and_blue_may_start_around_its_dots():
    rules = adding(ExtraShip("blue", "brig", 2), ExtraShip("red", "frigate", 3))
    match = referee.start("broadside", house_rules=rules, chance=Seeded(1))
    assert_breaks(match, "blue", "place brig-2 H2", "starting-star")
    match.play("blue", "place brig-2 D3")
    match.play("blue", "place brig C2")
    fleets = play_out(match, Random(1), 6).view(None).public
    assert (len(fleets.ships_of("blue")), fleets.ships["frigate-3"].seat) == (5, "red")
    assert assert_conforms("broadside", house_rules=rules, games=1, twins=2).finished


def test_an_added_card_turns_the_wind_and_comes_back_with_the_shuffle():
    match = begun(["Gale"], house_rules=adding(ExtraCard("gale", 4)))
    match.play("blue", "end")
    assert match.view(None).public.wind is Heading.W
    match = match.fork(Seeded(1))
    for _ in range(53):
        match.play(match.waiting[0], "end")
    assert len(match.view(None).public.deck) == 52


@pytest.mark.parametrize(
    ("things", "code"),
    [
        ([ExtraCard("queen of hearts")], "card-exists"),
        ([ExtraCard("gale", 1), ExtraCard("gale", 2)], "card-exists"),
        ([ExtraShip("green", "sloop", 1)], "bad-ship"),
        ([ExtraShip("blue", "sloop", 1)] * 30, "no-room-to-start"),
    ],
)
def test_unsound_content_is_refused_at_the_start(things, code):
    with pytest.raises(BadSetup) as caught:
        referee.start("broadside", house_rules=adding(*things))
    assert caught.value.code == code


def test_a_joker_brings_a_calm_until_the_next_card():
    match = shown("jokers").fork(Scripted(["2H"]))
    assert_breaks(match, "red", "sail line-2 N 1", "wind-gauge")
    assert "calm" in captions(match)
    match.play("red", "end")
    assert_legal(match, "blue", "sail merchant SE 1")
    assert "calm" not in captions(match)


def test_a_boarding_costs_the_loser_a_mast_and_ends_the_turn():
    match = shown("boarding")
    assert match.view(None).public.ships["line-1"].masts == 3
    assert captions(match)["boarding"].lines == ("board line-1 frigate-1",)
    assert_breaks(match, "red", "board line-2 frigate-1", "boarding/alongside")
    match = match.fork(Scripted(["2C", "3C", "4C", "2S", "3S", "5S", "9H"]))
    assert "line-1 loses 1 mast: 2 left" in told(match.play("red", "board line-1 frigate-1"))


@pytest.mark.parametrize("rules", [["boarding"], ["jokers"], ["boarding", "jokers"]])
def test_the_cookbooks_rules_conform(rules):
    assert assert_conforms(
        "broadside", house_rules=rules, plugins=PLUGINS, games=3, twins=2
    ).finished


@pytest.mark.parametrize("rules", [[], ["boarding", "jokers"]])
@pytest.mark.parametrize("seat", ["red", None])
def test_a_sampled_world_is_the_same_game_but_does_not_know_the_next_cards(rules, seat):
    match = begun(chance=Seeded(1), house_rules=rules, plugins=PLUGINS)
    worlds = [match.sample(seat, Random(seed)) for seed in range(5)]
    assert all(world.view("table") == match.view("table") for world in worlds)
    assert len({world.play("blue", "end")[-1].card for world in worlds}) > 1
