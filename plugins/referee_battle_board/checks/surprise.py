"""What surprise points can buy."""

from referee.rules import Fault, Rules, says
from referee_battle_board.actions import Avoid, Fire, Rejoin, ShiftDown, Target
from referee_battle_board.checks.fire import AIMED
from referee_battle_board.openings import aim, fee, room_to_shift
from referee_battle_board.questions import surprise_cost
from referee_battle_board.state import View, own

rules = Rules()


@rules.check(
    "surprise-points",
    "Surprise is paid for from this round's points: 4 to rejoin or for torpedoes, 3 for a target, "
    "and, at this project's own prices, 2 a column and 4 to avoid.",
    on=(Rejoin, Avoid, Fire, ShiftDown, Target),
    after=AIMED,
)
@says("too-dear", "that costs {cost:count surprise point}, and you have {points}")
def surprise_points(view: View, action: Rejoin | Avoid | Fire | ShiftDown | Target) -> Fault | None:
    if isinstance(action, Fire):
        volley = aim(view, view.seat, action.guns, action.zone)
        cost = fee(view, volley) + action.shift * surprise_cost(view, "shift")
    elif isinstance(action, ShiftDown):
        cost = action.columns * surprise_cost(view, "shift")
    elif isinstance(action, Target):
        cost = surprise_cost(view, "target")
    else:
        cost = surprise_cost(view, "rejoin" if isinstance(action, Rejoin) else "avoid")
    points = own(view).surprise
    if cost <= points:
        return None
    return Fault("too-dear", cost=cost, points=points)


@rules.check(
    "shift-on-the-chart",
    "A shift is of at least one column, and stays on the chart.",
    on=(Fire, ShiftDown),
    after=AIMED,
)
@says("no-shift", "a shift is of at least 1 column; 'pass' for none")
@says("above-the-chart", "the chart has {room:count column} above this fire's, not {columns}")
@says("below-the-chart", "the chart has {room:count column} below this fire's, not {columns}")
def shift_on_the_chart(view: View, action: Fire | ShiftDown) -> Fault | None:
    if isinstance(action, Fire):
        columns, up = action.shift, True
        volley = aim(view, view.seat, action.guns, action.zone)
    elif not action.columns:
        return Fault("no-shift")
    else:
        columns, up, volley = action.columns, False, view.public.volleys[-1]
    room = room_to_shift(view, volley, up) if columns else None
    if room is None or columns <= room:
        return None
    return Fault("above-the-chart" if up else "below-the-chart", room=room, columns=columns)
