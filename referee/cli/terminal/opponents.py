"""The seats that the referee plays: at random, or as well as it can."""

from collections.abc import Callable
from random import Random

from attrs import frozen

from referee.cli.terminal.moves import at_random
from referee.hidden import seats_in
from referee.match.match import Match


@frozen
class Opponents:
    match: Match
    seats: tuple[str, ...]
    rng: Random
    computers: tuple[str, ...]

    def act(self) -> bool:
        """Let each that is waiting play one action, and say whether any did."""
        acted = False
        for seat in self.seats:
            self.roll_own_dice()
            choose = (
                self.match.computer_action if seat in self.computers else self.match.random_action
            )
            if seat in self.match.waiting and (action := choose(seat, self.rng)):
                self.match.play(seat, action)
                acted = True
        return acted

    def play_on(self, people_can_act: Callable[[], object], tell: Callable[[], None]) -> None:
        """Play until people are needed."""
        while True:
            self.roll_own_dice()
            tell()
            if not set(self.seats) & set(self.match.waiting) or people_can_act() or not self.act():
                return

    def roll_own_dice(self) -> None:
        """Roll what no person may see. A card still has to come out of the real deck."""
        while (request := self.match.chance_request) and request.kind == "roll":
            audience = seats_in(request.seen_by)
            if audience is None or not set(audience) <= set(self.seats):
                return
            self.match.supply(at_random(request, self.rng))
