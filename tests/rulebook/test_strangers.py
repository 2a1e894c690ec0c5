from random import Random

import pytest

from referee import HouseRule
from referee.grid import Cell
from referee.rules import Undecided
from referee.scene import Caption
from tests.match.treasure import buried


def test_no_world_is_drawn_once_a_rule_has_changed_a_secret_in_silence():
    rule = HouseRule("drift", "A chest drifts.")
    rule.reacts("dug")(lambda step, dug: step.set_private("bob", Cell(2, 2)))
    match = buried(rule)
    assert match.sample("ann", Random(1)).view("ann") == match.view("ann")
    match.play("ann", "dig B1")
    with pytest.raises(Undecided, match="drift has looked at a secret or changed one"):
        match.sample("ann", Random(1))


def test_a_caption_of_one_sentence_is_one_line():
    assert Caption("visits", "1 visit").lines == ("1 visit",)
