"""The computer opponent."""

from random import Random

import pytest

from tests.broadside.boards import sea


def chosen(match, seat, seed):
    return match.computer_action(seat, Random(seed))


@pytest.mark.parametrize("seed", range(3))
def test_red_takes_a_shot_at_the_merchant(seed):
    match = sea(". . M↓\nL→ . .")
    match.play("blue", "end")
    while match.waiting == ("red",):
        match.play("red", chosen(match, "red", seed))
    assert match.outcome.winners == ("red",)


def test_the_merchant_leaves_when_it_can():
    match = sea("M↘ . . L↑", at="A14")
    match.play("blue", chosen(match, "blue", 1))
    assert match.outcome.winners == ("blue",)
