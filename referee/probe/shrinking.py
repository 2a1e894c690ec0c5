"""Cuts a trial down to the moves that its last disagreement needs."""

from collections.abc import Callable

from referee.probe.trial import Attempt, Trial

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
    """Leave out ever shorter runs of attempts."""

    def loose() -> list[int]:
        return [place for place, attempt in enumerate(trial.script[:-1]) if may_go(attempt)]

    spent = 0
    # Runs of an even length keep two seats' turns in step.
    sizes = [2**power for power in range(len(loose()).bit_length(), 0, -1)]
    for size in (*sizes, 3, 1, 2, 1):
        start = 0
        while (gone := set(loose()[start : start + size])) and spent < _EFFORT:
            script = [each for place, each in enumerate(trial.script) if place not in gone]
            other = Trial(trial.terms)
            if other.replay(script, until=trial.found[-1].key):
                trial = other
            else:
                start += size if size > 3 else 1
            spent += len(other.steps) + 1
    return trial
