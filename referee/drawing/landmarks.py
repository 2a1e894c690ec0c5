"""Which marks the key under a board explains."""

from collections.abc import Sequence

from referee.scene import Mark


def landmarks(marks: Sequence[Mark], legend: Sequence[Mark]) -> list[Mark]:
    """One mark for each kind of ground, one for the dots if all mean the same, and the legend."""
    explained = set(map(_look, legend))
    marks = [mark for mark in marks if _look(mark) not in explained] if legend else marks
    dots = [mark for mark in marks if mark.shape == "dot"]
    alike = len(dots) > 1 and all(dot.hint == dots[0].hint and not dot.latest for dot in dots)
    found = [*(mark for mark in marks if mark.shape == "ground"), *dots[:alike], *legend]
    return list({(_look(mark), mark.hint): mark for mark in found if mark.hint}.values())


def _look(mark: Mark) -> tuple[str, str, str]:
    return mark.shape, mark.colour, mark.text
