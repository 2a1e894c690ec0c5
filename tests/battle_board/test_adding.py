"""House rules that add a class, use the operations, or change a copy of the state."""

from random import Random

import pytest
from attrs import evolve

import referee
import referee_battle_board as board
from referee import BadSetup, Unreadable, flags, to_data
from referee.testing import assert_conforms
from tests.battle_board.table import (
    EXAMPLES,
    fired,
    force,
    go,
    in_battle,
    mustering,
    places,
    quietly,
    searching,
    told,
)

COOKBOOK = EXAMPLES / "house_rules"
WEATHER = {"house_rules": ["weather"], "plugins": [str(COOKBOOK / "weather.py")]}
MONITOR = board.ShipClass("MON", like="B", also_called=["monitor"])

monitors = referee.HouseRule("monitors", "A new class.", games="battle-board", adds=[MONITOR])
relief = referee.HouseRule("relief", "A ship joins, and one blows up.", games="battle-board")


@relief.reacts(board.Deployed, at_once=True)
def join(step, deployed):
    if not step.public.forces["central"].named("Relief"):
        board.add_ship(step, "central", board.Ship("Relief", "BB", 1, 5))


@relief.reacts(board.Tested, at_once=True)
def blow_up(step, tested):
    if tested.box == "sunk":
        board.knock_out(step, tested.seat, tested.ship, "sunk")


class Plugin:
    @referee.hookimpl
    def referee_house_rules(self):
        return [monitors, relief]


def under(rule):
    return {"house_rules": [rule], "plugins": [Plugin()]}


def placed(rule, **options):
    options = {"chart": "ask", "central forces": "Greif (BB, attack 8, defence 4)", **options}
    match = referee.start(
        "battle-board", options=options, chance=referee.TableDice(), **under(rule)
    )
    go(match, "allied: ready search 3", "central: ready search 3", "central: initiate with Greif")
    return go(match, 1, 1, "allied: done", "central: done")


def test_a_new_class_comes_from_a_spreadsheet_and_fights_like_its_model(tmp_path):
    (path := tmp_path / "ships.csv").write_text(
        "name,class,attack,defence\nErebus,Monitor,4,6\n", encoding="utf-8"
    )
    assert board.read_forces(path, classes=[MONITOR]) == "Erebus (MON, attack 4, defence 6)"
    options = flags.settings([f"allied forces={path}", "morale=monitor 3"], "battle-board", ())
    match = go(placed("monitors", **options), "table: chart 1 sunk", "table: chart none", 1)
    assert ("allied", "line", "line", "surface", 4, 1) in fired(match)
    assert match.scores == {"allied": 0, "central": 3}
    assert "battle line (BB, B, BC, MON)" in str(match.scene(None))
    again = referee.resume(str(match.record()), plugins=[Plugin()])
    assert force(again.rematch(), "allied").ships["erebus"].kind == "MON"


def test_a_new_class_is_offered_and_mustered():
    match = referee.start("battle-board", **under("monitors"))
    assert "MON" in match.choices("allied").forms[0].fields[1].options
    (mustered,) = match.play("allied", "muster Erebus (monitor, attack 4, defence 6)")
    assert mustered.details == "MON, attack 4, defence 6"


def test_without_its_rule_a_class_is_refused_however_it_comes():
    match, muster = mustering(), board.Muster("Erebus", "MON", 4, 6)
    for action in muster, to_data(muster):
        assert [each.code for each in match.judge("allied", action).violations] == ["unknown-class"]
    with pytest.raises(Unreadable, match="unknown class"):
        match.judge("allied", str(muster))
    with pytest.raises(BadSetup, match="Erebus: unknown class"):
        mustering("Erebus (MON, attack 4, defence 6)")
    with pytest.raises(BadSetup, match="morale: unknown class"):
        mustering(morale="MON 2")


def test_what_a_reaction_does_at_once_is_not_overwritten():
    match = placed("relief", **{"allied forces": "Lion (BB, attack 8, defence 4)"})
    assert places(match, "central") == {"Greif": "line", "Relief": "line"}
    go(match, "table: chart 1 sunk", "table: chart none", 10)
    assert places(match, "allied") == {"Lion": "locker"}
    assert match.scores == {"allied": 0, "central": 1}


