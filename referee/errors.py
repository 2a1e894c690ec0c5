"""The three ways in which a call fails, kept apart so that a caller can tell whose fault it is."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Factory, field, frozen

from referee.faults import Fault, Wording, unknown_sentence, worded


def crashes() -> tuple[type[BaseException], ...]:
    """What counts as a plugin's crash, for `except`. Its `sys.exit(0)` is no clean run."""
    # Nothing can be cancelled unless asyncio is loaded, and loading it is slow.
    cancelled = getattr(sys.modules.get("asyncio.exceptions"), "CancelledError", Exception)
    return Exception, SystemExit, BaseExceptionGroup, cancelled


def own_name(rule: str) -> str:
    """A rule's id without its prefix, which is the code of a fault that has no other."""
    return rule.rpartition("/")[2]


@frozen
class Violation:
    """One rule that an action breaks, or one piece of advice.

    `code` says which fault of that `rule` it is, and `facts` holds, as JSON-ready data, each name,
    number and cell that the `message` mentions. `facts["cells"]` are the cells at fault, if any.
    """

    rule: str
    message: str
    code: str = field(
        default=Factory(lambda self: own_name(self.rule), takes_self=True), eq=False, kw_only=True
    )
    facts: dict[str, Any] = field(factory=dict, eq=False, kw_only=True)

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


def fault_in(said: "Violation | Unreadable") -> Fault:
    """The fault that has been worded so, to be put `within` a longer sentence."""
    return Fault(said.code, lambda **_: said.message, **said.facts)


def violation(rule: str, said: object, wordings: Mapping[str, Wording] | None = None) -> Violation:
    """What a rule has said, as a fault or as a plain sentence."""
    if isinstance(said, Fault):
        declared, facts = (wordings or {}).get(said.code), said.facts
        # `says` may reword an unknown name, whose fault comes with the usual sentence.
        usual = said.sentence in (None, unknown_sentence)
        if (sentence := declared.sentence if declared and usual else said.sentence) is None:
            raise TypeError(f"the fault {said.code} needs a sentence: put @says above the function")
        return Violation(rule, worded(sentence, facts), code=said.code, facts=facts)
    # `return False` must never pass for "legal".
    if not isinstance(said, str) or not said:
        raise TypeError(f"a rule returns a sentence that says what is wrong, or None: {said!r}")
    return Violation(rule, said)


class RefereeError(Exception):
    """The base of every error that the library raises on purpose."""


class Unreadable(RefereeError):
    """Input that cannot be understood. `line` is its place in a file, where it has one.

    It has a `code` and `facts` as a `Violation` has. Given a `code`, the `message` is a template
    for the facts, as for `says`. It may also be a whole `Fault`.
    """

    def __init__(
        self, message: str | Fault, line: int | None = None, *, code: str = "", **facts: object
    ) -> None:
        if code and isinstance(message, str):
            message = Fault(code, message, **facts)
        self.message, self.line = str(message), line
        self.code = message.code if isinstance(message, Fault) else "unreadable"
        self.facts = message.facts if isinstance(message, Fault) else {}
        super().__init__(self.message, line)

    @property
    def fault(self) -> Fault:
        """What is wrong, to pass on: `Unreadable(error.fault.within("row {row}: {}", row=3))`."""
        return fault_in(self)

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class BadSetup(Unreadable):
    """A game, seats, options and house rules that do not make a rulebook.

    `about` says which: `game`, `seats`, `house rules`, or the name of an option.
    """

    def __init__(
        self, message: str | Fault, about: str = "game", *, code: str = "", **facts: Any
    ) -> None:
        super().__init__(message, code=code, **facts)
        self.args = (self.message, about)
        self.about = about


class Illegal(RefereeError):
    """An action that breaks the rules in `violations`. It has changed nothing."""

    def __init__(self, violations: Iterable[Violation]) -> None:
        self.violations = tuple(violations)
        super().__init__(self.violations)

    def __str__(self) -> str:
        return "; ".join(map(str, self.violations))


class PluginError(RefereeError):
    """The code of `plugin` failed, in `rule` if that is known. The match is as it was.

    The message may quote secrets, so it is for the host only.
    """

    def __init__(self, plugin: str, message: str, rule: str | None = None) -> None:
        super().__init__(plugin, message, rule)
        self.plugin = plugin
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{headline(self)}: {self.message}"


def headline(error: PluginError) -> str:
    """What failed, without the cause, so that anyone may see it."""
    return f"the plugin {error.plugin} failed" + (f" in {error.rule}" if error.rule else "")
