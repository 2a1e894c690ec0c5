"""What each viewer of one match has seen so far, kept up to date as it is asked for."""

from functools import partial

from attrs import evolve

from referee.frozen import FrozenMap
from referee.match.engine import Engine, Origin
from referee.match.history import PerViewer
from referee.match.knowledge import EventsSeen, Knowledge
from referee.match.meddling import InPlay
from referee.match.tokens import Token
from referee.rulebook.running import Entry
from referee.rules.events import Event
from referee.turns import TABLE


class Viewers:
    """The caller holds the match's lock."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._seen = PerViewer(EventsSeen, EventsSeen.add)
        self._in_play = PerViewer(self._nothing_played, self._played)
        self._tokens: PerViewer[Token] = PerViewer(
            partial(Token.first, engine.book), partial(_token_after, engine.origin)
        )

    def events(self, seat: str | None, since: int) -> tuple[Event, ...]:
        now = self._engine.position
        heard = self._seen.of(seat, now.last).events
        recent = now.paused.entry.seen_by(seat) if now.paused else ()
        return (*heard[since:], *recent[max(0, since - len(heard)) :])

    def token(self, seat: str) -> str:
        now = self._engine.position
        token = self._tokens.of(seat, now.last)
        return (token.after(now.paused.entry) if now.paused else token).text

    def knowledge(self, seat: str | None) -> Knowledge:
        book, now = self._engine.book, self._engine.position
        known = Knowledge.of(book, now.state, self._seen.of(seat, now.last))
        origin = self._engine.origin
        if origin and origin.hidden_chance and seat not in (origin.seat, None, TABLE):
            return evolve(known, has_forgotten=True)
        return known

    def meddling(self) -> FrozenMap[str, str]:
        """What house rules have done so far that the game cannot allow for. All may know it."""
        return FrozenMap(self._in_play.of(None, self._engine.position.last).found)

    def _nothing_played(self, _: None) -> InPlay:
        book, origin = self._engine.book, self._engine.origin
        if origin is None:
            return InPlay(book, book.new_state(), {})
        return InPlay(book, origin.state, origin.meddling)

    def _played(self, so_far: InPlay, entry: Entry) -> InPlay:
        origin = self._engine.origin
        return so_far if origin and entry is origin.past else so_far.add(entry)


def _token_after(origin: Origin | None, token: Token, entry: Entry) -> Token:
    after = token.after(entry)
    if origin is not None and entry is origin.past and token.seat == origin.seat:
        return evolve(after, text=origin.token or after.text)
    return after
