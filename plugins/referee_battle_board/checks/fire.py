"""Who may fire on whom: steps 3 to 5 and 9, and the submarines."""

from referee.rules import Fault, Rules, says
from referee.text import listing
from referee_battle_board.actions import Fire, Hold
from referee_battle_board.openings import aim, must_fire, volleys_open
from referee_battle_board.questions import targets
from referee_battle_board.ships import Zone
from referee_battle_board.state import CALLED, TITLES, Guns, Stage, View, enemy_of

rules = Rules()

AIMED = ("guns-due", "something-to-hit", "scouts-out-of-reach")


def _not_due(round: int, stage: Stage, due: Guns, guns: Guns) -> str:
    return f"this is round {round}, {TITLES[stage]}: 'fire {due}' comes now, not 'fire {guns}'"


def _any_of(zones: list[Zone]) -> str:
    return listing([CALLED[zone] for zone in zones], "or")


def _instead(guns: Guns, zones: list[Zone]) -> str:
    return f"your {CALLED[guns]} can fire only at the enemy {_any_of(zones)}"


def _empty(guns: Guns, zone: Zone, zones: list[Zone]) -> str:
    return f"the enemy has no {CALLED[zone]}; {_instead(guns, zones)}"


def _elsewhere(guns: Guns, zone: Zone, zones: list[Zone]) -> str:
    return f"{_instead(guns, zones)}, not its {CALLED[zone]}"


def _misaimed(code: str, view: View, fire: Fire) -> Fault:
    return Fault(code, guns=fire.guns, zone=fire.zone, zones=targets(view, view.seat, fire.guns))


@rules.check("guns-due", "Only the guns whose step it is may fire.", on=Fire, basic=True)
@says("not-due", _not_due)
def guns_due(view: View, fire: Fire) -> Fault | None:
    _, guns = view.public.due[0]
    if fire.guns == guns:
        return None
    return Fault(
        "not-due", round=view.public.round, stage=view.public.stage, due=guns, guns=fire.guns
    )


@rules.check(
    "scouts-out-of-reach", "Scouts cannot be fired on.", on=Fire, after="guns-due", basic=True
)
@says("at-scouts", "scouts cannot be fired on until they join")
def scouts_out_of_reach(view: View, fire: Fire) -> Fault | None:
    return Fault("at-scouts") if _is_barred(view, fire, "scouts") else None


@rules.check(
    "something-to-hit",
    "Fire needs at least one factor, and a ship in the zone.",
    on=Fire,
    after="scouts-out-of-reach",
    basic=True,
)
@says("empty-zone", _empty)
@says("no-factors", lambda zone: f"you have no factors to fire at the enemy {CALLED[zone]}")
def something_to_hit(view: View, fire: Fire) -> Fault | None:
    volley = aim(view, view.seat, fire.guns, fire.zone)
    if not volley.ships:
        return _misaimed("empty-zone", view, fire)
    if volley.factors < 1 and fire.zone in targets(view, view.seat, fire.guns):
        return Fault("no-factors", zone=fire.zone)
    return None


def _is_barred(view: View, fire: Fire, *zones: str) -> bool:
    return fire.zone in zones and fire.zone not in targets(view, view.seat, fire.guns)


def _wrong_zone(view: View, fire: Fire, guns: str) -> Fault | None:
    if fire.guns != guns or not _is_barred(view, fire, "screen", "line"):
        return None
    return _misaimed("wrong-zone", view, fire)


@rules.check(
    "line-fire",
    "Step 3: a line fires on the enemy line, and on the screen only if there is no line.",
    on=Fire,
    after=AIMED,
)
@says("wrong-zone", _elsewhere)
def line_fire(view: View, fire: Fire) -> Fault | None:
    return _wrong_zone(view, fire, "line")


@rules.check(
    "screen-fire",
    "Step 4: a screen fires on the enemy screen, and on the line only if there is no screen.",
    on=Fire,
    after=AIMED,
)
@says("wrong-zone", _elsewhere)
def screen_fire(view: View, fire: Fire) -> Fault | None:
    return _wrong_zone(view, fire, "screen")


@rules.check("night-torpedoes", "Step 5: torpedoes go at the enemy line.", on=Fire, after=AIMED)
@says("wrong-zone", _elsewhere)
def night_torpedoes(view: View, fire: Fire) -> Fault | None:
    return _wrong_zone(view, fire, "torpedoes")


@rules.check(
    "submarines",
    "Submarines fire on the screen or the line. Only DD and PC fire on them, on the ASW line.",
    on=Fire,
    after=AIMED,
)
@says("at-submarines", "only DD and PC fire on submarines, with 'fire ASW' after step 5")
@says("wrong-zone", _elsewhere)
def submarines(view: View, fire: Fire) -> Fault | None:
    if _is_barred(view, fire, "submarines"):
        return Fault("at-submarines")
    return _wrong_zone(view, fire, "submarines") or _wrong_zone(view, fire, "ASW")


@rules.check(
    "screened-ships",
    "Step 9: screened ships are fired on only if their screen and line were both empty when the "
    "step began.",
    on=Fire,
    after=AIMED,
)
@says("still-covered", "the screened ships are still covered by {ships}")
@says("wrong-zone", _elsewhere)
def screened_ships(view: View, fire: Fire) -> Fault | None:
    if not _is_barred(view, fire, "screened"):
        return None
    guards = [ship.name for ship in enemy_of(view).at("screen", "line")]
    if guards and fire.guns != "ASW":
        return Fault("still-covered", ships=guards)
    return _misaimed("wrong-zone", view, fire)


@rules.check(
    "exchange-fire",
    "Lines and screens that face each other must fire, as must free torpedoes, submarines and ASW.",
    on=Hold,
)
@says("must-fire", lambda zones: f"you must fire at the enemy {_any_of(zones)}")
def exchange_fire(view: View, hold: Hold) -> Fault | None:
    volleys = volleys_open(view, *view.public.due[0])
    zones = [volley.zone for volley in volleys if must_fire(view, volley)]
    return Fault("must-fire", zones=zones) if zones else None
