"""What a legal action does in a sea combat."""

from attrs import evolve

from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Setup
from referee.text import count, fold, listing
from referee.turns import Turn
from referee_battle_board import gunnery, prompts, rounds
from referee_battle_board.actions import (
    Advance,
    Assign,
    Avoid,
    Dismiss,
    Done,
    Fire,
    Hold,
    Initiate,
    Muster,
    Pass,
    PassAll,
    Place,
    ReadChart,
    Ready,
    Refit,
    Rejoin,
    Scout,
    Search,
    ShiftDown,
    Stay,
    Target,
    Withdraw,
    counter_of,
    results_of,
)
from referee_battle_board.events import Initiated, Mustered, Placed
from referee_battle_board.moves import halts, move, spend
from referee_battle_board.naming import meant, ships_named
from referee_battle_board.openings import aim
from referee_battle_board.operations import add_ship
from referee_battle_board.ships import AT_SEA
from referee_battle_board.state import (
    ADVANCE,
    INITIATIVE,
    MUSTER,
    SHIFTING,
    SURPRISE,
    TARGETING,
    Combat,
    Force,
    Settings,
    Step,
    in_order,
    note,
    note_force,
    own,
    put_ships,
)

_DECLINED = {
    INITIATIVE: "does not initiate",
    SURPRISE: "keeps its surprise points for the battle",
    ADVANCE: "keeps its screen where it is",
    SHIFTING: "does not shift the enemy's fire",
    TARGETING: "leaves this target to its owner",
}


def start(setup: Setup[Settings]) -> State:
    forces = FrozenMap({seat: Force(setup.settings.ships_of(seat)) for seat in setup.seats})
    turn = Turn(MUSTER, setup.seats, f"muster: {prompts.MUSTER}")
    return State(turn, Combat(forces), dict.fromkeys(setup.seats, FrozenMap()))


def muster(step: Step, action: Muster) -> None:
    add_ship(step, step.seat, counter_of(action), action.copies)


def dismiss(step: Step, action: Dismiss) -> None:
    force, gone = own(step), {fold(ship.name): ship.name for ship in ships_named(step, action)}
    kept = FrozenMap({key: ship for key, ship in force.ships.items() if key not in gone})
    note_force(step, step.seat, ships=kept)
    step.say(f"{step.seat} dismisses {listing(gone.values())}")


def refit(step: Step, action: Refit) -> None:
    ships = ships_named(step, action)
    put_ships(step, step.seat, ships, place="unplaced", damaged=False, face_down=False)
    step.emit(Mustered(step.seat, tuple(ship.name for ship in ships), "refitted"))


def ready(step: Step, action: Ready) -> None:
    note_force(step, step.seat, search=action.search)
    ships = count(len(own(step).at(*AT_SEA)), "ship")
    step.say(f"{step.seat} is ready, with {ships} and search number {action.search}")
    step.finish(step.seat)


def initiate(step: Step, action: Initiate) -> None:
    ship = meant(step, action)[0]
    put_ships(step, step.seat, [ship], face_down=True)
    note(step, initiator=step.seat)
    step.emit(Initiated(step.seat, ship.name))
    rounds.offer_scouts(step)


def scout(step: Step, action: Scout) -> None:
    note_force(step, step.seat, squadrons=own(step).squadrons + 1)
    ships = ships_named(step, action)
    if step.public.round > 1:
        squadron = step.seat, tuple(ship.name for ship in ships)
        note(step, detached=(*step.public.detached, squadron))
    move(step, step.seat, ships, "scouts")
    rounds.offer_scouts(step, in_order(step).index(step.seat))


def search(step: Step, action: Search) -> None:
    rounds.offer_scouts(step, rounds.after(step))


def rejoin(step: Step, action: Rejoin) -> None:
    spend(step, step.seat, "rejoin")
    rounds.bring_in_scouts(step, step.seat)
    rounds.offer_surprise(step, rounds.after(step))


def avoid(step: Step, action: Avoid) -> None:
    spend(step, step.seat, "avoid")
    if not halts(step, "avoided", step.seat):
        rounds.offer_surprise(step, rounds.after(step))


def place(step: Step, action: Place) -> None:
    names = tuple(ship.name for ship in ships_named(step, action))
    step.private = FrozenMap(step.private | dict.fromkeys(names, action.zone))
    step.emit(Placed(step.seat, names, action.zone), to=step.seat)


def done(step: Step, action: Done) -> None:
    note(step, sealed=(*step.public.sealed, step.seat))
    step.say(f"{step.seat} seals its placement")
    step.finish(step.seat)


def advance(step: Step, action: Advance) -> None:
    move(step, step.seat, ships_named(step, action), "line")
    gunnery.open_fire(step)


def fire(step: Step, action: Fire) -> None:
    gunnery.fire(step, aim(step, step.seat, action.guns, action.zone, action.shift))


def hold(step: Step, action: Hold) -> None:
    step.say(f"{step.seat} holds its fire")
    gunnery.hold(step)


def shift_down(step: Step, action: ShiftDown) -> None:
    spend(step, step.seat, "shift", action.columns)
    step.say(f"the enemy's fire is read {count(action.columns, 'column')} lower")
    gunnery.look_up(step, action.columns)


def read_chart(step: Step, action: ReadChart) -> None:
    gunnery.take_results(step, results_of(action))


def assign(step: Step, action: Assign | Target) -> None:
    if isinstance(action, Target):
        spend(step, step.seat, "target")
    gunnery.strike(step, meant(step, action)[0], action.result)
    gunnery.next_result(step)


def decline(step: Step, action: Pass) -> None:
    phase = step.turn.phase
    step.say(f"{step.seat} {_DECLINED[phase]}")
    if phase == INITIATIVE:
        step.finish(step.seat)
    elif phase == SURPRISE:
        rounds.offer_surprise(step, rounds.after(step))
    elif phase == ADVANCE:
        gunnery.open_fire(step)
    elif phase == SHIFTING:
        gunnery.look_up(step)
    else:
        gunnery.next_result(step, firer_passed=True)


def decline_all(step: Step, action: PassAll) -> None:
    volley, *later = step.public.volleys
    note(step, volleys=(evolve(volley, waived=True), *later))
    step.say(f"{step.seat} leaves the remaining targets to their owner")
    gunnery.next_result(step)


def withdraw(step: Step, action: Withdraw) -> None:
    step.say(f"{step.seat} withdraws")
    if not halts(step, "withdrawal", step.seat):
        _go_on(step)


def stay(step: Step, action: Stay) -> None:
    step.say(f"{step.seat} stays")
    _go_on(step)


def _go_on(step: Step) -> None:
    first, second = in_order(step)
    if step.seat == first:
        gunnery.offer_abort(step, second)
    else:
        rounds.next_round(step)
