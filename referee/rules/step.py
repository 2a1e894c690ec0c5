"""The scratch pad on which an effect works out what an action does."""

from collections.abc import Callable
from typing import Any, Protocol

from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, NOTHING, Audience, State
from referee.rules.actions import Action
from referee.rules.chance import Chance, ChanceFeed
from referee.rules.events import Disclosed, Event, Said
from referee.rules.view import Private, Public, Settings, Setup, View, notes_of
from referee.turns import Outcome


class StepRules(Protocol):
    setup: Setup[Any]
    interrupt: "Callable[[AnyStep, Event], None] | None"

    def ending(self, step: "AnyStep") -> Outcome | None: ...

    def allows(self, state: State, seat: str, action: Action) -> bool: ...


class Transcript:
    """What a step has rolled and told so far. It outlasts a step that is interrupted."""

    __slots__ = ("audiences", "events", "forced", "outcomes")

    def __init__(self) -> None:
        self.outcomes: list[str] = []
        self.events: list[Event] = []
        self.forced: tuple[tuple[str, Action], ...] = ()
        # Who may see each event that is not for everyone, by its place in the list.
        self.audiences: dict[int, tuple[str, ...]] = {}


class Step(View[Settings, Public, Private]):
    """A view that sees everything and takes changes. `seat` is whoever acts.

    Assign new immutable values to `turn`, `public`, `private` and `secret`. They count only once
    the whole step has run, so a crash or a pause for real dice leaves the match as it was. A step
    may be run again, and must then do the same.
    """

    __slots__ = ("_feed", "_rules", "_transcript")

    _privates: FrozenMap[str, Private]

    def __init__(
        self, rules: StepRules, state: State, seat: str, feed: ChanceFeed, transcript: Transcript
    ) -> None:
        self.setup = setup = rules.setup
        self.settings = setup.settings
        self.seat = seat
        self.turn = state.turn
        self.public = state.public
        self._privates = privates = state.private  # type: ignore[assignment]
        self.private = privates.get(seat)  # type: ignore[assignment]
        self.secret = state.secret
        self._notes = state.notes
        self.outcome = None
        self._rules = rules
        self._feed = feed
        self._transcript = transcript

    @property
    def chance(self) -> Chance:
        """The dice and the cards."""
        return Chance(self._feed, self._transcript.outcomes, self.emit)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this step has emitted so far, whoever may see it."""
        return tuple(self._transcript.events)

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
        told = self._transcript
        if to is not EVERYONE:
            seats = (to,) if isinstance(to, str) else to
            told.audiences[len(told.events)] = tuple(map(self._seated, seats))
        told.events.append(event)
        if self._rules.interrupt is not None:
            self._rules.interrupt(self, event)

    def say(self, sentence: str, to: Audience = EVERYONE, *, reveals: bool = False) -> None:
        """Emit a plain sentence. Pass `reveals` if it tells of something that was secret."""
        self.emit(Disclosed(sentence) if reveals else Said(sentence), to)

    def forced(self, seat: str, action: Action) -> None:
        """Say that this step makes a seat's only possible move for it, before any roll for it.

        A record may then write that move out, or leave it out.
        """
        self._transcript.forced += ((self._seated(seat), action),)

    def ends(self) -> bool:
        """Whether the game would be over if the step stopped here."""
        return self._rules.ending(self) is not None

    def allows(self, seat: str, action: Action) -> bool:
        """Whether the seat could play the action if the step stopped here, by every check.

        With this a game passes a turn that has no legal move, whichever house rules are on.
        """
        return self._rules.allows(self._state(), self._seated(seat), action)

    def _state(self) -> State:
        private, notes = self._privates, self._notes
        if self.private is not private.get(self.seat):
            private = private.set(self._seated(self.seat), self.private)
        return State(self.turn, self.public, private, self.secret, notes, self.outcome)  # type: ignore[arg-type]

    def _seated(self, seat: str) -> str:
        if seat not in self.setup.seats:
            raise ValueError(f"{seat!r} is not a seat of this match")
        return seat


AnyStep = Step[Any, Any, Any]

state_of = Step._state
"""The state as it would be if a step stopped here."""


def set_note(step: AnyStep, owner: Audience, key: str, value: object) -> None:
    notes = notes_of(step)
    step._notes = FrozenMap({**notes, owner: notes.get(owner, NOTHING).set(key, value)})
