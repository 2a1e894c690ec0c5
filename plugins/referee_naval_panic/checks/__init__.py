"""What is legal in Naval Panic, in the order of play."""

from referee_naval_panic.checks import draft, line_up, sailing, squares

CHECKS = tuple(check for part in (draft, squares, line_up, sailing) for check in part.rules.checks)
