"""Hypothesis strategies for any game."""

from collections.abc import Iterable, Mapping
from random import Random

from hypothesis import strategies as st

import referee
from referee import HouseRule, Match
from referee.grid import Cell, Grid
from referee.match.simulation import play_out, random_move
from referee.rules import Action

__all__ = ["attempts", "cells", "legal_moves", "matches"]

_SEEDS = st.integers(0, 2**32)


def matches(
    game: str,
    *,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
    steps: int = 60,
) -> st.SearchStrategy[Match]:
    """Matches after up to `steps` random legal actions. They shrink toward the start."""
    names, rules, given = None if seats is None else list(seats), list(house_rules), list(plugins)

    def played(length: int, seed: int) -> Match:
        chance = referee.Seeded(seed)
        match = referee.start(
            game, seats=names, house_rules=rules, options=options, plugins=given, chance=chance
        )
        return play_out(match, Random(seed), length)

    return st.builds(played, st.integers(0, steps), _SEEDS)


def legal_moves(match: Match) -> st.SearchStrategy[tuple[str, Action]]:
    """A waiting seat and a legal action for it. The match must not be over."""
    return _SEEDS.map(lambda seed: random_move(match, Random(seed))).filter(bool)  # type: ignore[return-value]


def cells(grid: Grid, margin: int = 0) -> st.SearchStrategy[Cell]:
    """Cells of a grid, and with a `margin` those so far past any of its four edges."""

    def along(size: int) -> st.SearchStrategy[int]:
        # Counted from 0, so that they shrink toward the first cell.
        return st.integers(-margin, size + margin - 1).map(lambda place: place + 1)

    return st.builds(grid.cell, along(grid.width), along(grid.height))


@st.composite
def attempts(draw: st.DrawFn, match: Match) -> tuple[str, str]:
    """A seat and the text of an action: legal, stale, or a word or a digit away from either."""
    texts = ["resign", *(move.action for move in match.record().moves[-30:])]
    seat = draw(st.sampled_from(match.seats))
    if (move := random_move(match, Random(draw(_SEEDS)))) and draw(st.integers(0, 3)):
        seat, text = move[0], str(move[1])
    else:
        text = draw(st.sampled_from(texts))
    words = text.split()
    place = draw(st.integers(0, len(words) - 1))
    slip = draw(st.sampled_from(["none", "drop", "repeat", "swap", "digit"]))
    if slip == "drop":
        del words[place]
    elif slip == "repeat":
        words.insert(place, words[place])
    elif slip == "swap":
        words[place] = draw(st.sampled_from(" ".join(texts).split()))
    elif slip == "digit":
        words[place] = words[place].rstrip("0123456789") + str(draw(st.integers(0, 21)))
    return seat, " ".join(words)
