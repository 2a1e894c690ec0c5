"""The scratch pad on which an effect works out what an action does."""

from typing import Any, Protocol

from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, Audience, State
from referee.rules.actions import Action
from referee.rules.chance import Chance, ChanceFeed
from referee.rules.events import Disclosed, Event, Said
from referee.rules.view import Private, Public, Settings, Setup, View


class _Rules(Protocol):
    def ends(self, step: "AnyStep") -> bool: ...

    def allows(self, step: "AnyStep", seat: str, action: Action) -> bool: ...


class Step(View[Settings, Public, Private]):
    """A view that sees everything and takes changes. `seat` is whoever acts.

    Assign new immutable values to `turn`, `public`, `private` and `secret`. They count only once
    the whole step has run, so a crash or a pause for real dice leaves the match as it was. A step
    may be run again, and must then do the same.
    """

    __slots__ = ("_audiences", "_chance", "_events", "_luck", "_rules")

    _privates: FrozenMap[str, Private]
    _notes: FrozenMap[Audience, FrozenMap[str, Any]]

    def __init__(
        self,
        setup: Setup[Settings],
        state: State,
        seat: str,
        luck: ChanceFeed,
        rules: _Rules,
    ) -> None:
        self.setup = setup
        self.settings = setup.settings
        self.seat = seat
        self.turn = state.turn
        self.public = state.public
        self._privates = privates = state.private  # type: ignore[assignment]
        self.private = privates.get(seat)  # type: ignore[assignment]
        self.secret = state.secret
        self._notes = state.notes
        self.outcome = None
        self._luck = luck
        self._rules = rules
        self._chance: Chance | None = None
        self._events: list[Event] = []
        # Who may see each event that is not for everyone, by its place in the list.
        self._audiences: dict[int, tuple[str, ...]] | None = None

    @property
    def chance(self) -> Chance:
        """The dice and the cards."""
        if self._chance is None:
            self._chance = Chance(self._luck, self.emit)
        return self._chance

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this step has emitted so far, whoever may see it."""
        return tuple(self._events)

    def set_private(self, seat: str, part: Private) -> None:
        """Replace the private part of any seat."""
        if seat == self.seat:
            self.private = part
        else:
            self._privates = self._privates.set(self._seated(seat), part)

    def emit(self, event: Event, to: Audience = EVERYONE) -> None:
        """Tell everyone, or only some seats, that something happened."""
        if not isinstance(event, Event):
            raise TypeError(f"emit() takes an Event, not {event!r}; for a sentence, use say()")
        if to is not EVERYONE:
            if self._audiences is None:
                self._audiences = {}
            seats = (to,) if isinstance(to, str) else to
            self._audiences[len(self._events)] = tuple(map(self._seated, seats))
        self._events.append(event)

    def say(self, sentence: str, to: Audience = EVERYONE, *, reveals: bool = False) -> None:
        """Emit a plain sentence. Pass `reveals` if it tells of something that was secret."""
        self.emit(Disclosed(sentence) if reveals else Said(sentence), to)

    def ends(self) -> bool:
        """Whether the game would be over if the step stopped here."""
        return self._rules.ends(self)

    def allows(self, seat: str, action: Action) -> bool:
        """Whether the seat could play the action if the step stopped here, by every check.

        With this a game passes a turn that has no legal move, whichever house rules are on.
        """
        return self._rules.allows(self, self._seated(seat), action)

    def _seated(self, seat: str) -> str:
        if seat not in self.setup.seats:
            raise ValueError(f"{seat!r} is not a seat of this match")
        return seat


AnyStep = Step[Any, Any, Any]
