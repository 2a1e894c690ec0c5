"""What is legal in the draft."""

from collections import Counter

from referee.rules import Rules
from referee.text import count, listing, unknown
from referee.turns import clockwise_from
from referee_naval_panic.actions import ContestedPanic, Draw, Panic, Pass
from referee_naval_panic.ships import in_words
from referee_naval_panic.state import HAND, View, draft_of, four_of_a_kind

rules = Rules()


@rules.check("pass-first", "A seat that holds five cards passes one before it draws.", on=Draw)
def pass_first(view: View, draw: Draw) -> str | None:
    return "you hold five cards; pass one first" if len(view.private) > HAND else None


@rules.check("card-to-draw", "There must be a card for the seat to draw.", on=Draw, basic=True)
def card_to_draw(view: View, draw: Draw) -> str | None:
    draft = draft_of(view)
    if view.seat != draft.dealer:
        giver = clockwise_from(view.seats, view.seat)[-1]
        return None if draft.passed[view.seat] else f"no card is waiting; {giver} must pass you one"
    if draft.stock or draft.discards:
        return None
    last = clockwise_from(view.seats, view.seat)[-1]
    return f"the stock and the discard pile are both empty; {last} must pass a card"


@rules.check("draw-first", "Only a seat that holds five cards passes one.", on=Pass)
def draw_first(view: View, action: Pass) -> str | None:
    held = count(len(view.private), "card")
    return None if len(view.private) > HAND else f"you hold {held}; draw a fifth first"


@rules.check("card-in-hand", "A seat passes a card that it holds.", on=Pass, basic=True)
def card_in_hand(view: View, action: Pass) -> str | None:
    if action.ship in view.private:
        return None
    return f"you hold no {action.ship}, only {in_words(Counter(view.private))}"


@rules.check(
    "hands-on-button",
    "A contested press names two or more seats, each once.",
    on=ContestedPanic,
    basic=True,
)
def hands_on_button(view: View, press: ContestedPanic) -> str | None:
    for seat, times in Counter(seat for seat, _ in press.shares).items():
        if seat not in view.seats:
            return unknown("seat", seat, view.seats)
        if times > 1:
            return f"{seat} is named {times} times"
    if len(press.shares) < 2:
        return "a contest takes two hands or more; a seat alone plays its own 'panic'"
    return None


@rules.check(
    "four-of-a-kind",
    "Whoever hits the button holds four cards of one ship.",
    on=(Panic, ContestedPanic),
    after="hands-on-button",
    basic=True,
)
def holds_four_of_a_kind(view: View, press: Panic | ContestedPanic) -> str | None:
    if isinstance(press, Panic):
        held = in_words(Counter(view.private))
        return None if four_of_a_kind(view.private) else f"you hold {held}, not four of a kind"
    early = [seat for seat, _ in press.shares if not four_of_a_kind(view.private_of(seat))]
    verb = "does" if len(early) == 1 else "do"
    return f"{listing(early)} {verb} not hold four of a kind" if early else None
