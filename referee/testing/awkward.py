"""Names that are easily misread, for seats, fleets and the text fields of actions.

A match may refuse any of them. Whatever it takes must read back from its record as the same.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import attrs

import referee
from referee import Match, RefereeError, Seeded, to_data
from referee.dice import pick, sample
from referee.fleet import Fleet
from referee.match.engine import Engine
from referee.match.match import engine_of
from referee.match.simulation import random_move
from referee.rulebook.rulebook import Rulebook
from referee.rules import Action
from referee.rules.chance import ChanceFeed
from referee.text import quote
from referee.turns import TABLE

NAMES = ("uid:42", "Kim (2)", 'say "x"', "#1, or -> 2", "Зоя; 7", "card B2")

# Ships of which the second, before a cell or a number, looks like the first.
_LOOKALIKES = (("boat", "boat a1"), ("u1", "u11"))

_STEPS = 24


def check_awkward_names(
    book_for: Callable[..., Rulebook], plugins: list[object], seed: int, steps: int
) -> None:
    """Play the start of a game, with as many awkward names as it takes."""
    __tracebackhide__ = True
    rng = Random(seed)
    engine = _started(book_for, rng, ChanceFeed(Seeded(seed)))
    book, match = engine.book, Match(engine)
    resume = partial(referee.resume, plugins=plugins, options=book.terms.left_out)
    tried: set[type] = set()
    for _ in range(min(steps, _STEPS)):
        # A game may fairly count on its own names. That is no fault in how it is written down.
        try:
            if match.outcome is not None or (move := random_move(match, rng)) is None:
                break
            if not _is_writable(book, move[1]):
                raise _failure(f"cannot hold the legal action {move[1]!r}", match)
            before = match.fork(Seeded(seed))
            match.play(*move)
        except RefereeError:
            break
        seat, action = move
        if type(action) not in tried:
            tried.add(type(action))
            for renamed in _renamed(action):
                # An action's own `read` may take only some names, such as those of seats.
                if _is_writable(book, renamed):
                    _check_after(before.fork(Seeded(seed)), seat, renamed, resume)
    for seat in match.seats:
        _check_after(match.fork(Seeded(seed)), TABLE, {"action": "forfeit", "seat": seat}, resume)
    _check_reads_back(match, resume)


def _started(book_for: Callable[..., Rulebook], rng: Random, dice: ChanceFeed) -> Engine:
    usual = book_for()
    seats = _names(rng, len(usual.setup.seats))
    fleets = {
        name: _renamed_fleet(value, rng)
        for name, value in usual.setup.options.items()
        if isinstance(value, Fleet)
    }
    options = dict(usual.terms.given) | fleets
    for terms in {"seats": seats, "options": options}, {"seats": seats}, {"options": options}:
        with suppress(RefereeError):
            return Engine.started(book_for(**terms), dice)
    return Engine.started(usual, dice)


def _names(rng: Random, number: int) -> list[str]:
    return [*sample(rng, NAMES, number), *(f"no. {n}!" for n in range(len(NAMES), number))]


def _renamed_fleet(fleet: Fleet, rng: Random) -> str:
    awkward = [*pick(rng, _LOOKALIKES), *_names(rng, len(fleet.kinds))]
    names = dict(zip(fleet.kinds, awkward, strict=False))
    return ", ".join(f"{quote(names[ship.kind])} {ship.shape or ship.size}" for ship in fleet)


def _renamed(action: Action) -> Iterator[Action]:
    """The action with each name in each of its text fields."""
    kind: type = type(action)
    for field in attrs.fields(kind):
        if field.init and type(getattr(action, field.name)) is str:
            for name in NAMES:
                # The field may be a Literal, or have a validator that raises what it likes.
                with suppress(Exception):
                    yield attrs.evolve(action, **{field.alias: name})  # type: ignore[misc]


def _is_writable(book: Rulebook, action: Action) -> bool:
    try:
        book.language.written(action)
    except RefereeError:
        return False
    return True


def _check_after(match: Match, seat: str, action: Any, resume: Callable[[str], Match]) -> None:
    __tracebackhide__ = True
    try:
        match.play(seat, action)
    except RefereeError:
        return
    _check_reads_back(match, resume)


def _check_reads_back(match: Match, resume: Callable[[str], Match]) -> None:
    __tracebackhide__ = True
    record = match.record()
    for text in str(record), json.dumps(to_data(record)):
        try:
            if _played(resume(text)) == _played(match):
                continue
            problem = "reads back as another game"
        except RefereeError as error:
            problem = f"does not read back: {error}"
        raise _failure(problem, match)


def _failure(problem: str, match: Match) -> AssertionError:
    advice = "An action's own __str__ should write each name with referee.text.quote"
    return AssertionError(f"with awkward names, the record {problem}\n{advice}\n\n{match.record()}")


def _played(match: Match) -> object:
    return match.seats, [(entry.seat, entry.action) for entry in engine_of(match).entries()]
