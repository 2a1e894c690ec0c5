"""The computer opponent."""

from tests.broadside.test_opponent import chosen
from tests.naval_panic.charts import at_sea, drafting, play, rolled


def test_it_keeps_what_it_holds_most_of_and_hits_the_button():
    match = play(drafting("mmmu", "nndd", then=["merchant"]), "entente: draw")
    assert str(chosen(match, "entente", 1)) == "panic"
    match = play(drafting("mmmu", "nndd", then=["u-boat"]), "entente: draw")
    assert {str(chosen(match, "entente", seed)) for seed in range(9)} == {"pass u-boat"}


def test_it_rolls_for_the_type_with_the_most_ways_into_port_and_takes_one():
    match = at_sea("1 N\n17 U\n18 . U\n19 . . U")
    assert str(chosen(match, "entente", 1)) == "roll u-boat"
    assert str(chosen(rolled(match, "u-boat", 3), "entente", 1)) == "move B18 off"
