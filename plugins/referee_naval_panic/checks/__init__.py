"""What is legal in Naval Panic, in the order of play."""

from referee_naval_panic.checks import draft, line_up, sailing, squares

PARTS = draft.rules, squares.rules, line_up.rules, sailing.rules
