from pathlib import Path

import pytest

from referee.testing import assert_agrees

ADAPTER = Path(__file__).parents[2] / "examples" / "engines" / "adapter.mjs"


def test_the_node_engine_gets_no_finding():
    assert_agrees("battleship", ["node", str(ADAPTER)], games=2)


def test_a_fault_planted_in_it_is_found(tmp_path):
    faulty = tmp_path / "faulty.mjs"
    faulty.write_text(ADAPTER.read_text("utf-8").replace("y >= 0 && ", ""), "utf-8")
    with pytest.raises(AssertionError, match="battleship/on-the-field: the engine accepted"):
        assert_agrees("battleship", ["node", str(faulty)], games=1)
