"""Names that are easily misread, for seats, fleets and the text fields of actions.

A match may refuse any of them. Whatever it takes must read back from its record as the same.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

import attrs

from referee import Match, RefereeError, Seeded, to_data
from referee.dice import pick, sample
from referee.fleet import Fleet
from referee.match.engine import Engine
from referee.match.simulation import random_move
from referee.rulebook.given import given_terms
from referee.rulebook.rulebook import Rulebook
from referee.rules import Action
from referee.rules.chance import ChanceFeed
from referee.storage.resuming import read_to_resume, rebuilt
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
    tried: set[type] = set()
    for _ in range(min(steps, _STEPS)):
        # A game may fairly count on its own names. That is no fault in how it is written down.
        try:
            if match.outcome is not None or (move := random_move(match, rng)) is None:
                break
            if not _is_writable(book, move[1]):
                raise _failure(f"cannot hold the legal action {move[1]!r}", engine)
            before = engine.fork(Seeded(seed))
            match.play(*move)
        except RefereeError:
            break
        seat, action = move
        if type(action) not in tried:
            tried.add(type(action))
            for renamed in _renamed(action):
                # An action's own `read` may take only some names, such as those of seats.
                if _is_writable(book, renamed):
                    _check_after(before.fork(Seeded(seed)), seat, renamed, plugins)
    for seat in match.seats:
        _check_after(engine.fork(Seeded(seed)), TABLE, {"action": "forfeit", "seat": seat}, plugins)
    _check_reads_back(engine, plugins)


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


def _check_after(engine: Engine, seat: str, action: Any, plugins: list[object]) -> None:
    __tracebackhide__ = True
    try:
        Match(engine).play(seat, action)
    except RefereeError:
        return
    _check_reads_back(engine, plugins)


def _check_reads_back(engine: Engine, plugins: list[object]) -> None:
    __tracebackhide__ = True
    record, given = engine.record(), given_terms(plugins, (), engine.book.terms.left_out)
    for text in str(record), json.dumps(to_data(record)):
        try:
            if _played(rebuilt(read_to_resume(text, given))) == _played(engine):
                continue
            problem = "reads back as another game"
        except RefereeError as error:
            problem = f"does not read back: {error}"
        raise _failure(problem, engine)


def _failure(problem: str, engine: Engine) -> AssertionError:
    advice = "An action's own __str__ should write each name with referee.text.quote"
    said = f"with awkward names, the record {problem}\n{advice}"
    return AssertionError(f"{said}\n\n{engine.record()}")


def _played(engine: Engine) -> object:
    return engine.book.setup.seats, [(entry.seat, entry.action) for entry in engine.entries()]
