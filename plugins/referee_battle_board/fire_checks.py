"""What is legal in steps 3 to 5 and 9, for submarines, for results, and with surprise."""

from referee.rules import Rules
from referee.text import count, listing
from referee_battle_board.actions import Assign, Fire, ReadChart, ShiftDown, Target, results_of
from referee_battle_board.chart import Results, too_many
from referee_battle_board.checks import whereabouts
from referee_battle_board.naming import meant
from referee_battle_board.openings import aim, fee, must_fire, room_to_shift, volleys_open
from referee_battle_board.questions import surprise_cost, targets
from referee_battle_board.signals import Avoid, Hold, Rejoin
from referee_battle_board.state import CALLED, View, enemy_of, own

rules = Rules()

_AIMED = ("guns-due", "something-to-hit", "scouts-out-of-reach")


@rules.check("guns-due", "Only the guns whose step it is may fire.", on=Fire, basic=True)
def guns_due(view: View, fire: Fire) -> str | None:
    _, guns = view.public.due[0]
    if fire.guns == guns:
        return None
    return f"this is {view.public.title}: 'fire {guns}' comes now, not 'fire {fire.guns}'"


@rules.check(
    "scouts-out-of-reach", "Scouts cannot be fired on.", on=Fire, after="guns-due", basic=True
)
def scouts_out_of_reach(view: View, fire: Fire) -> str | None:
    return "scouts cannot be fired on until they join" if _is_barred(view, fire, "scouts") else None


@rules.check(
    "something-to-hit",
    "Fire needs at least one factor, and a ship in the zone.",
    on=Fire,
    after="scouts-out-of-reach",
    basic=True,
)
def something_to_hit(view: View, fire: Fire) -> str | None:
    volley = aim(view, view.seat, fire.guns, fire.zone)
    if not volley.ships:
        return f"the enemy has no {CALLED[fire.zone]}"
    if volley.factors < 1 and fire.zone in targets(view, view.seat, fire.guns):
        return f"you have no factors to fire at the enemy {CALLED[fire.zone]}"
    return None


def _is_barred(view: View, fire: Fire, *zones: str) -> bool:
    return fire.zone in zones and fire.zone not in targets(view, view.seat, fire.guns)


def _wrong_zone(view: View, fire: Fire, guns: str) -> str | None:
    if fire.guns != guns or not _is_barred(view, fire, "screen", "line"):
        return None
    zones = listing([CALLED[zone] for zone in targets(view, view.seat, fire.guns)], "or")
    return f"your {CALLED[fire.guns]} can fire only at the enemy {zones}, not its {fire.zone}"


@rules.check(
    "line-fire",
    "Step 3: a line fires on the enemy line, and on the screen only if there is no line.",
    on=Fire,
    after=_AIMED,
)
def line_fire(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "line")


@rules.check(
    "screen-fire",
    "Step 4: a screen fires on the enemy screen, and on the line only if there is no screen.",
    on=Fire,
    after=_AIMED,
)
def screen_fire(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "screen")


@rules.check("night-torpedoes", "Step 5: torpedoes go at the enemy line.", on=Fire, after=_AIMED)
def night_torpedoes(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "torpedoes")


@rules.check(
    "submarines",
    "Submarines fire on the screen or the line. Only DD and PC fire on them, on the ASW line.",
    on=Fire,
    after=_AIMED,
)
def submarines(view: View, fire: Fire) -> str | None:
    if _is_barred(view, fire, "submarines"):
        return "only DD and PC fire on submarines, with 'fire ASW' after step 5"
    return _wrong_zone(view, fire, "submarines") or _wrong_zone(view, fire, "ASW")


@rules.check(
    "screened-ships",
    "Step 9: screened ships are fired on only if their screen and line were both empty when the "
    "step began.",
    on=Fire,
    after=_AIMED,
)
def screened_ships(view: View, fire: Fire) -> str | None:
    if not _is_barred(view, fire, "screened"):
        return None
    if guards := [ship.name for ship in enemy_of(view).at("screen", "line")]:
        return f"the screened ships are still covered by {listing(guards)}"
    return f"your {CALLED[fire.guns]} cannot fire at the screened ships"


@rules.check(
    "exchange-fire",
    "Lines and screens that face each other must fire, as must free torpedoes, submarines and ASW.",
    on=Hold,
)
def exchange_fire(view: View, hold: Hold) -> str | None:
    volleys = volleys_open(view, *view.public.due[0])
    zones = [CALLED[volley.zone] for volley in volleys if must_fire(view, volley)]
    return f"you must fire at the enemy {listing(zones, 'or')}" if zones else None


@rules.check(
    "surprise-points",
    "Surprise is paid for from this round's points: 4 to rejoin or for torpedoes, 3 for a target, "
    "and, at this project's own prices, 2 a column and 4 to avoid.",
    on=(Rejoin, Avoid, Fire, ShiftDown, Target),
    after=_AIMED,
)
def surprise_points(view: View, action: Rejoin | Avoid | Fire | ShiftDown | Target) -> str | None:
    if isinstance(action, Fire):
        cost = fee(view, view.seat, action.guns) + action.shift * surprise_cost(view, "shift")
    elif isinstance(action, ShiftDown):
        cost = action.columns * surprise_cost(view, "shift")
    elif isinstance(action, Target):
        cost = surprise_cost(view, "target")
    else:
        cost = surprise_cost(view, "rejoin" if isinstance(action, Rejoin) else "avoid")
    points = own(view).surprise
    if cost <= points:
        return None
    return f"that costs {count(cost, 'surprise point')}, and you have {points}"


@rules.check(
    "shift-on-the-chart",
    "A shift is of at least one column, and stays on the chart.",
    on=(Fire, ShiftDown),
    after=_AIMED,
)
def shift_on_the_chart(view: View, action: Fire | ShiftDown) -> str | None:
    if isinstance(action, Fire):
        columns, way = action.shift, "above"
        volley = aim(view, view.seat, action.guns, action.zone)
    elif not action.columns:
        return "a shift is of at least 1 column; 'pass' for none"
    else:
        columns, way, volley = action.columns, "below", view.public.volleys[-1]
    room = room_to_shift(view, volley, way == "above") if columns else None
    if room is None or columns <= room:
        return None
    return f"the chart has {count(room, 'column')} {way} this fire's, not {columns}"


@rules.check("chart-limit", "A chart gives at most 99 results of a kind.", on=ReadChart, basic=True)
def chart_limit(view: View, action: ReadChart) -> str | None:
    return too_many(results_of(action))


@rules.check(
    "worst-first",
    "Results are assigned one at a time: sinkings first, then damage, then aborts.",
    on=(Assign, Target),
)
def worst_first(view: View, action: Assign | Target) -> str | None:
    results = view.public.volleys[0].results or Results()
    if action.result == results.worst:
        return None
    return f"the next result is {results.worst}, not {action.result} (left: {results})"


@rules.check(
    "zone-fired-on",
    "A result goes to a ship that is still in the zone that was fired on.",
    on=(Assign, Target),
    after="known-ships",
    basic=True,
)
def zone_fired_on(view: View, action: Assign | Target) -> str | None:
    ship, zone = meant(view, action)[0], view.public.volleys[0].zone
    if ship.place == zone:
        return None
    return f"the fire was at the {CALLED[zone]}, and {whereabouts([ship])}"
