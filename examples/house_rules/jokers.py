"""Two jokers join the deck. One drawn for the wind brings a calm: for a turn, ships only turn."""

import referee
from referee.scene import Caption
from referee_broadside import ExtraCard

rule = referee.HouseRule(
    "jokers",
    "Two jokers in the deck each bring a turn of calm.",
    games="broadside",
    adds=[ExtraCard("joker"), ExtraCard("joker")],
)
calm = rule.note("calm", False)


@rule.reacts("wind-turned")
def wind_drops(step, event):
    calm.set(step, event.card == "joker")
    if calm.get(step):
        step.say("a calm falls: until the next card, ships may turn but not move")


@rule.adjusts("reach", order=90)
def becalmed(stars, view, ship, heading):
    return 0 if calm.get(view) else stars


@rule.draws()
def show_the_calm(view):
    if calm.get(view):
        yield Caption("calm", ("ships may turn, but not move",))


@referee.hookimpl
def referee_house_rules():
    return [rule]
