"""A house rule for War at Sea: a card that is due in turn 5 or 6 may roll again, once."""

from attrs import frozen

import referee
from referee.rules import Action
from referee.scene import Caption
from referee_war_at_sea import ARRIVING, roll_arrival

rule = referee.HouseRule("second-wave", "A late card may roll again.", games="war-at-sea")
hurried = rule.note("hurried", ())


@frozen
class Hurry(Action):
    words = "hurry {card}"
    card: str


def late(view, name=None):
    force = view.public.forces[view.seat]
    units = force.units if name is None else force.named(name)
    due = [u.label for u in units if (u.turn or 0) >= 5 and u.turn > view.public.turn]
    return [label for label in due if f"{view.seat}: {label}" not in hurried.get(view)]


@rule.check("late-card", "Only a card still to come in turn 5 or 6 rolls again, once.", on=Hurry)
def late_card(view, hurry):
    return None if late(view, hurry.card) else f"{hurry.card} is not late, or has rolled again"


@rule.action(Hurry, during=ARRIVING, choices=lambda view: map(Hurry, late(view)))
def roll_again(step, hurry):
    label = late(step, hurry.card)[0]
    hurried.set(step, (*hurried.get(step), f"{step.seat}: {label}"))
    roll_arrival(step, step.seat, label)


@rule.draws()
def second_wave(view):
    yield Caption("rolled again", hurried.get(view) or ("no card",))


@referee.hookimpl
def referee_house_rules():
    return [rule]
