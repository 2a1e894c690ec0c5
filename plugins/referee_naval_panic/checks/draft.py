"""What is legal in the draft."""

from collections import Counter

from referee.rules import Fault, Rules, says
from referee.turns import clockwise_from
from referee_naval_panic.actions import ContestedPanic, Draw, Panic, Pass
from referee_naval_panic.state import HAND, View, draft_of, four_of_a_kind

rules = Rules()


@rules.check("pass-first", "A seat that holds five cards passes one before it draws.", on=Draw)
@says("hand-full", "you hold five cards; pass one first", "held")
def pass_first(view: View, draw: Draw) -> Fault | None:
    return Fault("hand-full", held=len(view.private)) if len(view.private) > HAND else None


@rules.check("card-to-draw", "There must be a card for the seat to draw.", on=Draw, basic=True)
@says("no-card-waiting", "no card is waiting; {giver} must pass you one")
@says("no-stock", "the stock and the discard pile are both empty; {giver} must pass a card")
def card_to_draw(view: View, draw: Draw) -> Fault | None:
    draft = draft_of(view)
    deals = view.seat == draft.dealer
    if draft.stock + draft.discards if deals else draft.passed[view.seat]:
        return None
    giver = clockwise_from(view.seats, view.seat)[-1]
    return Fault("no-stock" if deals else "no-card-waiting", giver=giver)


@rules.check("draw-first", "Only a seat that holds five cards passes one.", on=Pass)
@says("hand-short", "you hold {held:count card}; draw a fifth first")
def draw_first(view: View, action: Pass) -> Fault | None:
    return None if len(view.private) > HAND else Fault("hand-short", held=len(view.private))


@rules.check("card-in-hand", "A seat passes a card that it holds.", on=Pass, basic=True)
@says("card-not-held", "you hold no {ship}, only {hand:counts}")
def card_in_hand(view: View, action: Pass) -> Fault | None:
    if action.ship in view.private:
        return None
    return Fault("card-not-held", ship=action.ship, hand=Counter(view.private))


@rules.check(
    "hands-on-button",
    "A contested press names two or more seats, each once.",
    on=ContestedPanic,
    basic=True,
)
@says("unknown-seat")
@says("seat-repeated", "{seat} is named {times} times")
@says("no-contest", "a contest takes two hands or more; a seat alone plays its own 'panic'")
def hands_on_button(view: View, press: ContestedPanic) -> Fault | None:
    for seat, times in Counter(seat for seat, _ in press.shares).items():
        if seat not in view.seats:
            return Fault.unknown("seat", seat, view.seats)
        if times > 1:
            return Fault("seat-repeated", seat=seat, times=times)
    return Fault("no-contest") if len(press.shares) < 2 else None


@rules.check(
    "four-of-a-kind",
    "Whoever hits the button holds four cards of one ship.",
    on=(Panic, ContestedPanic),
    after="hands-on-button",
    basic=True,
)
@says("not-four-of-a-kind", "you hold {hand:counts}, not four of a kind")
@says("pressed-early", "{seats} {seats:does/do} not hold four of a kind")
def holds_four_of_a_kind(view: View, press: Panic | ContestedPanic) -> Fault | None:
    if isinstance(press, Panic):
        if four_of_a_kind(view.private):
            return None
        return Fault("not-four-of-a-kind", hand=Counter(view.private))
    early = [seat for seat, _ in press.shares if not four_of_a_kind(view.private_of(seat))]
    return Fault("pressed-early", seats=early) if early else None
