"""A game's own scene, with the title and the status line that every game has."""

import json
from collections.abc import Callable
from contextlib import suppress
from inspect import signature

from attrs import evolve

from referee.data import to_data
from referee.hidden import State
from referee.rulebook.rulebook import Rulebook
from referee.rules.view import AnyView
from referee.scene import Board, Caption, Layer, Panel, Scene
from referee.text import listing
from referee.turns import TABLE

Columns = tuple[tuple[Panel, ...], ...]


def scene_of(
    book: Rulebook,
    state: State,
    seat: str | None,
    paused: bool = False,
    **offered: object,
) -> Scene:
    """A replay offers its `events` and its `memo`, which the game's function need not take."""
    view, turn = book.view(state, seat), state.turn
    with book.blaming("the scene"):
        draw: Callable[..., Scene] = book.game.scene or _plain_scene
        columns = draw(view, **_taken(draw, offered)).columns
        for panel in (panel for column in columns for panel in column):
            if not isinstance(panel, Panel):
                raise TypeError(f"a scene's columns hold panels, not {panel!r:.80}")
    for each in book.active.moments.at["draws"]:
        with book.blaming(each.what):
            for addition in each.run(view) or ():
                columns = _with(addition, columns, view)
    viewer = {None: "as a spectator sees it", TABLE: "with everything revealed"}
    waiting = f"waiting for {listing(turn.waiting)}" if turn.waiting else "nobody can act"
    now = state.outcome or f"{waiting}: {turn.prompt or turn.phase}"
    now = "waiting for a roll or a card" if paused else now
    scores = ", ".join(f"{side} {points}" for side, points in book.scores(state).items())
    title = f"{book.game.name}, {viewer.get(seat, f'as {seat} sees it')}"
    return Scene(columns, title, f"{now} (score: {scores})")


def _taken(draw: Callable[..., Scene], offered: dict[str, object]) -> dict[str, object]:
    # From Python 3.14, asking evaluates annotations, which may name what was never imported.
    with suppress(NameError, TypeError, ValueError):
        names = signature(draw).parameters if offered else ()
        return {name: value for name, value in offered.items() if name in names}
    return {}


def _with(addition: object, columns: Columns, view: AnyView) -> Columns:
    """The columns with a house rule's layer on their boards, or its panel at their end."""
    if isinstance(addition, Panel):
        *earlier, last = columns or [()]
        return (*earlier, (*last, addition))
    if not isinstance(addition, Layer):
        raise TypeError(f"a house rule draws layers and panels, not {addition!r:.80}")
    owners = {addition.owner, ""}
    if addition.owner in view.seats:
        owners.add(view.setup.side_of(addition.owner))
    elif addition.owner is not None and addition.owner not in view.setup.sides:
        raise ValueError(f"a layer's owner is a seat or a side, not {addition.owner!r}")

    def laid(panel: Panel) -> Panel:
        if not isinstance(panel, Board) or (addition.owner and panel.owner not in owners):
            return panel
        # Named in the board's own letters, whatever letters the rule has used.
        marks = [
            evolve(mark, cell=panel.grid.cell(*mark.cell), hint=mark.hint or addition.legend)
            for mark in addition.marks
            if mark.cell in panel.grid
        ]
        keys = [evolve(mark, hint=addition.legend) for mark in marks[:1] if addition.legend]
        return evolve(panel, marks=(*panel.marks, *marks), legend=(*panel.legend, *keys))

    return tuple(tuple(map(laid, column)) for column in columns)


def _plain_scene(view: AnyView) -> Scene:
    """For a game that draws nothing: its view, a line a field."""
    data, panels = to_data(view), []
    for part in ("public", "private", "notes", "hidden"):
        if fields := data.get(part):
            pairs = fields.items() if isinstance(fields, dict) else [(part, fields)]
            lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in pairs)
            panels.append(Caption(part, tuple(lines)))
    return Scene((tuple(panels),))
