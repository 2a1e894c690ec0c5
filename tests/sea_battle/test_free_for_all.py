from random import Random

import pytest
from attrs import frozen

import referee
from referee.grid import Cell
from referee.rules import Action, SeatName
from referee.testing import assert_breaks, assert_conforms, play_out
from referee_sea_battle import FIRING, Fire, aim_at, end_turn, fire_at

SEATS = "Ann", "Bo Bell", "Cy", "Di"
SMALL = {"width": 4, "height": 4, "fleet": "sloop 2, skiff 1"}


def start(*rules, game="battleship", seats=SEATS, **options):
    rules = "free-for-all", *rules
    return referee.start(game, seats=seats, house_rules=rules, options=SMALL | options)


def placed(*rules, **terms):
    match = start(*rules, **terms)
    for seat in match.seats:
        match.play(seat, "place sloop A1-A2")
        match.play(seat, "place skiff D4")
    return match


def played(match, *actions):
    for action in actions:
        match.play(match.waiting[0], action)
    return match


def test_a_shot_lands_only_on_the_field_that_it_names():
    match = placed()
    (salvo,) = match.play("Ann", "fire a1 at bo-bell")
    assert str(salvo) == "Ann fires at A1 on Bo Bell's field: hit sloop"
    played(match, "fire A1 at Cy")
    assert_breaks(match, "Cy", "fire A1 at Bo Bell", "battleship/fresh-target")
    assert match.judge("Cy", "fire A1 at Di").legal


@pytest.mark.parametrize("action", ["fire A1", "fire A1 at Ann", Fire(("A1",), "Ann")])
def test_a_shot_names_a_rival(action):
    assert_breaks(placed(), "Ann", action, "free-for-all/rival")


def test_a_sunk_fleet_is_out_and_the_others_rank_by_how_long_they_lasted():
    match = played(placed(), "fire A1 at Di", "fire A2 at Di", "fire D4 at Di")
    assert (match.waiting, match.view(None).out) == (("Ann",), ("Di",))
    assert_breaks(match, "Ann", "fire B1 at Di", "free-for-all/rival")
    match.play("Ann", "resign")
    played(match, "fire A1 at Cy", "fire B1 at Bo Bell", "fire A2 at Cy", "fire B2 at Bo Bell")
    played(match, "fire D4 at Cy")
    assert match.outcome.ranking == (("Bo Bell",), ("Cy",), ("Ann",), ("Di",))
    assert match.outcome.rule == "free-for-all/last-afloat"
    assert match.scores == {"Ann": 0, "Bo Bell": 3, "Cy": 1, "Di": 0}
    (report,) = referee.check_text(str(match.record()))
    assert (report.status, report.winners) == ("valid", ("Bo Bell",))
    assert match.rematch().view(None).settings.first == "Di"


def test_the_others_start_without_one_who_resigns_while_placing():
    match = start(seats=SEATS[:3])
    for seat in SEATS[1:3]:
        match.play(seat, "place sloop A1-A2")
        match.play(seat, "place skiff D4")
    match.play("Ann", "resign")
    assert match.waiting == ("Bo Bell",)
    assert match.sample("Cy", Random(0)).waiting == ("Bo Bell",)


def test_damage_earns_another_shot_at_any_rival():
    assert played(placed("extra-shot"), "fire A1 at Cy", "fire A1 at Di").waiting == ("Ann",)


def test_a_false_answer_about_an_unknown_fleet_is_found():
    text = "game: battleship\nseats: a, b, c\nhouse rules: free-for-all\noption: fleet = boat 2\n"
    text += "a: fleet unknown\nb: fleet unknown\nc: fleet unknown\n"
    text += "a: fire A1 at c -> hit boat\nb: fire J9 at {} -> hit boat\n"
    assert [next(referee.check_text(text.format(s))).ok for s in "ac"] == [True, False]


@pytest.mark.parametrize("seats", [2, 7])
def test_it_is_for_three_to_six(seats):
    with pytest.raises(referee.BadSetup, match="free-for-all is for 3, 4, 5 or 6 seats"):
        start(seats=[*"abcdefg"][:seats])


@pytest.mark.parametrize("game", ["sea-battle", "battleship", "morskoi-boi"])
def test_random_games_end_with_a_whole_ranking(game):
    match = start(game=game, seats=[*"abcdef"])
    play_out(match, Random(3))
    assert sorted(side for (side,) in match.outcome.ranking) == [*"abcdef"]


def test_it_conforms():
    terms = {"seats": SEATS[:3], "house_rules": ["free-for-all"], "options": SMALL}
    assert assert_conforms("battleship", games=1, twins=6, **terms).finished == 1


def test_the_computer_finishes_a_ship_that_has_been_hit():
    match = played(placed(), "fire A1 at Cy")
    shot = match.computer_action("Bo Bell", Random(0))
    assert str(shot) in ("fire A2 at Cy", "fire B1 at Cy")


@pytest.mark.parametrize("target", ["red", "blue", "nobody"])
def test_with_two_sides_a_typed_target_is_neither_legal_nor_played(target):
    match = referee.start("battleship", options={"fleet": "skiff 1"})
    played(match, "place skiff A1", "place skiff B2")
    for call in match.judge, match.play:
        with pytest.raises(referee.Unreadable, match="cannot be written"):
            call("red", Fire((Cell(1, 1),), target))


def test_a_rule_that_adjusts_the_targets_leaves_worlds_to_sample():
    rule = referee.HouseRule("no-b2", "Nobody fires at B2.")
    rule.adjusts("targets")(lambda cells, view, seat: cells - [Cell(2, 2)])
    match = played(placed(rule), "fire A1 at Cy")
    assert not match.judge("Bo Bell", "fire B2 at Cy").legal
    assert match.sample("Ann", Random(0)).view("Ann").public == match.view("Ann").public


def test_a_rule_that_needs_one_enemy_is_told_what_to_declare():
    rule = referee.HouseRule("duel", "It asks for the enemy.")
    rule.check("enemy", "There is one.", on=Fire)(lambda view, _: view.settings.enemy[view.seat])
    with pytest.raises(referee.PluginError, match="conflicts='free-for-all'"):
        placed(rule).judge("Ann", "fire A1 at Cy")


@frozen
class Rake(Action):
    """Fire at A1 and A2."""

    words = "rake {rival}"
    rival: SeatName


def raking():
    rule = referee.HouseRule("rake", "A seat may fire at two cells of a rival's field.")

    @rule.action(Rake, during=FIRING)
    def rake(step, action):
        aim_at(step, step.seat, action.rival)
        end_turn(step, step.seat, fire_at(step, step.seat, [Cell(1, 1), Cell(1, 2)]))

    return rule


def test_a_house_rules_own_action_aims_at_a_rival():
    match = played(placed(raking()), "rake Cy")
    sunk = {seat: match.view(None).public[seat].sunk for seat in SEATS}
    assert sunk == {"Ann": (), "Bo Bell": (), "Cy": ("sloop",), "Di": ()}
    assert (match.scores["Ann"], match.waiting) == (1, ("Bo Bell",))
    with pytest.raises(referee.PluginError, match="Bo Bell is no rival"):
        match.play("Bo Bell", "rake Bo Bell")


def test_the_same_action_works_between_two_sides_of_partners():
    match = referee.start("battleship", seats=SEATS, house_rules=[raking()], options=SMALL)
    for seat in SEATS[:2]:
        match.play(seat, "place sloop A1-A2")
        match.play(seat, "place skiff D4")
    match.play("Cy", "rake Di")
    assert match.view(None).public["Bo Bell"].sunk == ("sloop",)
