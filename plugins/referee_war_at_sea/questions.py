"""The questions whose answers house rules may adjust."""

from collections.abc import Iterable

from referee.rules import question
from referee_war_at_sea.cards import Card
from referee_war_at_sea.nations import Side
from referee_war_at_sea.quotas import TABLE, Quota
from referee_war_at_sea.state import Unit, View

_CATEGORIES = {"torpedo-boat": "destroyer", "aircraft": "aviation", "carrier": "aviation"}
_NEEDED_TO_EMBARK = (4, 5, 6)


@question("points-allowed")
def points_allowed(view: View, seat: str) -> int:
    """The most points that the seat's fleet may have."""
    return view.settings.points


@question("quota")
def quota(view: View, seat: str) -> Quota | None:
    """The seat's quota, or None before its roll and after a free one."""
    dice = view.public.forces[seat].dice
    return TABLE[dice] if dice else None


@question("quota-points")
def quota_points(view: View, seat: str) -> int:
    """The points that the seat must spend on its quota."""
    share = quota(view, seat)
    return share.of(points_allowed(view, seat)) if share else 0


@question("counts-toward")
def counts_toward(view: View, card: Card, category: str) -> bool:
    """Whether a card counts toward a category of the table, such as aviation."""
    if category == "torpedo":
        return card.torpedo
    kind = view.settings.plays_as(card)
    return _CATEGORIES.get(kind, kind) == category


@question("may-roll-again")
def may_roll_again(view: View, seat: str) -> bool:
    """Whether the seat may set its roll aside, before it takes a card."""
    return quota(view, seat) is None


@question("embark-rolls")
def embark_rolls(view: View, carrier: Card) -> tuple[int, ...]:
    """The roll needed by each try that a carrier has, in order."""
    return _NEEDED_TO_EMBARK[: 1 if carrier.squadrons is None else carrier.squadrons]


@question("arrival-turn")
def arrival_turn(view: View, card: Card, rolled: int) -> int:
    """The turn, from 1 to 6, in which a card is deployed, given its roll."""
    return 1 if view.settings.plays_as(card) == "shore-battery" else rolled


@question("entry-rows")
def entry_rows(view: View, card: Card, turn: int) -> int | None:
    """The furthest row on which a card may enter in a turn, or None if it takes no row."""
    if view.settings.plays_as(card) in ("aircraft", "shore-battery"):
        return None
    normal = (
        (card.rows or view.settings.submarine_rows)
        if view.settings.plays_as(card) == "submarine"
        else 1
    )
    return normal + (turn - 1) // 2


def points_toward_quota(view: View, seat: str, cards: Iterable[Card]) -> int:
    share = quota(view, seat)
    return sum(c.points for c in cards if counts_toward(view, c, share.category)) if share else 0


def must_roll(view: View, seat: str) -> bool:
    return seat in view.settings.rollers and view.public.forces[seat].dice is None


def tries_left(view: View, carrier: Unit) -> tuple[int, ...]:
    return () if has_given_up(view, carrier) else embark_rolls(view, carrier.card)[carrier.tries :]


def has_given_up(view: View, carrier: Unit) -> bool:
    """Whether a failed try has ended the carrier's tries."""
    if not view.options["failure ends tries"]:
        return False
    units = view.public.forces[view.seat].units
    return carrier.tries > sum(unit.carrier == carrier.label for unit in units)


def side_due(view: View) -> Side | None:
    """The side whose cards the seat must take. The option names the first seat's."""
    first: Side | None = view.options["side"]
    if first is None or view.seat == view.seats[0]:
        return first
    return "allies" if first == "axis" else "axis"
