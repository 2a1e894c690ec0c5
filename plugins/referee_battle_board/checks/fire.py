"""Who may fire on whom: steps 3 to 5 and 9, and the submarines."""

from referee.rules import Rules
from referee.text import listing
from referee_battle_board.actions import Fire, Hold
from referee_battle_board.openings import aim, must_fire, volleys_open
from referee_battle_board.questions import targets
from referee_battle_board.state import CALLED, View, enemy_of

rules = Rules()

AIMED = ("guns-due", "something-to-hit", "scouts-out-of-reach")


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
        return f"the enemy has no {CALLED[fire.zone]}; {_instead(view, fire)}"
    if volley.factors < 1 and fire.zone in targets(view, view.seat, fire.guns):
        return f"you have no factors to fire at the enemy {CALLED[fire.zone]}"
    return None


def _instead(view: View, fire: Fire) -> str:
    zones = listing([CALLED[zone] for zone in targets(view, view.seat, fire.guns)], "or")
    return f"your {CALLED[fire.guns]} can fire only at the enemy {zones}"


def _is_barred(view: View, fire: Fire, *zones: str) -> bool:
    return fire.zone in zones and fire.zone not in targets(view, view.seat, fire.guns)


def _wrong_zone(view: View, fire: Fire, guns: str) -> str | None:
    if fire.guns != guns or not _is_barred(view, fire, "screen", "line"):
        return None
    return f"{_instead(view, fire)}, not its {fire.zone}"


@rules.check(
    "line-fire",
    "Step 3: a line fires on the enemy line, and on the screen only if there is no line.",
    on=Fire,
    after=AIMED,
)
def line_fire(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "line")


@rules.check(
    "screen-fire",
    "Step 4: a screen fires on the enemy screen, and on the line only if there is no screen.",
    on=Fire,
    after=AIMED,
)
def screen_fire(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "screen")


@rules.check("night-torpedoes", "Step 5: torpedoes go at the enemy line.", on=Fire, after=AIMED)
def night_torpedoes(view: View, fire: Fire) -> str | None:
    return _wrong_zone(view, fire, "torpedoes")


@rules.check(
    "submarines",
    "Submarines fire on the screen or the line. Only DD and PC fire on them, on the ASW line.",
    on=Fire,
    after=AIMED,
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
    after=AIMED,
)
def screened_ships(view: View, fire: Fire) -> str | None:
    if not _is_barred(view, fire, "screened"):
        return None
    guards = [ship.name for ship in enemy_of(view).at("screen", "line")]
    if guards and fire.guns != "ASW":
        return f"the screened ships are still covered by {listing(guards)}"
    return f"{_instead(view, fire)}, not its screened ships"


@rules.check(
    "exchange-fire",
    "Lines and screens that face each other must fire, as must free torpedoes, submarines and ASW.",
    on=Hold,
)
def exchange_fire(view: View, hold: Hold) -> str | None:
    volleys = volleys_open(view, *view.public.due[0])
    zones = [CALLED[volley.zone] for volley in volleys if must_fire(view, volley)]
    return f"you must fire at the enemy {listing(zones, 'or')}" if zones else None
