"""Why a carrier has no more tries."""

import pytest

from referee.testing import assert_breaks
from tests.war_at_sea.matches import locked


@pytest.mark.parametrize(
    ("marks", "ends", "code"),
    [
        ("", False, "no-squadrons-mark"),
        (", 1 squadron", False, "no-tries-left"),
        (", 2 squadrons", True, "try-failed"),
    ],
)
def test_the_refusal_after_a_failed_try_names_its_cause(marks, ends, code):
    cards = f"C (carrier, 20{marks})", "2 x A (aircraft, 5)"
    match = locked(*cards, dice=[1], **{"failure ends tries": ends})
    match.play("axis", "embark A 1 on C")
    assert_breaks(match, "axis", "embark A 2 on C", "carrier-tries", code=code)
