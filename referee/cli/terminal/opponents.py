"""The seats that the referee plays: at random, or as well as it can."""

from collections.abc import Callable, Collection
from random import Random

from attrs import frozen

from referee.cli.terminal.moves import at_random
from referee.cli.terminal.seating import Seating
from referee.hidden import seats_in


@frozen
class Opponents:
    seating: Seating
    randomly: Collection[str]
    rng: Random

    def act(self) -> bool:
        """Let each that is waiting play one action, and say whether any did."""
        match, acted = self.seating.match, False
        for seat in match.seats:
            self.roll_own_dice()
            choose = match.random_action if seat in self.randomly else match.computer_action
            is_due = seat in match.waiting and seat not in self.seating.present
            if is_due and (action := choose(seat, self.rng)):
                match.play(seat, action)
                acted = True
        return acted

    def play_on(self, tell: Callable[[], None]) -> None:
        """Play until people are needed."""
        while True:
            self.roll_own_dice()
            tell()
            if self.seating.able() or not self.act():
                return

    def roll_own_dice(self) -> None:
        """Roll what no person may see. A card comes out of the real deck, unless all have left."""
        seating, match = self.seating, self.seating.match
        while request := match.chance_request:
            audience, present = seats_in(request.seen_by), seating.present
            unseen = (
                request.kind == "roll" and audience is not None and not {*audience} & {*present}
            )
            if not unseen and (present or not seating.people):
                return
            match.supply(at_random(request, self.rng))
