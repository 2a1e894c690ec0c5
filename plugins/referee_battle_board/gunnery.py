"""Steps 3 to 5 and the submarines: fire, the chart, and the three boxes.

All of a step's fire is read on the chart before any ship is tested, which makes it simultaneous.
"""

from attrs import evolve

from referee.turns import TABLE
from referee_battle_board import prompts
from referee_battle_board.actions import Fire, Hold
from referee_battle_board.chart import Box, Results
from referee_battle_board.events import Fired, Lapsed
from referee_battle_board.moves import ask, begin, halts, spend
from referee_battle_board.naming import only_assignment
from referee_battle_board.openings import (
    affords,
    fee,
    most_shifts,
    must_fire,
    under_fire,
    volleys_open,
)
from referee_battle_board.operations import give_result, resolve_fire
from referee_battle_board.ships import AT_SEA, Ship
from referee_battle_board.state import (
    ABORT,
    ASSIGNING,
    FIRING,
    LOOK_UP,
    SHIFTING,
    TARGETING,
    Guns,
    Stage,
    Step,
    Volley,
    in_order,
    note,
    own,
)

_GUNS: dict[Stage, tuple[Guns, ...]] = {
    "lines": ("line",),
    "screens": ("screen",),
    "torpedoes": ("torpedoes",),
    "submarines": ("submarines", "ASW"),
}
_STAGES = tuple(_GUNS)


def open_fire(step: Step, first: int = 0) -> None:
    """Begin the first step, from this one on, in which anybody can fire; or else step 6."""
    for stage in _STAGES[first:]:
        batteries = [(seat, guns) for seat in in_order(step) for guns in _GUNS[stage]]
        if due := tuple(each for each in batteries if volleys_open(step, *each)):
            note(step, due=due)
            begin(step, stage)
            next_fire(step)
            return
        if stage != "submarines" or any(own(step, seat).at("submarines") for seat in step.seats):
            step.say(f"{evolve(step.public, stage=stage).title}: nobody can fire")
    begin(step, "abort")
    offer_abort(step, in_order(step)[0])


def offer_abort(step: Step, seat: str) -> None:
    ask(step, ABORT, [seat], prompts.ABORT)


def next_fire(step: Step) -> None:
    if not step.public.due:
        # The initiator assigns first, so the fire against it comes first.
        initiator = in_order(step)[0]
        note(step, volleys=tuple(sorted(step.public.volleys, key=lambda v: v.seat == initiator)))
        next_result(step)
        return
    seat, guns = step.public.due[0]
    volleys = volleys_open(step, seat, guns)
    if not volleys:
        step.forced(seat, Hold())
        hold(step)
    elif len(volleys) > 1 or not must_fire(step, volleys[0]) or most_shifts(step, seat, volleys[0]):
        ask(step, FIRING, [seat], prompts.firing(step, seat, volleys))
    else:
        step.forced(seat, Fire(guns, volleys[0].zone))
        fire(step, volleys[0])


def hold(step: Step) -> None:
    note(step, due=step.public.due[1:])
    next_fire(step)


def fire(step: Step, volley: Volley) -> None:
    seat, enemy = volley.seat, step.settings.enemy[volley.seat]
    if fee(step, volley):
        spend(step, seat, "torpedoes")
    spend(step, seat, "shift", volley.shift)
    note(step, due=step.public.due[1:], volleys=(*step.public.volleys, volley))
    if (volley.guns, volley.zone) == ("screen", "line"):
        note(step, closed=(*step.public.closed, seat))
    step.emit(Fired(volley))
    if most_shifts(step, enemy, volley := step.public.volleys[-1]):
        ask(step, SHIFTING, [enemy], prompts.shifting(step, enemy, volley))
    else:
        look_up(step)


def look_up(step: Step, down: int = 0) -> None:
    (*earlier, volley), chart = step.public.volleys, step.settings.chart
    if down:
        volley = evolve(volley, shift=volley.shift - down)
        note(step, volleys=(*earlier, volley))
    if chart.source == "ask":
        ask(step, LOOK_UP, [TABLE], prompts.look_up(volley))
    else:
        entry = chart.look_up(volley.line, volley.factors, volley.ships, volley.shift)
        take_results(step, entry.results, str(entry.factors))


def take_results(step: Step, results: Results, column: str | None = None) -> None:
    resolve_fire(step, results, column)
    next_fire(step)


def next_result(step: Step, firer_passed: bool = False) -> None:
    while step.public.volleys:
        volley, ships = step.public.volleys[0], under_fire(step)
        owner, results = step.settings.enemy[volley.seat], volley.results or Results()
        if results.worst is None or not ships:
            note(step, volleys=step.public.volleys[1:])
            if results.worst is not None:
                step.emit(Lapsed(owner, volley.zone, results))
        elif len(ships) == 1:
            step.forced(owner, only_assignment(own(step, owner), ships[0], results.worst))
            strike(step, ships[0], results.worst)
        elif not (firer_passed or volley.waived) and affords(step, volley.seat, "target"):
            ask(step, TARGETING, [volley.seat], prompts.targeting(step, volley, ships))
            return
        else:
            ask(step, ASSIGNING, [owner], prompts.assigning(volley, ships))
            return
    beaten = [seat for seat in in_order(step) if not own(step, seat).at(*AT_SEA)]
    if not (beaten and halts(step, "losses", beaten[0] if len(beaten) == 1 else "")):
        open_fire(step, _STAGES.index(step.public.stage) + 1)


def strike(step: Step, ship: Ship, result: Box) -> None:
    """Give the ship one result, and take it through the boxes."""
    volley, *later = step.public.volleys
    owner, left = step.settings.enemy[volley.seat], (volley.results or Results()).less(result)
    note(step, volleys=(evolve(volley, results=left), *later))
    give_result(step, owner, ship.name, result)
