"""What a file says, line by line, before any rule is applied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from attrs import Factory, define, frozen

from referee import Unreadable
from referee.fleet import Fleet
from referee.grid import Heading
from referee.rules import Fault
from referee.text import fold, printable
from referee_sea_battle.logs.patterns import Pattern
from referee_sea_battle.logs.words import Heard, Spot, Vocabulary

SKIPPED = "skipped"


class LogLine(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{printable(self.file)}:{self.number}"

    def refusal(self, fault: Fault) -> Unreadable:
        return Unreadable(fault.within("{file}:{row}: {}", file=self.file, row=self.number))


class Shot(NamedTuple):
    line: LogLine
    seat: str | None
    spot: Spot
    said: Heard | None


class Placement(NamedTuple):
    """A ship by its start and `way`, by its two `ends`, or by every cell."""

    line: LogLine
    seat: str | None
    ship: str | None
    spots: tuple[Spot, ...]
    way: Heading | None = None
    size: int | None = None
    ends: bool = False


class Unread(NamedTuple):
    """Input that is not used: a line, a row or an object, or else one `key` of such a thing.

    `why` is `SKIPPED`, or a doubt that its reader has, or empty if its words are to decide.
    """

    text: str
    key: str = ""
    why: str = ""


class Doubt(NamedTuple):
    """A piece that stops the run, on the lines with these `numbers`."""

    numbers: list[int]
    piece: Unread
    why: str


class Patterns(NamedTuple):
    """For `--pattern`, `--placement` and `--new-game`."""

    shots: Sequence[str] = ()
    placements: Sequence[str] = ()
    new_game: str | None = None


@frozen
class Flags:
    """How to read every file of one import. With `solitaire`, shots are known to need no seat."""

    skip: Sequence[Pattern]
    strict: bool
    solitaire: bool
    origin: int | None
    order: str | None
    encoding: str | None


@define
class LogGame:
    """`seats` are spelt as they first were. `unread` has the numbers of the lines of each piece.

    `shots_before` says how many shots had been fired when each piece first came.
    """

    start: LogLine | None = None
    name: str = ""
    shots: list[Shot] = Factory(list)
    placements: list[Placement] = Factory(list)
    seats: dict[str, str] = Factory(dict)
    winner: tuple[LogLine, str] | None = None
    unread: dict[Unread, list[int]] = Factory(dict)
    shots_before: dict[Unread, int] = Factory(dict)

    @property
    def entries(self) -> list[Shot | Placement]:
        return [*self.shots, *self.placements]

    def add(self, entry: Shot | Placement) -> None:
        if isinstance(entry, Shot):
            self.shots.append(entry)
        else:
            self.placements.append(entry)
        if entry.seat and entry.seat not in self.seats.values():
            self.seats.setdefault(fold(entry.seat), entry.seat)
        if len(self.seats) > 2:
            problem = (
                "a game has two players, not {seats:quoted}; if another game has begun, "
                "--new-game or a column 'game' says where"
            )
            raise entry.line.refusal(Fault("third-seat", problem, seats=self.seats.values()))

    def is_won(self, fleet: Fleet) -> bool:
        """Whether it says who won, or has as many hits as sink a fleet."""
        hit = {(s.seat, s.spot) for s in self.shots if s.said and s.said.is_a_hit}
        most = max(Counter(seat for seat, _ in hit).values(), default=0)
        return self.winner is not None or most >= fleet.size

    def claim(self, line: LogLine, winner: str) -> None:
        if self.winner and fold(self.winner[1]) != fold(winner):
            problem = "{winner:quoted} is said to win, and so is {other:quoted}; correct one"
            raise line.refusal(Fault("two-winners", problem, winner=winner, other=self.winner[1]))
        self.winner = line, winner


@define
class LogFile:
    """The games of a file, and what became of the rest of it.

    `meanings` tells of the lines that are used, but for no move. `lettered` says which side of a
    drawn grid has the letters, where a grid was read. A table or JSON has no `patterns`.
    """

    file: str
    lines: list[str]
    words: Vocabulary
    flags: Flags
    patterns: Patterns | None = None
    doubts: list[Doubt] = Factory(list)
    games: list[LogGame] = Factory(lambda: [LogGame()])
    game: LogGame = Factory(lambda self: self.games[0], takes_self=True)
    meanings: dict[int, str] = Factory(dict)
    notes: list[str] = Factory(list)
    lettered: Literal["columns", "rows", "neither"] | None = None

    @property
    def entries(self) -> Iterator[Shot | Placement]:
        return (entry for game in self.games for entry in game.entries)

    def text_of(self, number: int) -> str:
        return self.lines[number - 1][:200] if number <= len(self.lines) else ""

    def begin_game(self, start: LogLine, name: str = "") -> None:
        game = self.game
        # One start may be told twice, as by a list of games and then by the game's own name.
        if game.shots or game.placements or (game.start and bool(game.name) == bool(name)):
            self.games.append(game := LogGame())
        self.game, game.start, game.name = game, start, name

    def leave(self, number: int, piece: Unread) -> None:
        self.game.unread.setdefault(piece, []).append(number)
        self.game.shots_before.setdefault(piece, len(self.game.shots))

    def skips(self, number: int, text: str, key: str = "") -> bool:
        """Passes over the text, if its user has asked for that."""
        if self.flags.skip and any(pattern.fits(text) for pattern in self.flags.skip):
            self.leave(number, Unread(text, key, SKIPPED))
            return True
        return False

    def leave_or_skip(self, number: int, text: str) -> None:
        if text and not self.skips(number, text):
            self.leave(number, Unread(text))

    def refuse_gaps(self) -> None:
        """A game without moves, or a move without what the others have, shows a loss."""
        for game in self.games:
            if game.start and not game.shots and not game.placements:
                problem = "the game that starts here has no move; delete it, or --skip its heading"
                raise game.start.refusal(Fault("empty-game", problem))
            mute = [shot for shot in game.shots if not shot.said]
            if 0 < len(mute) < len(game.shots):
                problem = (
                    "other shots have an answer, and this one has none; read it with --pattern, "
                    "or give it the answer 'unknown', as {{answer=unknown}} does in a pattern"
                )
                raise mute[0].line.refusal(Fault("no-answer", problem))
            nameless = [shot for shot in game.shots if not shot.seat]
            if 0 < len(nameless) < len(game.shots):
                raise no_seat(nameless[0].line)


def no_seat(line: LogLine) -> Unreadable:
    problem = (
        "other lines name a player, and this one does not; name one, "
        "as {{seat=NAME}} does in a pattern, or as --pattern '{{seat}}:' does for the lines below"
    )
    return line.refusal(Fault("no-seat", problem))
