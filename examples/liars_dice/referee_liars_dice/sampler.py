"""What a seat cannot know, drawn afresh for `match.sample`."""

from referee.dice import D6, pick

from .events import Showdown


def sampler(world):
    """Shake the other cups, since a bid proves nothing. After the last call they stay lifted."""
    calls = [event for event in world.events if isinstance(event, Showdown)]
    lifted = calls[-1].cups if sum(map(bool, world.public.dice.values())) == 1 else {}
    for seat, dice in world.public.dice.items():
        shaken = sorted(pick(world.rng, D6.faces) for _ in range(dice))
        world.set_private(seat, lifted.get(seat, tuple(shaken)))
