"""`make bench ONLY="leaks --full"` tries each of these on ten seeds."""

import pytest

from tests.testing.leaks import LEAKS, edited

QUICK = {
    "an event at the end": "an event",
    "the view at the end, of one ship": "the view",
    "a global at the fourth sinking": "the scene",
    "the choices at a fleet ready": "the choices",
    "the scores at the end": "the scores",
    "an error at the fourth sinking": "a sampled world",
    "melee tells a fleet at each sinking": "an event",
}


@pytest.mark.parametrize("leak", QUICK)
def test_a_leak_is_found_on_its_road(leak):
    with pytest.raises(AssertionError, match=f"a secret reaches .* through {QUICK[leak]}: with"):
        LEAKS[leak](games=1)


def test_a_secret_action_that_is_always_revealed_whole():
    with pytest.raises(AssertionError, match="'post' is marked secret, but each time all of it"):
        LEAKS["patrol tells the rank with the cell"](games=1, steps=14, twins=1)


@pytest.mark.parametrize("game", ["melee", "patrol"])
def test_the_honest_games_pass(game):
    done = edited(game, games=1, twins=2)
    assert (done.finished, done.twins > 0) == (1, True)
