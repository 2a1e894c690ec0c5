"""What a rule has against an action, before anyone has asked for it in words."""

from collections.abc import Mapping

from referee.errors import Violation, violation
from referee.faults import Fault, Wording
from referee.rulebook.core_faults import CORE_WORDINGS


class Objection:
    """What a `rule` has said. `source` is what to blame if that cannot be worded."""

    __slots__ = ("_said", "_wordings", "rule", "source", "warns")

    def __init__(
        self,
        rule: str,
        said: object,
        wordings: Mapping[str, Wording],
        source: str,
        warns: bool = False,
    ) -> None:
        self.rule, self.source, self.warns = rule, source, warns
        self._said, self._wordings = said, wordings
        if not (isinstance(said, Fault) and said.code in wordings):
            # A rule that returns nonsense has crashed, whether or not anyone reads it.
            self.worded()

    @classmethod
    def core(cls, rule: str, code: str, /, **facts: object) -> "Objection":
        return cls(rule, Fault(code, **facts), CORE_WORDINGS[rule], rule)

    def worded(self) -> Violation:
        return violation(self.rule, self._said, self._wordings)
