"""The verdict on one record."""

from typing import Any, Literal, TypeAlias

from attrs import Factory, field, frozen

from referee.errors import own_name
from referee.frozen import FrozenMap
from referee.record import Record, Tag
from referee.text import printable

Status: TypeAlias = Literal[
    "valid", "consistent", "illegal", "misreported", "unreadable", "undecided", "crashed"
]

EXIT_CODES: dict[Status, int] = {
    "valid": 0,
    "consistent": 0,
    "illegal": 1,
    "misreported": 1,
    "unreadable": 2,
    "undecided": 2,
    "crashed": 2,
}


@frozen
class Problem:
    """A fault or a warning on one `line` of a record, whose `text` it holds.

    `rule` is a rule's id. Where no rule is at stake it is `unreadable`, `undecided` or `crashed`.
    `code` and `facts` are as for a `Violation`. `index` is the place of the move at fault in the
    record's `moves`, from 0. For a false answer or result, `got` is what the record says and
    `expected` is the truth, if that is known; both are in the notation.
    """

    line: int
    rule: str
    message: str
    text: str = field(default="", eq=False)
    code: str = field(
        default=Factory(lambda self: own_name(self.rule), takes_self=True), eq=False, kw_only=True
    )
    facts: dict[str, Any] = field(factory=dict, eq=False, kw_only=True)
    index: int | None = field(default=None, eq=False, kw_only=True)
    expected: str | None = field(default=None, eq=False, kw_only=True)
    got: str | None = field(default=None, eq=False, kw_only=True)

    def __str__(self) -> str:
        return f"{self.line}: {self.rule}: {self.message}"


@frozen
class Report:
    """The verdict on the game that starts on `line` of `file`. The first problem sets `status`.

    `finished`, `winners` and `scores` tell how the game stood where checking stopped. A
    `consistent` game has a `witness`, the record completed with set-ups that fit. `note` says what
    a verdict on an unknown set-up does not prove. `shrunk`, if it was asked for, is a short record
    with the same first problem. For an imported game, `passed_over` has the lines of its file
    that were not read, with one entry for lines that are alike.
    """

    file: str
    line: int
    game: str | None
    status: Status
    finished: bool = False
    winners: tuple[str, ...] = ()
    scores: FrozenMap[str, int] = field(factory=FrozenMap)
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    tags: tuple[Tag, ...] = ()
    witness: Record | None = field(default=None, repr=False)
    note: str | None = None
    # For each rule: how often it ran, and how often it refused, warned or ended the game.
    _coverage: FrozenMap[str, tuple[int, int]] | None = field(default=None, repr=False)
    shrunk: Record | None = field(default=None, repr=False, kw_only=True)
    passed_over: tuple[Problem, ...] = field(default=(), kw_only=True)

    @property
    def ok(self) -> bool:
        """Whether the record is `valid` or `consistent`."""
        return EXIT_CODES[self.status] == 0

    def __str__(self) -> str:
        lines = [f"{self.file}:{problem}" for problem in self.problems]
        note = f": {self.note}" if self.note else ""
        return "\n".join(map(printable, lines or [f"{self.file}:{self.line}: {self.status}{note}"]))
