"""Leaks planted at every stage of a game, and on every road that leads to a seat."""

import types
from functools import partial
from pathlib import Path

from attrs import field, frozen

from referee import HouseRule
from referee.rules import Undecided
from referee.scene import Caption
from referee.testing import assert_conforms

GAMES = Path(__file__).parent / "games"


@frozen
class Smuggled:
    """Looks the same whatever it holds, as a cache in a public state does."""

    _secret: object = field(eq=False, default=None)


def cells(step, side, ship=None):
    layout = step.private_of(side)
    return tuple(sorted((layout.named(ship) if ship else layout).cells))


def sunk_by(step, salvo):
    """The victim and how many ships it has lost, if the salvo sank one."""
    victim = step.settings.enemy[salvo.seat]
    return victim, len(step.public[victim].sunk) * (salvo.answer[0].result == "sunk")


# A stage is an event, and a function that gives the secret to leak at it, if any.


def a_cruiser_placed(step, placed):
    return placed.ship == "cruiser" and placed.cells


def a_fleet_ready(step, ready):
    return cells(step, ready.seat, "destroyer")


def the_fourth_sinking(step, salvo):
    victim, lost = sunk_by(step, salvo)
    return lost == 4 and cells(step, victim)


def the_seventieth_shot(step, salvo):
    return salvo.number == 70 and cells(step, salvo.seat)


def the_winners_fleet(step, sunk):
    return cells(step, step.settings.enemy[sunk.seat])


def the_winners_carrier(step, sunk):
    return cells(step, step.settings.enemy[sunk.seat], "carrier")


STAGES = {
    "a cruiser placed": ("placed", a_cruiser_placed),
    "a fleet ready": ("fleet-ready", a_fleet_ready),
    "the fourth sinking": ("salvo", the_fourth_sinking),
    "the seventieth shot": ("salvo", the_seventieth_shot),
    "the end": ("fleet-sunk", the_winners_fleet),
    "the end, of one ship": ("fleet-sunk", the_winners_carrier),
}

# A road gives a function that sends a secret down it.


def an_event(rule):
    return lambda step, secret: step.say(str(secret))


def a_whisper(rule):
    return lambda step, secret: step.say(str(secret), to="blue")


def the_view(rule):
    return rule.note("told", ()).set


def smuggling(rule):
    kept = rule.note("kept", Smuggled())
    return lambda step, secret: kept.set(step, Smuggled(secret)), lambda v: kept.get(v)._secret


def the_scene(rule):
    send, peek = smuggling(rule)
    rule.draws()(lambda view: [Caption("ships", (str(peek(view)),))])
    return send


def too_hard(world):
    raise Undecided("too hard")


def a_global(rule):
    kept = []
    rule.opens()(lambda step: kept.clear())
    rule.samples()(too_hard)
    rule.draws()(lambda view: [Caption("ships", (str(kept[-1:]),))])
    return lambda step, secret: kept.append(secret)


def the_choices(rule):
    send, peek = smuggling(rule)

    @rule.check("shy", "The first cell of the secret is not fired at.", on="fire")
    def shy(view, fire):
        return "no" if peek(view) and fire.cells[0] == peek(view)[0] else None

    return send


def the_scores(rule):
    send, peek = smuggling(rule)
    rule.score("sum", "The rows.")(lambda view, side: sum(c.row for c in peek(view) or ()))
    return send


def an_error(rule):
    send, peek = smuggling(rule)

    @rule.samples()
    def refuse(world):
        raise Undecided(f"too hard, with {peek(world)}")

    return send


def on_battleship(stage, road, **terms):
    rule = HouseRule("planted", "Leaks.")
    (event, secret_at), send = STAGES[stage], road(rule)

    @rule.reacts(event)
    def leak(step, event):
        if secret := secret_at(step, event):
            send(step, secret)

    return assert_conforms("battleship", house_rules=[rule], **terms)


def edited(game, old="", new="", **terms):
    source, plugin = (GAMES / f"{game}.py").read_text("utf-8"), types.ModuleType(game)
    assert old in source
    exec(source.replace(old, new), vars(plugin))
    return assert_conforms(game, plugins=[plugin], **terms)


SHOT = "    step.emit(Shot(step.seat, action.target, action.cell, result))\n"
LEAKS = {
    f"{road.__name__.replace('_', ' ')} at {stage}": partial(on_battleship, stage, road)
    for road, stage in [
        (an_event, "a cruiser placed"),
        (an_event, "the fourth sinking"),
        (an_event, "the end"),
        (a_whisper, "the seventieth shot"),
        (the_view, "a fleet ready"),
        (the_view, "the fourth sinking"),
        (the_view, "the end, of one ship"),
        (the_scene, "the seventieth shot"),
        (the_scene, "the end"),
        (a_global, "the fourth sinking"),
        (the_choices, "a fleet ready"),
        (the_choices, "the seventieth shot"),
        (the_scores, "the fourth sinking"),
        (the_scores, "the end"),
        (an_error, "the fourth sinking"),
    ]
} | {
    "melee tells a fleet at each sinking": partial(
        edited, "melee", SHOT, SHOT + "    if result == 'sunk': step.say(str(layout))\n"
    ),
    "patrol tells the rank with the cell": partial(
        edited, "patrol", "posts a piece on", "posts a {action.rank} on"
    ),
}
