"""A match: the interface that a program embeds."""

from random import Random
from typing import TYPE_CHECKING, Any, Self

from referee.errors import CRASH, Illegal, Unreadable, Violation
from referee.match import choosing
from referee.match.choosing import Choices
from referee.match.engine import SET_UP, Play
from referee.match.history import Played, steps_after
from referee.match.sources import Source, SystemDice
from referee.records.record import Record, Tag
from referee.rulebook.assembly import assemble
from referee.rulebook.ruling import Ruling, refusal
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, Impossible
from referee.rules.events import Ended, Event
from referee.rules.options import as_text
from referee.rules.view import AnyView
from referee.text import count, fold
from referee.turns import TABLE, Outcome

if TYPE_CHECKING:
    from referee.scene import Scene

_PAUSED = refusal("core/chance", "play is paused until the roll or the card is supplied")


class Match(Play):
    """A game in play. `referee.start` and `referee.resume` make one.

    Every call is atomic, so threads may share a match. `record`, `fork`, `undo`, `chance_request`,
    `supply` and anything asked as `table` are for the host only.
    """

    __slots__ = ()

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._book.game.name

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in playing order."""
        return self._book.setup.seats

    @property
    def waiting(self) -> tuple[str, ...]:
        """The seats that may act now, or `table`. None may while a roll or a card is awaited."""
        return () if self._paused else self._state.turn.waiting

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None until it has."""
        return self._state.outcome

    @property
    def scores(self) -> dict[str, int]:
        """Each side's points so far, as a spectator may know them."""
        return self._book.scores(self._state)

    @property
    def warnings(self) -> tuple[Violation, ...]:
        """Advice about the match as a whole, which anyone may see."""
        return self._book.remarks(self._state)

    def judge(self, seat: str, action: Action | str) -> Ruling:
        """The ruling on an action, without playing it."""
        book = self._book
        seat = book.language.actor(seat)
        action = book.language.action(seat, action)
        with self._lock:
            return _PAUSED if self._paused else book.judge(book.view(self._state, seat), action)

    def play(self, seat: str, action: Action | str) -> tuple[Event, ...]:
        """Play an action, and return the events that its seat may see. Raises `Illegal`."""
        book, typed = self._book, action
        if type(seat) is not str or seat not in book.actors:
            seat = book.language.actor(seat)
        if type(typed) not in book.typed or isinstance(typed, str):
            typed = book.language.action(seat, action)
        # `with` would cost twice as much.
        self._lock.acquire()
        try:
            ruling = _PAUSED if self._paused else book.judge(book.view(self._state, seat), typed)
            if ruling.violations:
                raise Illegal(ruling.violations)
            link = self._take(seat, typed)
        finally:
            self._lock.release()
        # With no audiences, every event is for everyone.
        return link[-2] if link[-1] is None else _for_actor(Played(*link[1:]))

    def choices(self, seat: str | None) -> Choices:
        """What a seat may do now. A spectator may do nothing."""
        with self._lock:
            idle = self._paused or seat is None
            return Choices() if idle else choosing.choices(self._book, self.view(seat))

    def random_action(self, seat: str, rng: Random) -> Action | None:
        """A legal action at random, or None if none is found. It never resigns or takes back."""
        if not hasattr(rng, "random"):
            raise Unreadable(f"rng is a random.Random, not {rng!r}")
        book = self._book
        view = book.view(self._state, book.language.actor(seat))
        return None if self._paused else choosing.random_action(book, view, rng)

    def view(self, seat: str | None) -> AnyView:
        """What a seat may know. With None it is a spectator's view; `table` sees everything."""
        return self._book.view(self._state, self._viewer(seat))

    def scene(self, seat: str | None) -> "Scene":
        """A picture of `view(seat)`, which `referee.drawing` draws as text or SVG."""
        from referee.match.picture import scene_of

        return scene_of(self._book, self._state, self._viewer(seat), self._paused is not None)

    def events(self, seat: str | None, since: int = 0) -> tuple[Event, ...]:
        """The events that a seat may see, from its own number `since` on, counting from 0."""
        seat = self._viewer(seat)
        if type(since) is not int or since < 0:
            raise Unreadable(f"since is a whole number, 0 or more, not {since!r}")
        with self._lock:
            known, heard = self._heard.get(seat, (None, []))
            for played in steps_after(self._past, known):
                heard += played.seen_by(seat)
            self._heard[seat] = self._past, heard
            recent = self._paused[0].seen_by(seat) if self._paused else ()
            return (*heard[since:], *recent[max(0, since - len(heard)) :])  # type: ignore[arg-type]

    def _viewer(self, seat: str | None) -> str | None:
        return None if seat is None else self._book.language.actor(seat)

    @property
    def chance_request(self) -> ChanceRequest | None:
        """What must be rolled or drawn at the table before play can go on, if anything."""
        paused = self._paused
        return paused[1] if paused else None

    def supply(self, value: int | str) -> tuple[Event, ...]:
        """Give the result of the `chance_request`, and return the acting seat's new events."""
        with self._lock:
            if self._paused is None:
                raise Illegal([Violation("core/chance", "no roll or card is awaited")])
            before, request = self._paused
            try:
                outcome = f"{request.what} {request._read(value)}"
            except Impossible as impossible:
                raise Illegal([Violation("core/chance", impossible.message)]) from None
            after = self._take(before.seat, before.action, (*before.outcomes, outcome))
            return _for_actor(Played(*after[1:]))[len(_for_actor(before)) :]

    def record(self) -> Record:
        """The whole game, secrets included. `str()` of it is the notation."""
        with self._lock:
            return self._record()

    def fork(self, chance: Source | None = None) -> "Match":
        """A copy that goes its own way, with its own source of chance and no journal."""
        with self._lock:
            twin = Match(self._book, SystemDice(), self._tags, self._first_outcome)
            twin._state, twin._past, twin._paused = self._state, self._past, self._paused
            twin._luck = self._luck
        twin._hand_over(source_of(chance))
        twin._go_on()
        return twin

    def undo(self, steps: int = 1, *, force: bool = False) -> None:
        """Take back the last actions. Going back past a roll, a card or a reveal needs `force`."""
        with self._lock:
            played = self._steps()
            if type(steps) is not int or not 0 < steps < len(played):
                problem = f"cannot take back {steps!r} of {count(len(played) - 1, 'action')}"
                raise Illegal([Violation("core/undo", problem)])
            if not force and any(map(_reveals, played[-steps:])):
                problem = (
                    "a roll, a card or a reveal lies between, so it must be forced (force=True)"
                )
                raise Illegal([Violation("core/undo", problem)])
            earlier = Match(self._book, SystemDice(), self._tags, self._first_outcome)
            earlier._repeat(step[:3] for step in played[:-steps])
            if self._keeper:
                self._keeper.rewrite(str(earlier._record()))
            now, first = earlier._luck.count, self._luck.first
            self._luck = ChanceFeed(self._luck.source, now, min(now, first))
            self._state, self._past, self._paused = earlier._state, earlier._past, None
            self._heard = {}

    def rematch(self, chance: Source | None = None) -> "Match":
        """The next game of a series. It goes on with this one's source of chance by default."""
        with self._lock:
            book, state, luck = self._book, self._state, self._luck
        if state.outcome is None:
            raise Illegal([Violation("core/turn", "a rematch starts only once the game is over")])
        try:
            changes = book.game.rematch(book.view(state, TABLE)) if book.game.rematch else {}
        except CRASH as error:
            raise book.blame(error, "the rematch") from error
        options = {fold(name): (name, text) for name, text in book.terms.given}
        options |= {fold(name): (name, as_text(value)) for name, value in changes.items()}
        terms = book.terms.house_rules, tuple(options.values()), book.terms.plugins
        match = Match(assemble(self.game, self.seats, *terms), source_of(chance), self._tags)
        if chance is None:
            match._first_outcome, match._luck = luck.count, luck
        match._take(*SET_UP)
        return match

    def close(self) -> None:
        """Let go of the journal, if there is one. `with` does this too."""
        with self._lock:
            if self._keeper:
                self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            terms = self._book.terms
            book = self.game, self.seats, terms.house_rules, terms.given, terms.plugins
            steps = [(s.seat, s.action and str(s.action), s.outcomes) for s in self._steps()]
            return _unpickle, (book, steps, self._tags, self._first_outcome, self._luck)

    def __repr__(self) -> str:
        state = self.outcome or f"waiting for {', '.join(self.waiting) or 'chance'}"
        return f"<Match of {self.game}, {state}>"

    def _repr_svg_(self) -> str:
        """Jupyter shows a spectator's picture."""
        from referee.drawing import to_svg

        return to_svg(self.scene(None))


def source_of(chance: object) -> Source:
    if chance is None:
        return SystemDice()
    if not isinstance(chance, Source):
        raise Unreadable(
            f"chance is Seeded(seed), Scripted(outcomes), TableDice() or None, not {chance!r}"
        )
    return chance


def _for_actor(played: Played) -> tuple[Event, ...]:
    # Whatever the table does is done in front of everyone.
    return played.seen_by(None if played.seat == TABLE else played.seat)


def _reveals(played: Played) -> bool:
    # Most endings follow from what all knew already; what led to one is a reveal by itself.
    return bool(played.outcomes) or any(
        event.reveals and not isinstance(event, Ended) for event in played.events
    )


def _unpickle(
    terms: tuple[Any, ...], steps: list[Any], tags: tuple[Tag, ...], first_outcome: int, luck: Any
) -> Match:
    match = Match(assemble(*terms), SystemDice(), tags, first_outcome)
    read = match._book.language.action
    match._repeat((seat, text and read(seat, text), outcomes) for seat, text, outcomes in steps)
    match._luck = luck
    return match
