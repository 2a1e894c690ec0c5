"""A whole game as data, and the writer of its notation."""

from collections.abc import Iterable, Iterator

from attrs import field, frozen

from referee.frozen import FrozenMap
from referee.rulebook.rulebook import Rulebook
from referee.text import QUOTED, quote, tidy
from referee.turns import Outcome

FORMAT = 1
"""The version of the record format that this release writes."""

UNREADABLE = "unreadable"
"""What an attempt names as its rule if its words are no action."""

_OUTCOMES_A_LINE = 12


@frozen
class Tag:
    """Free metadata. A name may be used more than once."""

    name: str
    value: str


@frozen
class Move:
    """One action, with what was announced and the outcomes that it used, such as `d6 4`.

    One that was `refused` is only an attempt, and changes nothing. It may name the `rule` that it
    breaks, which is `unreadable` if its words are no action at all.
    """

    seat: str
    action: str
    answer: str | None = None
    chance: tuple[str, ...] = ()
    refused: bool = field(default=False, kw_only=True)
    rule: str | None = field(default=None, kw_only=True)

    def __str__(self) -> str:
        action = self.action
        if self.refused:
            # No action's keyword holds a bracket, so this cannot be taken for a move.
            words = quote(action, always=True) if self.rule == UNREADABLE else action
            action = f"(refused{f' {self.rule}' if self.rule else ''}) {words}"
        answer = "" if self.answer is None else f" -> {self.answer}"
        return f"{quote(self.seat)}: {action}{answer}\n{chance_lines(self.chance)}"


@frozen
class Record:
    """A game from start to finish, secrets included. `str()` is its notation.

    `chance` holds the outcomes of the set-up. `format` and `revisions` say which version of the
    notation and of each rule set it was written under. `to_resume` says what else `resume` needs to
    know, such as a game's place in its series; it is no part of the game, and is not compared.
    """

    game: str
    format: int | None = None
    revisions: FrozenMap[str, int] = field(factory=FrozenMap)
    seats: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    options: FrozenMap[str, str] = field(factory=FrozenMap)
    tags: tuple[Tag, ...] = ()
    chance: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    result: str | None = None
    to_resume: tuple[str, ...] = field(default=(), kw_only=True, eq=False)

    def __str__(self) -> str:
        header = "".join(f"{line}\n" for line in header_lines(self))
        body = chance_lines(self.chance) + "".join(map(str, self.moves))
        return f"{header}\n{body}{f'result: {self.result}' + chr(10) if self.result else ''}"


def blank_record(book: Rulebook) -> Record:
    """The header that every record of a rulebook has."""
    terms, seats = book.terms, book.setup.seats
    return Record(book.game.name, FORMAT, terms.revisions, seats, terms.house_rules, terms.options)


def header_lines(record: Record) -> Iterator[str]:
    yield f"game: {quote(record.game)}"
    if record.format is not None:
        yield f"format: {record.format}"
    if record.revisions:
        yield "revisions: " + ", ".join(f"{quote(n)} {r}" for n, r in record.revisions.items())
    if record.seats:
        yield "seats: " + ", ".join(map(quote, record.seats))
    if record.house_rules:
        yield "house rules: " + ", ".join(map(quote, record.house_rules))
    for name, value in record.options.items():
        plain = value and tidy(value) == value and not set(value) & set('#"“')
        yield f"option: {quote(name)} = {value if plain else quote(value, always=True)}"
    for tag in record.tags:
        plain = tag.value == tag.value.strip() and not QUOTED.fullmatch(tag.value)
        value = tag.value if plain else quote(tag.value, always=True)
        yield f"tag: {quote(tag.name)} = {value}".rstrip(" ")
    for line in record.to_resume:
        yield f"to resume: {line}"


def chance_lines(outcomes: tuple[str, ...]) -> str:
    """Outcomes as `chance:` lines; nothing if there are none."""
    return "".join(
        f"chance: {', '.join(map(_outcome, outcomes[start : start + _OUTCOMES_A_LINE]))}\n"
        for start in range(0, len(outcomes), _OUTCOMES_A_LINE)
    )


def _outcome(outcome: str) -> str:
    what, _, value = outcome.partition(" ")
    return f"{what} {quote(value)}"


def result_text(kind: str, winners: Iterable[str] = ()) -> str:
    """`red wins`, `draw`, `complete` or `unfinished`."""
    sides = [quote(side) for side in winners]
    return f"{', '.join(sides)} {'wins' if len(sides) == 1 else 'win'}" if sides else kind


def result_of(outcome: Outcome | None) -> str | None:
    return None if outcome is None else result_text(outcome.kind, outcome.winners)
