"""What each viewer of one match has seen so far, kept up to date as it is asked for."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from attrs import evolve

from referee.audit.meddling import InPlay, Meddling
from referee.dice import Die
from referee.errors import Unreadable
from referee.match.engine import Engine, Origin
from referee.match.history import PerViewer, digest, meaning
from referee.match.knowledge import EventsSeen, Knowledge
from referee.match.tokens import Tokens, notices_outcome
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.ruling import Ruling, refusal
from referee.rulebook.running import Entry
from referee.rules.actions import Action
from referee.rules.events import Event
from referee.text import fold, tidy
from referee.turns import TABLE

_CURSOR = r"([0-9]{1,9})-[0-9a-f]+"


class Viewers:
    """The caller holds the match's lock."""

    def __init__(self, engine: Engine) -> None:
        self._engine, book, origin = engine, engine.book, engine.origin
        self._seen = PerViewer(EventsSeen, EventsSeen.add)
        # No method of this object is handed out: a cycle would keep a dropped match in memory.
        self._in_play: PerViewer[InPlay] = PerViewer(
            partial(_nothing_played, book, origin), partial(_played, origin)
        )
        self._tokens: PerViewer[Tokens] = PerViewer(
            partial(Tokens, book, engine.series.game), partial(_tokens_after, origin)
        )

    def events(self, seat: str | None, since: int) -> tuple[Event, ...]:
        now = self._engine.position
        heard = self._seen.of(seat, now.last).events
        recent = now.paused.entry.seen_by(seat) if now.paused else ()
        return (*heard[since:], *recent[max(0, since - len(heard)) :])

    def since(self, seat: str | None, cursor: object) -> tuple[int | None, str]:
        """How many events a cursor has seen, or None if they do not stand; and the latest one.

        A cursor is a count and a digest of those events, so any process can tell.
        """
        engine, counted = self._engine, 0 if cursor is None else _events_counted(cursor)
        seen, paused = self._seen.of(seat, engine.position.last), engine.position.begun
        kept = seen.cursors = seen.cursors or [f"0-{digest(seat, engine.series.game)}"]
        with engine.book.blaming("its data"):
            kept += _cursors_after(kept, seen.events[len(kept) - 1 :])
            recent = _cursors_after(kept, paused.seen_by(seat) if paused else ())
        stands = cursor in (None, *kept[counted : counted + 1], *recent)
        return counted if stands else None, (recent or kept)[-1]

    def token(self, actor: str) -> str:
        now = self._engine.position
        return self._tokens.of(actor, now.last).present(now.take_backs, now.begun)

    def stale_action(self, actor: str, action: Action, token: object) -> Ruling | None:
        """The refusal of an action whose token is not the actor's present one."""
        if token == self.token(actor):
            return None
        now = self._engine.position
        played = self._tokens.of(actor, now.last).has_played(
            token, action, now.take_backs, now.begun
        )
        return refusal("core/stale", "stale", seat=actor, played=played)

    def stale_outcome(self, value: object, token: object) -> Ruling | None:
        """The refusal of an outcome, unless its token is one that the outcome will change.

        Any other would let a double click answer two rolls.
        """
        book, now = self._engine.book, self._engine.position
        actors = (TABLE, *book.setup.seats)
        holder = next((actor for actor in actors if token == self.token(actor)), None)
        if holder is not None and (now.paused is None or notices_outcome(book, now.paused, holder)):
            return None
        fits = partial(_is_outcome, book, value)
        tokens = (self._tokens.of(actor, now.last) for actor in (() if holder else actors))
        by = (t.actor for t in tokens if t.has_supplied(token, fits, now.take_backs, now.begun))
        supplier = next(by, None)
        return refusal(
            "core/stale", "stale", seat=holder or supplier or TABLE, played=bool(supplier)
        )

    def knowledge(self, seat: str | None) -> Knowledge:
        book, now = self._engine.book, self._engine.position
        known = Knowledge.of(book, now.state, self._seen.of(seat, now.last))
        origin = self._engine.origin
        if origin and origin.hidden_chance and seat not in (origin.seat, None, TABLE):
            return evolve(known, has_forgotten=True)
        return known

    def meddling(self) -> tuple[Meddling, ...]:
        """What house rules have done so far that the game cannot allow for. All may know it."""
        return self._in_play.of(None, self._engine.position.last).found


def _nothing_played(book: Rulebook, origin: Origin | None, _: None) -> InPlay:
    if origin is None:
        return InPlay(book, book.new_state(), ())
    return InPlay(book, origin.state, origin.meddling)


def _played(origin: Origin | None, so_far: InPlay, entry: Entry) -> InPlay:
    return so_far if origin and entry is origin.past else so_far.add(entry)


def _events_counted(cursor: object) -> int:
    if not isinstance(cursor, str) or not (found := re.fullmatch(_CURSOR, cursor)):
        problem = "a cursor is the text that an update gave, not {got}"
        raise Unreadable(problem, code="bad-cursor", got=f"{cursor!r:.80}")
    return int(found[1])


def _cursors_after(earlier: list[str], events: Iterable[Event]) -> list[str]:
    cursors = earlier[-1:]
    for number, event in enumerate(events, len(earlier)):
        cursors.append(f"{number}-{digest(cursors[-1], meaning(event))}")
    return cursors[1:]


def _tokens_after(origin: Origin | None, tokens: Tokens, entry: Entry) -> Tokens:
    tokens.add(entry)
    if origin is not None and entry is origin.past and tokens.actor == origin.seat:
        tokens.history = origin.token or tokens.history
    return tokens


def _is_outcome(book: Rulebook, value: object, outcome: str) -> bool:
    """Whether a value, as it is supplied, stands for an outcome such as `d6 4`."""
    what, _, result = outcome.partition(" ")
    first, _, rest = tidy(str(value)).partition(" ")
    text = rest if rest and fold(first) == what else tidy(str(value))
    if what != "card":
        return result in (text, str(Die(int(what[1:])).read(text)))
    with suppress(Unreadable):
        text = book.deck.read(text) if book.deck else text
    return fold(text) == fold(result)
