"""Cuts a comparison down to the moves that its last disagreement needs."""

from collections.abc import Callable

from referee.probe.comparison import Comparison
from referee.probe.exchanges import Tryout
from referee.records.check.shrinking import fewest

_EFFORT = 30_000  # In moves replayed.


def _again(comparison: Comparison, script: list[Tryout]) -> Comparison | None:
    """A new comparison of the script, if that ends in the same disagreement."""
    other = Comparison(comparison.pairing)
    is_alike = other.fits(script) and other.replay(script, until=comparison.found[-1].key)
    return other if is_alike else None


def without_refusals(comparison: Comparison) -> Comparison:
    """The comparison with only the earlier refused attempts that it needs, mostly none."""
    last = comparison.script[-1:]
    legal = [step.attempt for step in comparison.steps[comparison.opened : -1] if not step.refused]
    if len(legal) + 1 >= len(comparison.script):
        return comparison
    return _again(comparison, legal + last) or _cut(
        comparison, lambda attempt: attempt.breaks is not None
    )


def cause_of(comparison: Comparison) -> Tryout | None:
    """The earlier refused attempt without which the same game goes right, if there is one."""
    refused = [step.attempt for step in comparison.steps[:-1] if step.refused]
    if not refused:
        return None
    repeated = _again(comparison, comparison.script)
    if repeated is None or repeated.opening != comparison.opening:
        return None
    without = [each for each in comparison.script if each is not refused[-1]]
    return None if _again(comparison, without) else refused[-1]


def shrunk(comparison: Comparison) -> Comparison:
    return _cut(comparison, lambda attempt: True)


def _cut(comparison: Comparison, may_go: Callable[[Tryout], bool]) -> Comparison:
    """The comparison without as many of the attempts that may go as it can spare."""
    script, best = comparison.script, comparison
    loose = [place for place, attempt in enumerate(script[:-1]) if may_go(attempt)]
    fixed = set(range(len(script))) - set(loose)

    def fails_alike(kept: tuple[int, ...]) -> bool:
        nonlocal best
        other = _again(comparison, [script[place] for place in sorted(fixed.union(kept))])
        best = other or best
        return other is not None

    fewest(loose, fails_alike, len(comparison.pairing.book.setup.seats), _EFFORT)
    return best
