"""What is legal."""

from referee.dice import D6
from referee.rules import Fault, Rules, says

from .actions import Bid, Call

rules = Rules()


@rules.check("possible-bid", "A bid is one that the dice could meet.", on=Bid, basic=True)
@says("no-such-face", "no die shows {face}")
@says("no-such-number", "bid from 1 to {most} dice, not {number}")
def possible_bid(view, bid):
    dice = sum(view.public.dice.values())
    if bid.face not in D6.faces:
        return Fault("no-such-face", face=bid.face)
    if not 1 <= bid.number <= dice:
        return Fault("no-such-number", most=dice, number=bid.number)
    return None


@rules.check("higher-bid", "A bid names more dice, or as many of a higher face.", on=Bid)
@says("too-low", "{seat} bids {number} x {face}, and you must go higher or call")
def higher_bid(view, bid):
    last = view.public.bid
    if last and (bid.number, bid.face) <= (last.number, last.face):
        return Fault("too-low", seat=last.seat, number=last.number, face=last.face)
    return None


@rules.check("bid-first", "A round opens with a bid.", on=Call)
@says("no-bid", "there is no bid to doubt yet")
def bid_first(view, call):
    return None if view.public.bid else Fault("no-bid")
