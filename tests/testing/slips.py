"""What the rules say to wrong and stale actions, over a random game."""

import re
from contextlib import suppress

from referee import Unreadable
from referee.match.simulation import random_move


def slip(text, earlier, rng):
    """The action with a word dropped, repeated or swapped, or with another number."""
    words = text.split()
    place = rng.randrange(len(words))
    renumbered = re.sub(r"\d+", str(rng.choice([0, 1, 2, 3, 5, 9, 12, 40])), words[place])
    other = rng.choice(rng.choice(earlier).split())
    words[place : place + 1] = rng.choice(
        [[], [words[place]] * 2, [other], [renumbered], [renumbered]]
    )
    return " ".join(words)


def refusals(match, rng, steps, tries=8):
    """Plays on, and yields each try with each violation or warning that it gets."""
    earlier, tokens = ["resign", "draw"], {seat: match.token(seat) for seat in match.seats}
    for _ in range(steps):
        move = random_move(match, rng) if match.outcome is None else None
        seat, text = (move[0], str(move[1])) if move else (match.seats[0], "resign")
        attempts = [(seat, slip(text, earlier, rng), None) for _ in range(tries)]
        attempts += [(seat, rng.choice(earlier), None), (seat, earlier[-1], None)]
        attempts += [
            (rng.choice([*match.seats, "table"]), text, None),
            (seat, text, tokens.get(seat)),
        ]
        for actor, action, token in attempts:
            with suppress(Unreadable):
                ruling = match.judge(actor, action, token=token)
                for said in (*ruling.violations, *ruling.warnings):
                    yield f"{actor}: {action}", said
        for said in match.warnings:
            yield "the match", said
        if move is None:
            return
        match.play(*move)
        earlier.append(text)
