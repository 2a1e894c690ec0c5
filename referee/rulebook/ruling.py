"""The verdict on one action."""

from attrs import frozen

from referee.errors import Violation
from referee.faults import Fault
from referee.rulebook.core_faults import core_violation


@frozen
class Ruling:
    """Every rule that an action breaks, and any advice. It is true if the action is legal."""

    violations: tuple[Violation, ...] = ()
    warnings: tuple[Violation, ...] = ()

    @property
    def legal(self) -> bool:
        """Whether no rule is broken."""
        return not self.violations

    def __bool__(self) -> bool:
        return not self.violations

    def __str__(self) -> str:
        verdict = "; ".join(map(str, self.violations)) or "legal"
        return "; ".join([verdict, *(f"warning: {warning}" for warning in self.warnings)])


LEGAL = Ruling()


def refusal(rule: str, code: str, /, **facts: object) -> Ruling:
    """A refusal under one of the rules that every game has."""
    return Ruling((core_violation(rule, Fault(code, **facts)),))
