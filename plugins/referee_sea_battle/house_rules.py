"""The house rules of Sea Battle and its relatives. Each stands alone, and serves as an example."""

from referee import HouseRule, Outcome
from referee.fleet import Layout
from referee.grid import Heading
from referee.rules import Ended, Option, Place, Placing, World
from referee_sea_battle.declarations import Declaration
from referee_sea_battle.events import FiresAgain, Salvo
from referee_sea_battle.free_for_all import free_for_all
from referee_sea_battle.questions import is_sunk, ships_lost, shots_due
from referee_sea_battle.state import FAMILY, Public, Settings, Step, View, fleet_of, side_of

no_touching = HouseRule(
    "no-touching",
    "Ships may not touch, even at a corner.",
    games=FAMILY,
    adds=[Declaration("no-touching", apart="keep-apart")],
)


no_touching.check("keep-apart", "No ship touches another, even at a corner.", on=Place)(
    Placing.keep_apart
)

no_diagonals = HouseRule(
    "no-diagonals",
    "Ships lie across or down only.",
    games=FAMILY,
    adds=[Declaration("no-diagonals")],
)


@no_diagonals.adjusts("directions")
def across_and_down(answer: tuple[Heading, ...], view: View) -> tuple[Heading, ...]:
    return tuple(heading for heading in answer if not heading.diagonal)


extra_shot = HouseRule(
    "extra-shot",
    "A turn that does damage is followed by another.",
    games=FAMILY,
    adds=[Declaration("extra-shot", again=True)],
)


@extra_shot.adjusts("next-to-fire")
def again_after_damage(answer: str, view: View, seat: str, damage: bool) -> str:
    return seat if damage else answer


repeat_shots = HouseRule(
    "repeat-shots",
    "A cell may be fired at again. That does no damage, and is answered as the cell now stands.",
    games=FAMILY,
    waives="fresh-target",
    adds=[Declaration("repeat-shots")],
)

salvo = HouseRule(
    "salvo",
    "One shot for each own ship afloat, answered shot by shot.",
    games=("battleship", "morskoi-boi"),
    conflicts="announce = hits",
    adds=[Declaration("salvo")],
)


@salvo.adjusts("firepower", order=10)
def a_shot_a_ship(answer: int, view: View, seat: str) -> int:
    return len(fleet_of(view, seat)) - len(ships_lost(view, seat))


last_reply = HouseRule(
    "last-reply",
    "The seat that fires second finishes the round, with the shots it had when the round began.",
    games=FAMILY,
    adds=[Declaration("last-reply")],
)
lost_before_round = last_reply.note("lost-before-round", tuple[str | None, ...]())


@last_reply.adjusts("ships-lost")
def as_the_round_began(
    answer: tuple[str | None, ...], view: View, seat: str
) -> tuple[str | None, ...]:
    return answer if side_of(view, seat) == view.settings.first else lost_before_round.get(view)


@last_reply.reacts(Salvo)
def close_the_round(step: Step, fired: Salvo) -> None:
    if side_of(step, fired.seat) == step.settings.first:
        return
    lost = step.public[fired.seat].sunk
    if lost != lost_before_round.get(step) and FiresAgain(fired.seat) not in step.events:
        lost_before_round.set(step, lost)


@last_reply.replaces("fleet-sunk", "A sunk fleet loses when the round ends. Both sunk is a draw.")
def after_the_reply(view: View) -> Outcome | None:
    first, second = view.settings.first, view.settings.enemy[view.settings.first]
    if view.public[first].afloat and view.public[second].afloat:
        return None
    if is_sunk(view, first) and is_sunk(view, second):
        return Outcome.draw("both fleets are sunk")
    if is_sunk(view, first):
        return Outcome.win(second, f"{first}'s whole fleet is sunk")
    replied = len(ships_lost(view, second)) == len(fleet_of(view, second))
    if is_sunk(view, second) and (replied or not shots_due(view, second)):
        return Outcome.win(first, f"{second}'s whole fleet is sunk")
    return None


shot_limit = HouseRule(
    "shot-limit",
    "The game ends when each side has fired so many shots. More ships sunk wins.",
    games=FAMILY,
    options=[Option.number("shots", "How many shots each side has.", 50, 1, 1_000_000_000)],
    adds=[Declaration("shot-limit", limit="shots")],
)


@shot_limit.adjusts("shots-due", order=90)
def cut_to_the_limit(answer: int, view: View, seat: str) -> int:
    left: int = view.setup.options["shots"] - view.public[view.settings.enemy[seat]].shots
    return answer if answer < left else left


@shot_limit.ending("out-of-shots", "With all shots fired, more ships sunk wins, and equal draws.")
def out_of_shots(view: View) -> Outcome | None:
    if view.turn.waiting:
        return None
    # Counted from the fleets themselves, since sinkings are not always announced.
    sunk = {}
    for seat in view.setup.sides:
        enemy = view.settings.enemy[seat]
        layout, fresh = view.private_of(enemy), view.public[enemy].fresh
        sunk[seat] = sum(b.cells.isdisjoint(fresh) for b in layout.berths.values()) if layout else 0
    return Outcome.highest(sunk, "all shots are fired, and the ships sunk decide")


@shot_limit.samples()
def ends_as_it_did(world: World[Settings, Public, Layout]) -> bool:
    """The result tells of sinkings that were never announced."""
    last = world.events[-1] if world.events else None
    if isinstance(last, Ended) and last.outcome.rule == "shot-limit/out-of-shots":
        return bool(out_of_shots(world) == last.outcome)
    return True


solitaire = HouseRule(
    "solitaire",
    "Only the second seat has a fleet, and only the first fires, as if with a whole fleet.",
    games=FAMILY,
    conflicts="last-reply",
    adds=[Declaration("solitaire")],
)


@solitaire.adjusts("has-fleet")
def second_seat_only(answer: bool, view: View, seat: str) -> bool:
    return answer and side_of(view, seat) != view.seats[0]


HOUSE_RULES = (
    no_touching,
    no_diagonals,
    extra_shot,
    repeat_shots,
    salvo,
    last_reply,
    shot_limit,
    solitaire,
    free_for_all,
)
RUSSIAN = no_touching.name, extra_shot.name
