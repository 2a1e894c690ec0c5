"""An actor's token: a digest of its own moves and of the public steps that changed its situation.

It is made only from what the actor knows, so it tells nothing, and a resumed match has the same.
The number of the game in its series and of the take-backs keep a token from ever coming back.
"""

from collections.abc import Callable, Iterator

from attrs import evolve

from referee.continuity import TakeBacks, seen_by_action
from referee.hidden import NOTHING, seats_in
from referee.match.history import digest, meaning
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry, Waiting
from referee.rules.actions import Action
from referee.rules.events import Drew, Rolled
from referee.rules.verbs import open_fields
from referee.turns import TABLE, Turn


class Tokens:
    """One actor's tokens, past and present. `history` is the digest without the take-backs."""

    def __init__(self, book: Rulebook, game: int, actor: str) -> None:
        self._book, self.actor = book, actor
        self.history = digest(book.game.name, book.setup.seats, actor, game)
        # Each step so far, with the history before it.
        self._steps: list[tuple[str, Entry]] = []

    def add(self, entry: Entry) -> "Tokens":
        before, self.history = self.history, self._after(self.history, entry)
        self._steps.append((before, entry))
        return self

    def present(self, take_backs: TakeBacks, paused: Entry | None) -> str:
        history = self._after(self.history, paused) if paused else self.history
        return self._token(history, take_backs, len(self._steps))

    def has_played(
        self, token: object, action: Action, take_backs: TakeBacks, paused: Entry | None
    ) -> bool:
        """Whether the actor played that action when it had that token, and the action stands."""
        return any(
            entry.seat == self.actor
            and entry.action == action
            and self._token(history, take_backs, number) == token
            for number, history, entry in self._latest_first(paused)
        )

    def has_supplied(
        self,
        token: object,
        fits: Callable[[str], bool],
        take_backs: TakeBacks,
        paused: Entry | None,
    ) -> bool:
        """Whether an outcome that `fits` was supplied when the actor had that token."""
        for number, history, entry in self._latest_first(paused):
            turn = entry.earlier.turn if entry.earlier else self._book.first.turn
            places = (n for n, event in enumerate(entry.events) if isinstance(event, Rolled | Drew))
            for place, outcome in zip(places, entry.outcomes, strict=False):
                if fits(outcome):
                    so_far = evolve(entry, events=entry.events[:place], turn=turn)
                    if self._token(self._after(history, so_far), take_backs, number) == token:
                        return True
        return False

    def _latest_first(self, paused: Entry | None) -> Iterator[tuple[int, str, Entry]]:
        if paused:
            yield len(self._steps), self.history, paused
        for number in reversed(range(len(self._steps))):
            yield number, *self._steps[number]

    def _token(self, history: str, take_backs: TakeBacks, next_step: int) -> str:
        seen = seen_by_action(take_backs, next_step - 1).get(self.actor)
        return digest(history, seen) if seen else history

    def _after(self, history: str, entry: Entry) -> str:
        book = self._book
        if (news := news_in(book, entry, self.actor)) is None:
            return history
        with book.blaming(
            book.plans[type(entry.action)].verb.name if entry.action else "the set-up"
        ):
            return digest(history, _standing(entry.turn, self.actor), list(map(meaning, news)))


def news_in(book: Rulebook, entry: Entry, actor: str) -> tuple[object, ...] | None:
    """What in a step changes an actor's token, or None if the step leaves it alone."""
    if actor in (entry.seat, TABLE):
        return entry.action, *entry.seen_by(actor)
    before, after = (
        entry.earlier and _standing(entry.earlier.turn, actor),
        _standing(entry.turn, actor),
    )
    # Another seat may act while this one is choosing, as in a draft.
    alongside = entry.seat != TABLE and before == (entry.turn.phase, True)
    verb = entry.action and book.plans[type(entry.action)].verb
    is_apart = verb and (alongside or (verb.secret and not open_fields(verb)))
    is_partner = entry.seat in book.setup.sides[book.setup.side_of(actor)]
    news = () if is_apart and not is_partner else entry.seen_by(actor)
    return news if news or before != after else None


def notices_outcome(book: Rulebook, paused: Waiting, actor: str) -> bool:
    """Whether the outcome that a step waits for will change an actor's token."""
    audience = seats_in(paused.request.seen_by)
    if actor != TABLE and audience is not None and actor not in audience:
        return False
    only_a_roll = evolve(paused.entry, events=(Rolled("", 0, ""),), audiences=NOTHING)
    return bool(news_in(book, only_a_roll, actor))


def _standing(turn: Turn, actor: str) -> tuple[str, bool]:
    return turn.phase, actor in turn.waiting
