"""The game's best-known variant."""

from referee import HouseRule

wild_ones = HouseRule("wild-ones", "A 1 counts as any face.", games="liars-dice")


@wild_ones.adjusts("counts-as")
def ones_too(answer, view, die, face):
    return answer or die == 1
