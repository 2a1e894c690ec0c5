"""The three ways in which a call fails, kept apart so that a caller can tell whose fault it is."""

from collections.abc import Iterable

from attrs import frozen

CRASH = (Exception, SystemExit)
"""What counts as a plugin's crash. Its `sys.exit(0)` must not pass for a clean run."""


@frozen
class Violation:
    """One rule that an action breaks, or one piece of advice: the rule's id and the specifics."""

    rule: str
    message: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


class RefereeError(Exception):
    """The base of every error that the library raises on purpose."""


class Unreadable(RefereeError):
    """Input that cannot be understood. `line` is its place in a file, where it has one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class BadSetup(Unreadable):
    """A game, seats, options and house rules that do not make a rulebook.

    `about` says which: `game`, `seats`, `house rules`, or the name of an option.
    """

    def __init__(self, message: str, about: str = "game") -> None:
        super().__init__(message)
        self.args = (message, about)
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
