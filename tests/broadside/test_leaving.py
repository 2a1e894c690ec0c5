"""Blue wins only by the south edge, whatever else a house rule lets a ship do."""

import pytest

from referee import HouseRule
from tests.broadside.boards import sea


@pytest.mark.parametrize(
    ("ship", "at", "heading", "wins"),
    [("M↑", "G1", "N", False), ("M→", "M15", "E", False), ("M↓", "G15", "S", True)],
)
def test_with_the_check_waived_only_the_south_edge_is_an_escape(ship, at, heading, wins):
    rule = HouseRule(
        "open-edges", "Ships may sail past any edge.", games="broadside", waives=["leaving"]
    )
    match = sea(ship, at=at, house_rules=[rule])
    match.play("blue", f"sail merchant {heading} 1")
    assert bool(match.view(None).public.escaped) is wins
    assert (match.outcome is not None) is wins
