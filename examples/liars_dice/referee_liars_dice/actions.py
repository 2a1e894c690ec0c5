"""What a player can do."""

from attrs import frozen

from referee.rules import Action


@frozen
class Bid(Action):
    """Claim that at least so many dice on the table show this face."""

    words = "bid {number} x {face}"
    number: int
    face: int


@frozen
class Call(Action):
    """Doubt the last bid. All dice are shown, and whoever was wrong loses one."""

    words = "call"
