"""What the flags of `referee check` ask for."""

from attrs import frozen


@frozen
class Wishes:
    """Each field but `terms` has the name of its flag's argument."""

    terms: dict[str, tuple[str, ...]]
    as_json: bool
    coverage: bool
    jobs: int
    witness: bool
    budget: int
    require_finished: bool
    keep_going: bool
    shrink: bool
