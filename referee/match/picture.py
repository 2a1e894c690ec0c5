"""A game's own scene, with the title and the status line that every game has."""

import json

from referee.data import to_data
from referee.hidden import State
from referee.rulebook.rulebook import Rulebook
from referee.rules.view import AnyView
from referee.scene import Caption, Panel, Scene
from referee.text import listing
from referee.turns import TABLE


def scene_of(book: Rulebook, state: State, seat: str | None, paused: bool = False) -> Scene:
    view, turn = book.view(state, seat), state.turn
    with book.blaming("the scene"):
        columns = (book.game.scene or _plain_scene)(view).columns
        for panel in (panel for column in columns for panel in column):
            if not isinstance(panel, Panel):
                raise TypeError(f"a scene's columns hold panels, not {panel!r:.80}")
    viewer = {None: "as a spectator sees it", TABLE: "with everything revealed"}
    waiting = f"waiting for {listing(turn.waiting)}" if turn.waiting else "nobody can act"
    now = state.outcome or f"{waiting}: {turn.prompt or turn.phase}"
    now = "waiting for a roll or a card" if paused else now
    scores = ", ".join(f"{side} {points}" for side, points in book.scores(state).items())
    title = f"{book.game.name}, {viewer.get(seat, f'as {seat} sees it')}"
    return Scene(columns, title, f"{now} (score: {scores})")


def _plain_scene(view: AnyView) -> Scene:
    """For a game that draws nothing: its view, a line a field."""
    data, panels = to_data(view), []
    for part in ("public", "private", "notes", "hidden"):
        if fields := data.get(part):
            pairs = fields.items() if isinstance(fields, dict) else [(part, fields)]
            lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in pairs)
            panels.append(Caption(part, tuple(lines)))
    return Scene((tuple(panels),))
