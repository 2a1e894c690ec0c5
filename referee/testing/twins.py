"""Finds leaks: two matches that differ only in a secret must look the same to whoever lacks it.

What an observer sees may depend on a secret only through events marked `reveals`. So a twin is
played beside the match for as long as those agree, and any other difference is a leak.
A partner who is let in on a secret action does not lack it.
"""

from collections.abc import Iterable
from random import Random
from typing import Any

from attrs import frozen

from referee import Illegal, Match, Violation, to_data
from referee.dice import pick
from referee.hidden import seats_in
from referee.match import choosing
from referee.match.engine import Engine
from referee.match.history import hidden_chance
from referee.match.match import book_of, engine_of
from referee.rulebook.running import Entry
from referee.rules import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, outcome_at
from referee.testing.worlds import Worlds
from referee.turns import TABLE

_MOST_TWINS = 8
_TRIES = 4


@frozen
class _Echo:
    """Repeats a step's outcomes, except those that the observer does not see."""

    outcomes: tuple[str, ...]
    observer: str | None
    rng: Random
    vary: bool

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        same = self.outcomes[own] if own < len(self.outcomes) else ""
        audience = seats_in(request.seen_by)
        if same and (audience is None or self.observer in audience):
            return same
        if not self.vary and same.partition(" ")[2] in map(str, request.possible):
            return same
        return outcome_at(request, int(self.rng.random() * len(request.possible)))


@frozen
class _Twin:
    match: Match
    observer: str | None
    difference: str
    # The seat and the phase of the secret action that differs, if it is one.
    made: tuple[str, str] | None = None


class Twins:
    def __init__(self, match: Match, rng: Random, worlds: Worlds) -> None:
        self._match, self._rng, self._worlds = match, rng, worlds
        self._twins: list[_Twin] = []
        self._actions: list[Action] = []
        if hidden_chance(played := engine_of(match).latest):
            for observer in (None, *match.seats):
                feed = ChanceFeed(_Echo(played.outcomes, observer, rng, True))
                try:
                    twin = Match(Engine.started(book_of(match), feed))
                except Illegal:
                    continue
                self._keep(_Twin(twin, observer, "hidden chance in the set-up"), played, True)

    def follow(self, before: Match, thoroughly: bool) -> None:
        """Repeat the match's last step in every twin, and start a twin if it made a secret."""
        played, rng, older = engine_of(self._match).latest, self._rng, self._twins
        assert played.action is not None
        verb, self._twins = book_of(self._match).plans[type(played.action)].verb, []
        self._actions.append(played.action)
        knowing = _in_the_know(self._match, played) if verb.secret else {played.seat}
        for twin in older:
            action: Action | None = played.action
            if not twin.match.judge(played.seat, played.action).legal:
                hidden = verb.secret and twin.observer not in knowing
                action = self._other(twin.match, played) if hidden else None
            if action is not None:
                self._play(twin, played, action, thoroughly, vary=False)
        others = [seat for seat in (None, *before.seats) if seat not in knowing]
        if verb.secret and (other := self._other(before, played)) is not None:
            difference = f"'{played.seat}: {other}' in place of '{played.action}'"
            made = played.seat, before.view(None).turn.phase
            twin = _Twin(before.fork(), pick(rng, others), difference, made)
            self._play(twin, played, other, thoroughly=True, vary=False)
        if hidden_chance(played):
            difference = f"hidden chance after '{played.seat}: {played.action}'"
            twin = _Twin(before.fork(), pick(rng, [None, *before.seats]), difference)
            self._play(twin, played, played.action, thoroughly, vary=True)
        while len(self._twins) > _MOST_TWINS:
            self._twins.remove(pick(rng, self._twins))

    def _other(self, match: Match, played: Entry) -> Action | None:
        book = book_of(match)
        verb, view = book.plans[type(played.action)].verb, match.view(played.seat)
        for _ in range(0 if book.untimely(view, verb) else 5):
            action = choosing.draw(book, view, verb, self._rng)
            if action != played.action:
                return action
        return None

    def _play(
        self, twin: _Twin, played: Entry, action: Action, thoroughly: bool, vary: bool
    ) -> None:
        engine_of(twin.match).hand_over(_Echo(played.outcomes, twin.observer, self._rng, vary))
        try:
            twin.match.play(played.seat, action)
        except Illegal:
            return
        self._keep(twin, played, thoroughly)

    def _keep(self, twin: _Twin, played: Entry, thoroughly: bool) -> None:
        __tracebackhide__ = True
        observer, one, other = twin.observer, self._match, twin.match
        mine, theirs = played.seen_by(observer), engine_of(other).latest.seen_by(observer)
        if [e for e in mine if e.reveals] != [e for e in theirs if e.reveals]:
            return
        pairs: dict[str, tuple[Any, Any]] = {
            "an event": (mine, theirs),
            "the view": (one.view(observer), other.view(observer)),
        }
        if thoroughly:
            pairs["the scores"] = one.scores, other.scores
            pairs["a remark"] = _in_full(one.warnings), _in_full(other.warnings)
            if book_of(one).game.scene or book_of(one).active.moments.at["draws"]:
                pairs["the scene"] = one.scene(observer), other.scene(observer)
            if observer is not None:
                pairs["the choices"] = one.choices(observer), other.choices(observer)
                tries = [*self._actions[-_TRIES:], *pairs["the choices"][0].actions[:_TRIES]]
                pairs["a ruling"] = _rulings(one, observer, tries), _rulings(other, observer, tries)
                pairs["its token"] = one.token(observer), other.token(observer)
        for what, (first, second) in pairs.items():
            if first != second:
                raise AssertionError(
                    f"a secret reaches {observer or 'a spectator'} through {what}: with "
                    f"{twin.difference}, {_difference(to_data(first), to_data(second))}. "
                    "If it is meant to be told, tell it in an event that has reveals = True"
                )
        if thoroughly:
            # While a seat is still at its secret choices, it may as well have made none.
            settled = all(twin.made != (seat, played.turn.phase) for seat in one.waiting)
            self._worlds.check_twin(other, observer, twin.difference, settled)
        self._twins.append(twin)


def _in_the_know(match: Match, played: Entry) -> set[str]:
    """The actor, and any partner who hears the same whisper or holds the same private part."""
    view, actor = match.view(TABLE), played.seat
    if actor == TABLE:
        return {actor}
    own = view.private_of(actor)
    return {actor} | {
        partner
        for partner in view.setup.sides[view.setup.side_of(actor)]
        if any({actor, partner} <= set(audience) for audience in played.audiences.values())
        or (own is not None and view.private_of(partner) == own)
    }


def _rulings(match: Match, seat: str, actions: list[Action]) -> list[object]:
    rulings = (match.judge(seat, action) for action in actions)
    return [_in_full((*ruling.violations, *ruling.warnings)) for ruling in rulings]


def _in_full(said: Iterable[Violation]) -> list[object]:
    # Violations are equal whatever their codes and facts.
    return [{each.rule: {each.code: each.facts, "message": each.message}} for each in said]


def _difference(one: Any, other: Any, place: str = "") -> str:
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            if one.get(key) != other.get(key):
                return _difference(one.get(key), other.get(key), f"{place}/{key}")
    return f"{place or 'it'} changes from {one!r:.200} to {other!r:.200}"
