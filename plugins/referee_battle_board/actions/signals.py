"""The actions that are a word and nothing more."""

from attrs import frozen

from referee.rules import Action


@frozen
class Pass(Action):
    """Decline to initiate, to advance, or to spend surprise just now."""

    words = "pass"


@frozen
class PassAll(Action):
    """Leave the target of every remaining result of this fire to the owner."""

    words = "pass all"


@frozen
class Search(Action):
    """Detach no more scouts, and go on to the search."""

    words = "search"


@frozen
class Rejoin(Action):
    """Spend surprise to bring your scouts into the battle at once."""

    words = "rejoin"


@frozen
class Avoid(Action):
    """Spend surprise to avoid the combat, which ends it."""

    words = "avoid"


@frozen
class Done(Action):
    """Seal your placement. A ship not placed keeps its zone, or takes that of its class."""

    words = "done"


@frozen
class Hold(Action):
    """Do not fire, where the fire is optional."""

    words = "hold"


@frozen
class Withdraw(Action):
    """Abort at step 6, which ends the combat."""

    words = "withdraw"


@frozen
class Stay(Action):
    """Stay for another round."""

    words = "stay"
