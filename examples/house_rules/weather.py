"""A house rule for the battle board: the weather turns from round to round."""

import referee
from referee.dice import D6
from referee.scene import Caption
from referee_battle_board import StepBegan

rule = referee.HouseRule("weather", "Haze and fog hinder search and fire.", games="battle-board")
sky = rule.note("sky", "clear")

BY_ROLL = {1: "clear", 2: "clear", 3: "clear", 4: "haze", 5: "haze", 6: "fog"}
SEARCH = {"clear": 0, "haze": 1, "fog": 3}
PERCENT_OF_FIRE = {"clear": 100, "haze": 75, "fog": 50}


@rule.reacts(StepBegan, at_once=True)
def roll_for_the_weather(step, began):
    if began.stage == "search":
        sky.set(step, BY_ROLL[step.chance.roll(D6, "the weather")])
        step.say(f"the weather: {sky.get(step)}")


@rule.adjusts("search-bonus")
def harder_to_find(bonus, view, seat):
    return bonus + SEARCH[sky.get(view)]


@rule.adjusts("attack-factors")
def harder_to_hit(factors, view, seat, guns):
    return factors - factors * (100 - PERCENT_OF_FIRE[sky.get(view)]) // 100


@rule.draws()
def forecast(view):
    now = sky.get(view)
    yield Caption("weather", (now, f"search +{SEARCH[now]}", f"fire {PERCENT_OF_FIRE[now]}%"))


@referee.hookimpl
def referee_house_rules():
    return [rule]
