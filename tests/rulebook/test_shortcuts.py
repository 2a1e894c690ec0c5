"""What is skipped for speed changes no answer."""

import gc
import subprocess
import sys
import weakref
from random import Random

import pytest

import referee
from referee import HouseRule, PluginError
from referee.rules import Fault, says
from referee.testing import play_out


def test_random_play_and_choices_word_no_refusal():
    worded, rule = [], HouseRule("odd-rows", "Only odd rows.")

    @rule.check("odd", "Only odd rows.", on="fire")
    @says("even", lambda row: worded.append(row) or f"row {row} is even")
    def odd(view, fire):
        return None if fire.cells[0].row % 2 else Fault("even", row=fire.cells[0].row)

    match = play_out(referee.start("battleship", house_rules=[rule]), Random(1), 30)
    seat = match.waiting[0]
    assert len(match.choices(seat)) > 0
    assert worded == []
    assert str(match.judge(seat, "fire A2")) == "odd-rows/odd: row 2 is even"


@pytest.mark.parametrize("nonsense", [False, Fault("undeclared")])
def test_a_check_that_returns_nonsense_crashes_random_play_too(nonsense):
    rule = HouseRule("broken", "It is broken.")
    rule.check("broken", "It is broken.", on="place")(lambda view, place: nonsense)
    with pytest.raises(PluginError, match="broken/broken"):
        referee.start("battleship", house_rules=[rule]).random_action("red", Random(1))


def test_a_first_match_loads_no_heavy_library():
    code = "import referee, sys; referee.start('battleship'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    idle = {"cattrs", "click", "openpyxl", "prompt_toolkit", "rich", "sqlalchemy"}
    assert "referee_sea_battle" in loaded
    assert idle.isdisjoint(loaded)
    assert "referee.scene" not in loaded


def test_a_dropped_match_is_freed_without_the_collector():
    match = play_out(referee.start("battleship"), Random(1), 20)
    match.update("red")
    kept = weakref.ref(match.events(None)[-1])
    gc.disable()
    try:
        assert kept() is not None
        del match
        assert kept() is None
    finally:
        gc.enable()


def test_a_drawn_action_is_judged_again_for_another_seat_or_at_another_moment():
    match = play_out(referee.start("battleship"), Random(1), 10)
    shot = match.random_action("red", Random(2))
    with pytest.raises(referee.Illegal, match="core/turn"):
        match.play("blue", shot)
    match.play("red", shot)
    match.play("blue", "fire A1")
    with pytest.raises(referee.Illegal, match="fresh-target"):
        match.play("red", shot)


def test_bots_and_audits_need_only_what_the_pyodide_recipe_installs():
    code = """if True:
        import random, sys
        absent = "cachetools click junitparser openpyxl portalocker prompt_toolkit rich sqlalchemy"
        sys.modules.update(dict.fromkeys(absent.split()))
        import referee
        match = referee.start("battleship")
        match.play("red", match.computer_action("red", random.Random(0)))
        referee.resume(str(match.record())).update("red")
        print(next(referee.check_text("game: battleship\\nred: fleet unknown\\n")).status)
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "consistent\n"
