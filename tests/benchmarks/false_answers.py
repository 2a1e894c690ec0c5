"""Records for timing the audit."""

from random import Random

import attrs

import referee
from referee.match.simulation import play_out


def games_with_a_false_answer(game, count, seed):
    """The texts of so many random games, each with both fleets unknown and one answer changed.

    Some are still consistent, since another fleet may fit the false answer.
    """
    rng, texts = Random(seed), []
    while len(texts) < count:
        match = play_out(referee.start(game), rng)
        if match.outcome is None:
            continue
        record = match.record()
        shots = [move for move in record.moves if move.answer]
        place = rng.randrange(len(shots))
        others = sorted({move.answer for move in shots} - {shots[place].answer})
        shots[place] = attrs.evolve(shots[place], answer=rng.choice(others))
        unknown = [referee.Move(seat, "fleet unknown") for seat in match.seats]
        texts.append(str(attrs.evolve(record, moves=(*unknown, *shots))))
    return texts
