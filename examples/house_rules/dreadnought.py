"""A seventh class of ship, with four cards in the draft and a d16. Its armour wins it a tie."""

import referee
from referee.dice import Die
from referee_naval_panic import ShipClass

rule = referee.HouseRule(
    "dreadnought",
    "A seventh class, the dreadnought, rolls a d16 and wins a tied fight.",
    games="naval-panic",
    adds=[ShipClass("dreadnought", Die(16), letters="DN", cards=4)],
)


@rule.adjusts("attacker-wins")
def wins_a_tie(answer, view, attacker, defender, attack, defence):
    # A defender wins a tie already.
    return answer or (attack == defence and attacker == "dreadnought" and defender != attacker)


@referee.hookimpl
def referee_house_rules():
    return [rule]
