"""What is legal."""

from referee.dice import D6
from referee.rules import Rules

from .actions import Bid, Call

rules = Rules()


@rules.check("possible-bid", "A bid is one that the dice could meet.", on=Bid, basic=True)
def possible_bid(view, bid):
    dice = sum(view.public.dice.values())
    if bid.face not in D6.faces:
        return f"no die shows {bid.face}"
    return None if 1 <= bid.number <= dice else f"bid from 1 to {dice} dice, not {bid.number}"


@rules.check("higher-bid", "A bid names more dice, or as many of a higher face.", on=Bid)
def higher_bid(view, bid):
    last = view.public.bid
    if last and (bid.number, bid.face) <= (last.number, last.face):
        return f"{last}, and you must go higher or call"
    return None


@rules.check("bid-first", "A round opens with a bid.", on=Call)
def bid_first(view, call):
    return None if view.public.bid else "there is no bid to doubt yet"
