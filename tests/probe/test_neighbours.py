import shutil
from pathlib import Path

import pytest

from referee.testing import assert_agrees

EXAMPLE = Path(__file__).parents[2] / "examples" / "engines"


def test_an_adapter_is_never_judged_by_an_earlier_ones_module_of_the_same_name(tmp_path):
    for name in "one", "two":
        (tmp_path / name).mkdir()
        shutil.copy(EXAMPLE / "adapter.py", tmp_path / name)
        (tmp_path / name / "my_game.py").write_text(
            f"SIZES, BadMove = {{}}, KeyError\ndef Game(): raise RuntimeError('game {name}')"
        )
    for name in "one", "two":
        with pytest.raises(Exception, match=f"game {name}"):
            assert_agrees("battleship", tmp_path / name / "adapter.py", games=1)