def reacting(event, function):
    rule = referee.HouseRule("trial", "Reacts.", games="battle-board")
    rule.reacts(event, at_once=True)(function)
    return [rule]


@pytest.mark.parametrize(
    ("when", "given", "place"),
    [
        ((1, "search"), "unplaced", "unplaced"),
        ((1, "placement"), "unplaced", "unplaced"),
        ((1, "lines"), "unplaced", "line"),
        ((1, "lines"), "screened", "screened"),
        ((2, "search"), "unplaced", "line"),
    ],
)
def test_a_ship_that_joins_goes_to_its_usual_zone_only_once_placement_is_over(when, given, place):
    found = []

    def reinforce(step, began):
        if (began.round, began.stage) == when:
            board.add_ship(step, "central", board.Ship("Relief", "BB", 1, 5, place=given))
            found.append(step.public.forces["central"].ships["relief"].place)

    match = in_battle("BB", "B", house_rules=reacting("step-began", reinforce))
    go(quietly(match, "abort"), "allied: stay", "central: stay", 1, 1)
    assert set(found) == {place}


def test_a_ship_that_joins_is_still_to_be_placed_though_the_enemy_has_none_to_place():
    def reinforce(step, placed):
        board.add_ship(step, "central", board.Ship("Relief", "BB", 1, 5))

    match = searching("PC1 PC2", "B", house_rules=reacting("placed", reinforce))
    go(match, "allied: scout PC1, PC2", 3, 3, "central: place B line")
    assert places(match, "central")["Relief"] == "unplaced"


@pytest.mark.parametrize(
    ("change", "to"),
    [
        (lambda step, _: board.move_ships(step, "central", ["DD"], "port"), "port"),
        (lambda step, _: board.knock_out(step, "central", "DD", "damaged"), "repair pool"),
    ],
)
def test_a_ship_that_leaves_without_a_test_is_seen_to_move(change, to):
    match = searching("BB", "B DD", house_rules=reacting("initiated", change))
    assert board.Moved("central", ("DD",), to) in go(match, 1, 1).events("allied")


def test_a_force_keeps_count_of_the_ships_that_it_has_lost():
    side = force(in_battle("BB DD", "BB"), "allied")
    sunk = side.changed([evolve(side.ships["dd"], place="sunk this turn")])
    assert sunk.lost == ("DD",)
    assert sunk.changed(side.ships.values()).lost == ()


@pytest.mark.parametrize("terms", [WEATHER, under("monitors"), under("relief")])
def test_the_game_conforms(terms):
    assert assert_conforms("battle-board", games=1, twins=2, **terms).finished == 1


def test_the_weather_changes_the_search_and_the_fire():
    text = (COOKBOOK / "records" / "weather.game").read_text(encoding="utf-8")
    match = referee.resume(text, plugins=WEATHER["plugins"])
    assert [volley[4] for volley in fired(match)] == [4, 4, 6, 6]
    assert "central finds nothing: roll 2 + modifier 3 = 5" in told(match)
    match = referee.resume(text.partition("central: done")[0], plugins=WEATHER["plugins"])
    assert match.sample("central", Random(0)).view("allied").private["Resolute"]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("ships.csv", "name,class,attack,defence\nLion,BC,4,6\nErebus,MONN,4,6\n", "row 3"),
        ("ships.txt", "\nErebus (MONN, attack 4, defence 6)\n", "line 2"),
    ],
)
def test_a_slip_in_a_file_is_refused_in_its_place_with_the_classes_of_the_match(
    tmp_path, name, text, place
):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    options = flags.settings([f"allied forces={path}"], "battle-board", ())
    with pytest.raises(BadSetup, match=f"{name}, {place}.*did you mean 'MON'"):
        referee.start("battle-board", options=options, **under("monitors"))


def test_declaring_a_class_changes_nothing_in_how_text_is_read():
    def refusal():
        with pytest.raises(BadSetup) as caught:
            mustering("Gnat (gunboat, attack 1, defence 9, damagd)")
        return caught.value.code, caught.value.facts, str(caught.value)

    before = refusal()
    board.ShipClass("gunboat", like="DD")
    assert refusal() == before
