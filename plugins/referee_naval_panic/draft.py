"""What a legal action does in the draft."""

from attrs import evolve

from referee.dice import D6
from referee.frozen import FrozenMap
from referee.text import possessive
from referee.turns import clockwise_from, next_seat
from referee_naval_panic.actions import ContestedPanic, Draw, Panic, Pass
from referee_naval_panic.events import (
    CardPassed,
    CardReceived,
    Contested,
    Deals,
    DraftOver,
    Draws,
    Passes,
    Restocked,
    ShipWon,
)
from referee_naval_panic.operations import go_on_lining_up
from referee_naval_panic.options import given_fleets
from referee_naval_panic.questions import draft_over
from referee_naval_panic.ships import Kind, in_order, plus
from referee_naval_panic.state import HAND, Draft, FaceDown, Hand, Step, draft_of, four_of_a_kind


def opening(step: Step) -> None:
    if given_fleets(step.options, step.settings):
        go_on_lining_up(step)
        return
    rivals = step.seats
    while len(rivals) > 1:
        rolls = {
            seat: step.chance.roll(D6, f"{possessive(seat)} roll for the deal") for seat in rivals
        }
        rivals = tuple(seat for seat in rivals if rolls[seat] == max(rolls.values()))
    _deal(step, rivals[0])


def _deal(step: Step, dealer: str) -> None:
    step.emit(Deals(dealer, 1 + sum(sum(fleet.values()) for fleet in step.public.fleets.values())))
    deck = step.settings.deck
    stock, hands = deck.pile(), dict[str, Hand](dict.fromkeys(step.seats, ()))
    for seat in clockwise_from(step.seats, next_seat(step.seats, dealer)) * HAND:
        card = step.chance.draw(stock, f"dealt to {seat}", seat)
        stock, hands[seat] = stock.without(card), _with(hands[seat], card)
    for seat, hand in hands.items():
        step.set_private(seat, hand)
    _lay(step, dealer, FaceDown(stock, deck.pile(()), FrozenMap(dict.fromkeys(step.seats, ()))))


def draw(step: Step, action: Draw) -> None:
    seat, dealer, cards = step.seat, draft_of(step).dealer, step.secret
    if seat != dealer:
        card, waiting = cards.passed[seat][0], cards.passed[seat][1:]
        step.private = _with(step.private, card)
        _lay(step, dealer, FaceDown(cards.stock, cards.discards, cards.passed.set(seat, waiting)))
        step.emit(Draws(seat))
        step.emit(CardReceived(seat, card), to=seat)
        return
    if not cards.stock:
        _lay(step, dealer, FaceDown(cards.discards, cards.stock, cards.passed))
        step.emit(Restocked(len(cards.discards)))
    step.emit(Draws(seat))
    card = step.chance.draw(step.secret.stock, f"drawn by {seat}", seat)
    step.private, cards = _with(step.private, card), step.secret
    _lay(step, dealer, FaceDown(cards.stock.without(card), cards.discards, cards.passed))


def pass_card(step: Step, action: Pass) -> None:
    seat, dealer, card = step.seat, draft_of(step).dealer, action.ship
    left, place = next_seat(step.seats, seat), step.private.index(card)
    stock, discards, passed = step.secret.stock, step.secret.discards, step.secret.passed
    if left == dealer:
        discards = discards.add(card)
    else:
        passed = passed.set(left, (*passed[left], card))
    step.private = step.private[:place] + step.private[place + 1 :]
    _lay(step, dealer, FaceDown(stock, discards, passed))
    step.emit(Passes(seat, None if left == dealer else left))
    step.emit(CardPassed(seat, card), to=seat)


def panic(step: Step, action: Panic) -> None:
    _win_round(step, step.seat)


def contested_panic(step: Step, action: ContestedPanic) -> None:
    shares = FrozenMap(action.shares)
    step.emit(Contested(shares))
    # Of equal shares, max() keeps the first.
    _win_round(step, max(shares, key=shares.__getitem__))


def _win_round(step: Step, seat: str) -> None:
    side, ship = step.settings.side[seat], four_of_a_kind(step.private_of(seat))
    if ship is None:
        raise ValueError("a ship is won by its four cards, so four-of-a-kind cannot be waived")
    fleets = step.public.fleets.set(side, plus(step.public.fleets[side], ship, 1))
    dealer = next_seat(step.seats, draft_of(step).dealer)
    step.public = evolve(step.public, fleets=fleets, unplaced=fleets)
    step.emit(ShipWon(seat, side, ship))
    if not draft_over(step):
        _deal(step, dealer)
        return
    for each in step.seats:
        step.set_private(each, ())
    step.public, step.secret = evolve(step.public, first=dealer, draft=None), None
    step.emit(DraftOver(step.public.fleets))
    go_on_lining_up(step)


def _with(hand: Hand, card: Kind) -> Hand:
    return in_order((*hand, card))


def _lay(step: Step, dealer: str, cards: FaceDown) -> None:
    """Keep the face-down cards, and let everyone count them and the hands."""
    hands = FrozenMap({seat: len(step.private_of(seat) or ()) for seat in step.seats})
    passed = FrozenMap({seat: len(waiting) for seat, waiting in cards.passed.items()})
    draft = Draft(dealer, hands, passed, len(cards.stock), len(cards.discards))
    step.public, step.secret = evolve(step.public, draft=draft), cards
