"""A test kit for anyone's game or house rule. Hypothesis strategies are in `strategies`."""

from referee.match.simulation import play_out
from referee.testing.conformance import Conformance, assert_conforms
from referee.testing.engines import assert_agrees
from referee.testing.rulings import assert_breaks, assert_legal, position

__all__ = [
    "Conformance",
    "assert_agrees",
    "assert_breaks",
    "assert_conforms",
    "assert_legal",
    "play_out",
    "position",
]
