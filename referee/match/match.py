"""A match: the interface that a program embeds.

Schemas and pictures are imported on use: they would slow every start.
"""

import json
from random import Random
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve

from referee.budget import Budget
from referee.data import to_data
from referee.errors import Illegal, Unreadable, Violation
from referee.match import changes, choosing, loose_words, opponent, sampling
from referee.match.changes import GivenAction, until_it_counts
from referee.match.choosing import Choices
from referee.match.engine import Engine, Keeper
from referee.match.history import told_to_actor
from referee.match.own_record import own_record
from referee.match.recording import as_move
from referee.match.series import next_game
from referee.match.sources import Source, source_of
from referee.match.viewers import Viewers
from referee.record import Move, Record
from referee.records.read.notation import action_and_answer
from referee.rulebook.in_force import RulesInForce, Secrecy, rules_in_force, secrecy_of
from referee.rulebook.ruling import Ruling
from referee.rules.actions import Action
from referee.rules.chance import ChanceRequest
from referee.rules.events import Event
from referee.rules.solvers import Trials
from referee.rules.view import AnyView
from referee.turns import TABLE, Outcome

if TYPE_CHECKING:
    from referee.scene import Scene
else:
    Scene = Any  # The type hints can then be read without loading pictures.


class Match:
    """A game in play. `referee.start` and `referee.resume` make one.

    Every call is atomic, so threads may share a match. The whole `record`, `fork`, `undo`,
    `chance_request`, `supply` and anything asked as `table` are for the host only.
    """

    __slots__ = ("__weakref__", "_book", "_engine", "_lock", "_viewers")

    def __init__(self, engine: Engine) -> None:
        self._engine, self._book = engine, engine.book
        self._viewers = Viewers(engine)
        self._lock = RLock()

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
        now = self._engine.position
        return () if now.paused else now.state.turn.waiting

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None until it has."""
        return self._engine.position.state.outcome

    @property
    def scores(self) -> dict[str, int]:
        """Each side's points so far, as a spectator may know them."""
        return self._book.scores(self._engine.position.state)

    @property
    def warnings(self) -> tuple[Violation, ...]:
        """Advice about the match as a whole, which anyone may see."""
        return self._book.remarks(self._engine.position.state)

    def describe(self) -> dict[str, Any]:
        """What `referee.describe` gives, for this match's own seats, house rules and options."""
        from referee.data.describing import description_of

        return description_of(self._book)

    @property
    def rules(self) -> RulesInForce:
        """The `game`, its `verbs`, its rules `by_id` and its `deck`, house rules included."""
        return rules_in_force(self._book)

    @property
    def secrecy(self) -> Secrecy:
        """Who has something to hide, for players who share a screen.

        It is `seats` if any seat holds a secret or may now make one, `table` if only the referee
        holds one, and otherwise `none`.
        """
        return secrecy_of(self._book, self._engine.position.state)

    @property
    def last_move(self) -> Move | None:
        """The latest action as the whole `record` has it, if there is one."""
        now = self._engine.position
        return as_move(self._book, now.latest, not now.paused) if now.latest.action else None

    def read(self, seat: str, text: str) -> tuple[Action, str | None]:
        """The action in a seat's words, and any answer after `->` as a record would write it."""
        (words, answer), language = action_and_answer(text), self._book.language
        action = changes.parse(self._engine, seat, words)[1]
        return action, answer and language.written(action, language.answer(action, answer))[1]

    def judge(self, seat: str, action: GivenAction, *, token: str | None = None) -> Ruling:
        """The ruling on an action, without playing it."""
        book = self._book
        seat, typed = changes.parse(self._engine, seat, action)
        with self._lock:
            now = self._engine.position
            refused = changes.stale_or_paused(self._engine, self._viewers, seat, typed, token)
        if refused is not None:
            return refused
        ruling = book.judge(view := book.view(now.state, seat), typed)
        if ruling.violations and isinstance(action, str):
            loose_words.refuse_loose_name(ruling.violations, book, view, action)
        if not ruling.violations:
            book.language.refuse_unwritable(typed)
        return ruling

    def play(
        self, seat: str, action: GivenAction, *, token: str | None = None
    ) -> tuple[Event, ...]:
        """Play an action, and return the events that its seat may see. Raises `Illegal`.

        The action is typed, text, or what `to_data` gives. With the seat's `token`, it is refused
        as `core/stale` if that moment has passed; `facts["played"]` then says whether this very
        action was played with this token.
        """
        seat, typed = changes.parse(self._engine, seat, action)
        try:
            with self._lock:
                entry = changes.play(self._engine, self._viewers, seat, typed, token)
        except Illegal as error:
            if isinstance(action, str):
                loose_words.refuse_loose_name(error.violations, self._book, self.view(seat), action)
            raise
        return told_to_actor(entry) if entry.audiences else entry.events

    def token(self, seat: str) -> str:
        """Text that stands for a seat's present moment, to pass to `play` with its next action.

        It changes when the seat acts, or a public step changes its situation, and it never
        comes back. It tells the seat nothing, and a resumed match has the same.
        """
        seat = self._book.language.actor(seat)
        with self._lock:
            return self._viewers.token(seat)

    def has_move(self, seat: str) -> bool:
        """Whether a seat is waited for and can do more than resign, so that its clock runs."""
        book, now = self._book, self._engine.position
        view = book.view(now.state, book.language.actor(seat))
        return not now.paused and view.seat in view.turn.waiting and choosing.has_move(book, view)

    def choices(self, seat: str | None) -> Choices:
        """What a seat may do now. A spectator may do nothing."""
        book, now = self._book, self._engine.position
        if now.paused or seat is None:
            return Choices()
        return choosing.choices(book, book.view(now.state, book.language.actor(seat)))

    def random_action(self, seat: str, rng: Random) -> Action | None:
        """A legal action at random, or None if none is found. It never resigns or takes back."""
        _refuse_bad_rng(rng)
        book, now = self._book, self._engine.position
        view = book.view(now.state, book.language.actor(seat))
        action = None if now.paused else choosing.random_action(book, view, rng)
        self._engine.vetted = now, view.seat, action
        return action

    def computer_action(
        self, seat: str, rng: Random, *, budget: int | None = None
    ) -> Action | None:
        """A good legal action, or None as for `random_action`.

        It depends only on what the seat knows, on `rng`, and on the `budget` of steps to think in.
        """
        _refuse_bad_rng(rng)
        seat, steps = self._book.language.actor(seat), Budget(budget)
        with self._lock:
            return opponent.computer_action(self, self._viewers.knowledge(seat), rng, steps)

    def hint(self, seat: str, *, budget: int | None = None) -> Any:
        """What a seat can work out, in the game's own terms. Raises `Undecided` if it has none."""
        seat, steps = self._book.language.actor(seat), Budget(budget)
        with self._lock:
            known = sampling.knowledge_at_rest(self._engine, self._viewers, seat)
        return sampling.hint(known, steps)

    def view(self, seat: str | None) -> AnyView:
        """What a seat may know. With None it is a spectator's view; `table` sees everything."""
        return self._book.view(self._engine.position.state, self._viewer(seat))

    def scene(self, seat: str | None) -> "Scene":
        """A picture of `view(seat)`, which `referee.drawing` draws as text or SVG."""
        from referee.match.picture import scene_of

        now = self._engine.position
        return scene_of(self._book, now.state, self._viewer(seat), now.paused is not None)

    def events(self, seat: str | None, since: int = 0) -> tuple[Event, ...]:
        """The events that a seat may see, from its own number `since` on, counting from 0."""
        seat = self._viewer(seat)
        if type(since) is not int or since < 0:
            raise Unreadable(
                "since is a whole number, 0 or more, not {got}", code="bad-number", got=repr(since)
            )
        with self._lock:
            return self._viewers.events(seat, since)

    def update(self, seat: str | None, cursor: str | None = None) -> dict[str, Any]:
        """All that a client needs, of one moment, ready for JSON.

        That is the seat's `view`, `choices` and `token`, the `outcome`, the `events` since the
        `cursor`, and the next `cursor`. If what the cursor had seen was taken back, `reset` is
        true and the events start from the beginning.
        """
        seat = self._viewer(seat)
        with self._lock:
            seen, latest = self._viewers.since(seat, cursor)
            news = {
                "view": self.view(seat),
                "choices": self.choices(seat),
                "token": None if seat is None else self.token(seat),
                "outcome": self.outcome,
                "events": self.events(seat, seen or 0),
                "cursor": latest,
                "reset": seen is None,
            }
        data: dict[str, Any] = self.to_data(news)
        return data

    def to_data(self, thing: object) -> Any:
        """`referee.to_data` for a part of this match. If it is not JSON, a plugin is blamed."""
        with self._book.blaming("its data"):
            data = to_data(thing)
            json.dumps(data, allow_nan=False)
        return data

    def _viewer(self, seat: str | None) -> str | None:
        return None if seat is None else self._book.language.actor(seat)

    @property
    def chance_request(self) -> ChanceRequest | None:
        """What must be rolled or drawn at the table before play can go on, if anything."""
        paused = self._engine.position.paused
        return evolve(paused.request, seat=paused.entry.seat) if paused else None

    def supply(self, value: int | str, *, token: str | None = None) -> tuple[Event, ...]:
        """Give the result of the `chance_request`, and return the acting seat's new events.

        `token` works as for `play`. It is the table's, or that of a seat that sees the result.
        """
        with self._lock:
            return until_it_counts(changes.supply, self._engine, self._viewers, value, token)

    def record(self, seat: str | None = TABLE) -> Record:
        """The whole game, secrets included. `str()` of it is the notation.

        Given a seat, or None for a spectator, it is the game as that viewer knows it. A secret
        field is `?`, and another seat's sealed orders appear once opened. A wholly secret action
        needs the stand-in of the game's `Solver`. Without one, or after a roll or a card that the
        viewer has not seen, this raises `Unreadable`.
        """
        seat = self._viewer(seat)
        with self._lock:
            if seat == TABLE:
                return self._engine.record()
            return own_record(self._engine, seat)

    def sample(self, seat: str | None, rng: Random, *, budget: int | None = None) -> "Match":
        """A match that looks the same to a seat, with all that it cannot know drawn afresh.

        It depends only on what the seat knows and on `rng`, as does its later chance. Raises
        `Undecided` if no fair one can be drawn, or none within a `budget` of steps.
        """
        _refuse_bad_rng(rng)
        seat, steps = self._viewer(seat), Budget(budget)
        with self._lock:
            return Match(sampling.sampled(self._engine, self._viewers, seat, rng, steps))

    def fork(self, chance: Source | None = None) -> "Match":
        """A copy that goes its own way, with its own source of chance and no journal."""
        return Match(self._engine.fork(source_of(chance)))

    def undo(
        self,
        steps: int = 1,
        *,
        seat: str | None = None,
        force: bool = False,
        token: str | None = None,
    ) -> None:
        """Take back the last actions or, given a `seat`, its last actions and all that followed.

        Going back past a roll, a card or a reveal needs `force`. With the seat's `token`, or
        without a seat the table's, a repeated request is refused as `core/stale`.
        """
        seat = self._viewer(seat)
        with self._lock:
            until_it_counts(changes.undo, self._engine, self._viewers, steps, seat, force, token)

    def rematch(self, chance: Source | None = None) -> "Match":
        """The next game of a series. It goes on with this one's source of chance by default."""
        return Match(next_game(self._engine, chance))

    def close(self) -> None:
        """Let go of the journal, if there is one. `with` does this too."""
        with self._lock:
            if self._engine.keeper:
                self._engine.keeper.close()

    def _trials(self, seat: str) -> Trials:
        with self._lock:
            return self._viewers.knowledge(None).trials(seat)

    def _keep_with(self, keeper: Keeper) -> None:
        with self._lock:
            if self._engine.keeper is not None:
                problem = "this match is kept in a journal or a store already; give a fork of it"
                raise Unreadable(problem, code="kept-already")
            keeper.begin(self._engine)
            self._engine.keeper = keeper

    def _catch_up(self) -> None:
        with self._lock:
            self._engine.catch_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return _unpickle, self._engine.pickled()

    def __repr__(self) -> str:
        state = self.outcome or f"waiting for {', '.join(self.waiting) or 'chance'}"
        return f"<Match of {self.game}, {state}>"

    def _repr_svg_(self) -> str:
        """Jupyter shows a spectator's picture."""
        from referee.drawing import to_svg

        return to_svg(self.scene(None))


keep_with = Match._keep_with
"""Have a journal or a store keep a match, from its start on."""

catch_up = Match._catch_up
"""Apply the steps that other writers have kept."""


def _refuse_bad_rng(rng: object) -> None:
    if not hasattr(rng, "random"):
        raise Unreadable("rng is a random.Random, not {got}", code="bad-rng", got=repr(rng))


def _unpickle(*pickled: Any) -> Match:
    return Match(Engine.unpickled(*pickled))
