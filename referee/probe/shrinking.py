"""Cuts a trial down to the moves that its last disagreement needs."""

from collections.abc import Callable

from referee.probe.trial import Attempt, Trial
from referee.records.check.shrinking import fewest

_EFFORT = 30_000  # In moves replayed.


def again(trial: Trial, script: list[Attempt]) -> Trial | None:
    """A new trial of the script, if that ends in the same disagreement."""
    other = Trial(trial.terms)
    return other if other.replay(script, until=trial.found[-1].key) else None


def without_refusals(trial: Trial) -> Trial:
    """The trial with only those earlier refused attempts that it needs, which is mostly none."""
    last = trial.script[-1:]
    legal = [step.attempt for step in trial.steps[trial.opened : -1] if not step.refused]
    if len(legal) + 1 >= len(trial.script):
        return trial
    return again(trial, legal + last) or _cut(trial, lambda attempt: attempt.breaks is not None)


def shrunk(trial: Trial) -> Trial:
    return _cut(trial, lambda attempt: True)


def _cut(trial: Trial, may_go: Callable[[Attempt], bool]) -> Trial:
    """The trial without as many of the attempts that may go as it can spare."""
    script, best = trial.script, trial
    loose = [place for place, attempt in enumerate(script[:-1]) if may_go(attempt)]
    fixed = set(range(len(script))) - set(loose)

    def fails_alike(kept: tuple[int, ...]) -> bool:
        nonlocal best
        other = again(trial, [script[place] for place in sorted(fixed.union(kept))])
        best = other or best
        return other is not None

    fewest(loose, fails_alike, len(trial.terms.book.setup.seats), _EFFORT)
    return best
