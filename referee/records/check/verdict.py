"""What judging a record has found, before it is worded as a report."""

from attrs import Factory, define, field, frozen

from referee.errors import PluginError, Unreadable, Violation, violation
from referee.hidden import State
from referee.record import Record
from referee.records.check.report import Status


@frozen(eq=False, repr=False)
class Finding:
    """A problem, with the status that it gives a game if it is the first; None for a warning."""

    line: int
    status: Status | None
    said: Violation
    crash: PluginError | None = field(default=None, eq=False)
    # The true answer in the notation, where the record's is false.
    truth: str | None = field(default=None, eq=False)

    @classmethod
    def of(cls, line: int, error: Unreadable | PluginError) -> "Finding":
        if isinstance(error, PluginError):
            facts = {"plugin": error.plugin, "rule": error.rule}
            return cls(line, "crashed", Violation("crashed", str(error), facts=facts), error)
        return cls(line, "unreadable", violation("unreadable", error.fault))

    @property
    def rule(self) -> str:
        return self.said.rule

    @property
    def message(self) -> str:
        return self.said.message


@define(eq=False, repr=False)
class Verdict:
    """How far a record got: the `state` after so many `actions`, and what was found on the way.

    An audit adds its `witness` and `note`. Without `sure_of_outcome`, the outcome is one of many.
    """

    state: State
    actions: int = 0
    findings: list[Finding] = Factory(list)
    witness: Record | None = None
    note: str | None = None
    sure_of_outcome: bool = True

    def find(self, line: int, status: Status | None, said: Violation) -> None:
        self.findings.append(Finding(line, status, said))

    @property
    def problems(self) -> list[Finding]:
        return sorted((f for f in self.findings if f.status), key=lambda finding: finding.line)
