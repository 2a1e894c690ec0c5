"""Which marks the key under a board explains."""

from collections.abc import Sequence

from referee.scene import Mark


def landmarks(marks: Sequence[Mark]) -> list[Mark]:
    """One mark for each kind of ground, and one for the dots if they all mean the same."""
    dots = [mark for mark in marks if mark.shape == "dot"]
    alike = len(dots) > 1 and all(dot.hint == dots[0].hint and not dot.latest for dot in dots)
    found = [mark for mark in marks if mark.shape == "ground"] + dots[:alike]
    return list({(m.shape, m.colour, m.text, m.hint): m for m in found if m.hint}.values())
