"""What a seat may know, and the terms that the match is played on."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Generic, TypeVar

from attrs import define, field, frozen

from referee.fleet import Fleet
from referee.frozen import FrozenMap
from referee.grid import Grid
from referee.hidden import EVERYONE, NOTHING, Audience, State
from referee.turns import TABLE, Outcome, Turn

T = TypeVar("T")
Settings = TypeVar("Settings")
Public = TypeVar("Public")
Private = TypeVar("Private")

# The keys of the core's own notes.
OUT, SEALED = "core/out", "core/sealed"


@frozen
class Setup(Generic[Settings]):
    """What is fixed for a whole match, and known to all.

    `sides` gives each side's seats, `options` each option's value, and `settings` whatever the
    game's `prepare` made of them. `revisions` has that of the game and of each house rule, by name:
    a record from an earlier one is played under it.
    """

    game: str
    seats: tuple[str, ...]
    sides: FrozenMap[str, tuple[str, ...]]
    options: FrozenMap[str, Any]
    house_rules: tuple[str, ...]
    settings: Settings
    _answers: Mapping[str, Callable[..., Any]] = field(default=NOTHING, eq=False, repr=False)
    _unchanged: frozenset[str] = field(default=frozenset(), eq=False, repr=False)
    revisions: FrozenMap[str, int] = NOTHING
    _added: tuple[object, ...] = field(default=(), repr=False)
    # For each seat, the seats that have one private part with it, itself included.
    _sharing: Mapping[str, tuple[str, ...]] = field(default=NOTHING, eq=False, repr=False)

    @property
    def revision(self) -> int:
        """The revision of the game's own rules that this match is played under."""
        return self.revisions[self.game]

    @property
    def grid(self) -> Grid | None:
        """The `grid` of the settings, which is the one that cells in actions refer to."""
        return getattr(self.settings, "grid", None)

    @property
    def fleet(self) -> Fleet | None:
        """The `fleet` of the settings, which has the ships that actions name."""
        fleet = getattr(self.settings, "fleet", None)
        return fleet if isinstance(fleet, Fleet) else None

    def side_of(self, seat: str) -> str:
        """The side that a seat plays for."""
        return next(side for side, seats in self.sides.items() if seat in seats)

    def opponent(self, side: str) -> str:
        """The other of two sides. In a game without teams, each seat is a side."""
        if len(self.sides) != 2 or side not in self.sides:
            raise LookupError(f"{side} has no one opponent: the sides are {', '.join(self.sides)}")
        one, other = self.sides
        return other if side == one else one

    def added(self, kind: type[T]) -> tuple[T, ...]:
        """All of one kind that the house rules add, in the order of their names."""
        return tuple(thing for thing in self._added if isinstance(thing, kind))

    def enforces(self, rule: str) -> bool:
        """Whether a rule is in force, neither waived nor replaced. The game's need no prefix."""
        return rule in self._unchanged

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled view is data; the rules' code stays behind.
        known = self.game, self.seats, self.sides, self.options, self.house_rules, self.settings
        return Setup, (*known, NOTHING, frozenset(), self.revisions, self._added, self._sharing)


def sharers(setup: Setup[Any], seat: Any) -> tuple[str, ...]:
    """The seats whose private part is this seat's. A spectator and the table have none."""
    return setup._sharing.get(seat, ())


@define
class View(Generic[Settings, Public, Private]):
    """The public part of the state, and the `private` part of `seat`.

    A spectator's view has no seat and no private part. The view of `table` also has every seat's
    part, through `private_of`, and the `secret` one.
    """

    setup: Setup[Settings] = field(repr=False)
    settings: Settings = field(repr=False, eq=False)
    seat: str
    turn: Turn
    public: Public
    private: Private
    outcome: Outcome | None = None
    _notes: Mapping[Audience, FrozenMap[str, Any]] = NOTHING
    _privates: Mapping[str, Private] = NOTHING
    secret: Any = None

    @property
    def options(self) -> FrozenMap[str, Any]:
        """The value of each option, the house rules' too."""
        return self.setup.options

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in playing order."""
        return self.setup.seats

    @property
    def grid(self) -> Grid:
        """The game's grid."""
        if (grid := self.setup.grid) is None:
            raise AttributeError(f"{self.setup.game} has no grid")
        return grid

    @property
    def fleet(self) -> Fleet:
        """The game's fleet."""
        if (fleet := self.setup.fleet) is None:
            raise AttributeError(f"{self.setup.game} has no fleet")
        return fleet

    @property
    def out(self) -> tuple[str, ...]:
        """The sides that have been put out, in that order."""
        return self._notes.get(EVERYONE, NOTHING).get(OUT, ()) if self._notes else ()

    @property
    def sealed(self) -> tuple[Any, ...]:
        """The sealed orders that the seat has written so far, as actions."""
        written: tuple[Any, ...] = self._notes.get(self.seat, NOTHING).get(SEALED, ())
        return written

    def private_of(self, seat: str) -> Private | None:
        """The private part of a seat, or None if this view may not see it."""
        return self.private if seat == self.seat else self._privates.get(seat)

    def ask(self, question: str, *details: Any) -> Any:
        """The answer to one of the game's questions, as the house rules have adjusted it."""
        return self.setup._answers[question](self, *details)


AnyView = View[Any, Any, Any]


def view_of(setup: Setup[Any], state: State, seat: Any) -> AnyView:
    """What a seat may know, built up from the parts that are its to see."""
    turn, public, outcome, notes = state.turn, state.public, state.outcome, state.notes
    if seat == TABLE:
        hidden = state.private, state.secret
        return View(setup, setup.settings, seat, turn, public, None, outcome, notes, *hidden)
    private, known = state.private.get(seat), notes and _known_to(seat, notes)
    return View(setup, setup.settings, seat, turn, public, private, outcome, known)


def _known_to(seat: str | None, notes: FrozenMap[Audience, T]) -> FrozenMap[Audience, T]:
    if len(notes) == 1 and EVERYONE in notes:
        return notes
    return FrozenMap({who: kept for who, kept in notes.items() if who in (EVERYONE, seat)})


notes_of: Callable[[AnyView], Mapping[Audience, FrozenMap[str, Any]]] = attrgetter("_notes")
"""What house rules keep, by who may know it, as far as the view may see."""
