"""Makes twins: two games that differ only in secrets, and that some viewer has not told apart.

What a viewer sees may depend on a secret only through events marked `reveals`. Random play would
soon reveal the difference, so twins are steered: a move that would tell them apart is dropped, and
another is tried. That keeps a secret alive to the last move of a game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any

from attrs import define, evolve, fields_dict, frozen

from referee.dice import pick, sample
from referee.errors import PluginError, Unreadable
from referee.hidden import State, seats_in
from referee.match import choosing
from referee.match.history import hidden_chance
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Entry, Played, run_step
from referee.rules import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, RandomDice, outcome_at
from referee.rules.events import Drew
from referee.testing.steps import Steps, Viewer, failure
from referee.turns import TABLE

# How often a later secret differs too. One difference lasts longest, and many find most.
_SHARES = (0, 0.3, 1)
# Of so many random moves the rarest sort is played, such as a hit, which hastens the later stages.
_CURIOSITY = (1, 8)
# A sort that makes up one step in so many is rare enough to end the search.
_RARE = 4
_TRIES_TO_BEGIN, _TRIES_TO_GO_ON, _TRIES_TO_HIDE, _TRIES_TO_VARY = 40, 12, 300, 8


@frozen
class Pair:
    """One step in both games, and the viewers who cannot tell the games apart after it."""

    one: Played
    other: Played
    blind: tuple[Viewer, ...]


@define
class Twins:
    """Two games that share a `past`, and differ from the first of the `pairs` on.

    `contested` is an action that a blind seat may play next in only one of them.
    """

    past: Steps
    pairs: list[Pair]
    contested: Action | None = None

    def steps(self, other: bool = False) -> Steps:
        return [*self.past, *(pair.other if other else pair.one for pair in self.pairs)]

    @property
    def difference(self) -> str:
        one, other = self.pairs[0].one.entry, self.pairs[0].other.entry
        if one.action is None:
            return "other hidden chance in the set-up"
        if one.action == other.action:
            return f"other hidden chance after '{one.seat}: {one.action}'"
        return f"'{one.seat}: {other.action}' in place of '{one.action}'"


def secrets_in(book: Rulebook, games: Sequence[Steps], rng: Random) -> list[tuple[Steps, int]]:
    """Each step that makes a secret, shuffled so that rare kinds of step come early too."""
    kinds = defaultdict(list)
    for game in games:
        for place, played in enumerate(game):
            if is_secret(book, played.entry) or hidden_chance(played.entry):
                kinds[type(played.entry.action)].append((game, place))
    rows = zip_longest(*(sample(rng, each, len(each)) for each in kinds.values()))
    return [secret for row in rows for secret in row if secret]


def twins_from(book: Rulebook, game: Steps, place: int, most: int, rng: Random) -> Twins | None:
    """Twins that part ways at a step of a game, played on until they have `most` actions."""
    maker = _Maker(book, game, place, rng)
    if not maker.begin(game[place]):
        return None
    # Steering can put the end off for ever.
    most = min(most, len(game) * 3 // 2 + 20)
    try:
        while place + len(maker.twins.pairs) <= most and maker.go_on():
            pass
    except PluginError as error:
        raise failure(error, book, maker.twins.steps()) from error
    return maker.twins


def stays_hidden(
    book: Rulebook, game: Steps, place: int, field: str | None, rng: Random
) -> bool | None:
    """Whether anyone might take a secret action for another, or None if there is no other.

    Given a secret `field`, the other must differ in that one.
    """
    maker, played, found = _Maker(book, game, place, rng), game[place], None
    for _ in range(_TRIES_TO_HIDE):
        if (other := maker.another(played.entry, maker.before)) is None:
            break
        if field and getattr(other, field) == getattr(played.entry.action, field):
            continue
        if maker.paired(played, other, share=0):
            return True
        found = False
    return found


def is_noticed(book: Rulebook, game: Steps, place: int, field: str, rng: Random) -> bool | None:
    """Whether a spectator would notice another value in a field, or None if none is legal."""
    maker, played = _Maker(book, game, place, rng), game[place]
    if (other := maker.another(played.entry, maker.before, (field,))) is None:
        return None
    if (pair := maker.paired(played, other, share=0)) is None:
        return True
    one, echo = ((book.view(p.state, None), p.entry.seen_by(None)) for p in (played, pair.other))
    return one != echo


class _Maker:
    def __init__(self, book: Rulebook, game: Steps, place: int, rng: Random) -> None:
        self.book, self.rng, self.share = book, rng, pick(rng, _SHARES)
        self.curiosity = pick(rng, _CURIOSITY)
        self.sorts: Counter[object] = Counter()
        self.twins = Twins(game[:place], [])
        self.before = game[place - 1].state if place else book.new_state()
        self.blind: tuple[Viewer, ...] = (None, *book.setup.seats)
        # The viewer for whom the games are steered. A spectator knows less than any seat.
        self.viewer: Viewer = None

    def begin(self, played: Played) -> bool:
        entry, rng = played.entry, self.rng
        for _ in range(_TRIES_TO_BEGIN):
            self.viewer, action = pick(rng, self.blind), entry.action
            if is_secret(self.book, entry) and (not hidden_chance(entry) or rng.random() < 0.5):
                action = self.another(entry, self.before) or action
            if action == entry.action and not hidden_chance(entry):
                break
            pair = self.paired(played, action, self.share or 0.3)
            if pair and (action, pair.other.entry.outcomes) != (entry.action, entry.outcomes):
                self.viewer = pick(rng, [seat for seat in pair.blind if seat] or [None])
                self._keep(pair)
                return True
        return False

    def go_on(self) -> bool:
        """Play one more move in both games, if one can be found that keeps the viewer blind."""
        tried: set[object] = set()
        for _ in range(_TRIES_TO_GO_ON):
            for played in self._rarest_first(tried):
                seat, action = played.entry.seat, played.entry.action
                assert action is not None
                view = self.book.view(self.before, seat)
                if seat in self.blind and not self.book.is_legal(view, action):
                    self.twins.contested = action
                    return False
                for echo in self._echoes(played):
                    if pair := self.paired(played, echo, self.share):
                        self.sorts[self._sort(played.entry)] += 1
                        self._keep(pair)
                        return True
        return False

    def _rarest_first(self, tried: set[object]) -> Iterator[Played]:
        """Some random steps of the first game. A move without chance is `tried` only once."""
        book, rng, state = self.book, self.rng, self.twins.pairs[-1].one.state
        common: list[Played] = []
        for _ in range(self.curiosity if state.turn.waiting else 0):
            seat = pick(rng, state.turn.waiting)
            action = choosing.random_action(book, book.view(state, seat), rng)
            if action is None or (seat, action) in tried:
                if common:
                    break  # There is little else to choose from.
                continue
            if played := self._run(state, seat, action, ChanceFeed(RandomDice(rng)), other=False):
                if not played.entry.outcomes:
                    tried.add((seat, action))
                if self._times(played) * _RARE <= len(self.twins.pairs):
                    yield played
                else:
                    common.append(played)
        yield from sorted(common, key=self._times)

    def _times(self, played: Played) -> int:
        return self.sorts[self._sort(played.entry)]

    def _sort(self, entry: Entry) -> object:
        answer = self.book.plans[type(entry.action)].verb.answer
        told = answer and answer.write(answer.tell(entry.events))
        return type(entry.action), told, *map(type, entry.events)

    def _echoes(self, played: Played) -> Iterator[Action | None]:
        """What the second game may do in place of a step of the first, the best first."""
        entry = played.entry
        free = is_secret(self.book, entry) and self.viewer not in _knowing(self.book, played)
        if free and self.rng.random() < self.share and (other := self.another(entry, self.before)):
            yield other
        yield entry.action
        if free and (other := self.another(entry, self.before)):
            yield other

    def another(self, entry: Entry, state: State, fields: Sequence[str] = ()) -> Action | None:
        """A legal action that differs from a secret one only in `fields`, or the secret ones."""
        book = self.book
        verb, view = book.plans[type(entry.action)].verb, book.view(state, entry.seat)
        fields = fields or (() if isinstance(verb.secret, bool) else verb.secret)
        with book.blaming(verb.name):
            for _ in range(_TRIES_TO_VARY if book.is_timely(view, verb) else 0):
                action = choosing.random_of(book, view, verb, self.rng)
                if action and fields:
                    action = _crossed(entry.action, action, fields)
                    if action is None or not book.is_legal(view, action):
                        continue
                if action != entry.action:
                    return action
        return None

    def paired(self, played: Played, action: Action | None, share: float) -> Pair | None:
        """A step with its echo in the second game, unless the viewer could tell them apart."""
        entry = played.entry
        feed = ChanceFeed(_SameDice(entry, self.viewer, self.rng, share))
        if (echo := self._run(self.before, entry.seat, action, feed, other=True)) is None:
            return None
        blind = [each for each in self.blind if _told(entry, each) == _told(echo.entry, each)]
        if action != entry.action:
            knowing = _knowing(self.book, played) | _knowing(self.book, echo)
            blind = [each for each in blind if each not in knowing]
        return Pair(played, echo, tuple(blind)) if self.viewer in blind else None

    def _keep(self, pair: Pair) -> None:
        self.twins.pairs.append(pair)
        self.before, self.blind = pair.other.state, pair.blind

    def _run(
        self, state: State, seat: str, action: Action | None, feed: ChanceFeed, other: bool
    ) -> Played | None:
        # The first game's actions come from random play, which has judged them.
        result = run_step(self.book, state, seat, action, feed, judged=not other)
        if not isinstance(result, Crashed):
            return result if isinstance(result, Played) else None
        if action is None:
            raise result.error
        problem = f"{result.error}, on '{seat}: {action}'"
        raise failure(problem, self.book, self.twins.steps(other)) from result.error


@frozen
class _SameDice:
    """Repeats a step's outcomes, except a `share` of those that the viewer does not see."""

    entry: Entry
    viewer: Viewer
    rng: Random
    share: float

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        same = self.entry.outcomes[own] if own < len(self.entry.outcomes) else ""
        audience, possible = seats_in(request.seen_by), list(map(str, request.possible))
        if same and (audience is None or self.viewer in audience):
            return same
        if same.partition(" ")[2] in possible and self.rng.random() >= self.share:
            return same
        # A card that the viewer is dealt later in the step must stay in the pile.
        seen = {event.card for event in self.entry.seen_by(self.viewer) if isinstance(event, Drew)}
        places = [place for place, each in enumerate(possible) if each not in seen]
        return outcome_at(request, pick(self.rng, places or [0]))


def _crossed(action: Any, other: Action, fields: Sequence[str]) -> Any:
    """The action with those fields of the other, or None if there is no such action."""
    declared = fields_dict(type(action))
    changes = {str(declared[name].alias): getattr(other, name) for name in fields}
    try:
        return evolve(action, **changes)
    except Unreadable:
        return None


def is_secret(book: Rulebook, entry: Entry) -> bool:
    return entry.action is not None and bool(book.plans[type(entry.action)].verb.secret)


def _told(entry: Entry, viewer: Viewer) -> list[object]:
    return [event for event in entry.seen_by(viewer) if event.reveals]


def _knowing(book: Rulebook, played: Played) -> set[str]:
    """The actor, and any partner who hears the same whisper or holds the same private part."""
    actor, private = played.entry.seat, played.state.private
    if actor == TABLE:
        return {actor}
    whispers = played.entry.audiences.values()
    return {actor} | {
        partner
        for partner in book.setup.sides[book.setup.side_of(actor)]
        if any({actor, partner} <= set(audience) for audience in whispers)
        or (private[actor] is not None and private[partner] == private[actor])
    }
