"""All that one seat's page is sent, as JSON-ready data. It comes only from that seat's calls."""

from attrs import frozen
from offers import Chart, Listed, offers_in

import referee
from referee.drawing import to_panels
from referee.scene import Board


@frozen
class Selection:
    """What a page has chosen so far, and the cell that has just been clicked, if any."""

    offer: str
    cells: list[str]
    values: dict[str, list[str]]
    click: str = ""


class Seat:
    def __init__(self, match, name):
        self.match, self.name = match, name
        # The table may see everything, but is shown only what a spectator sees.
        self.viewer = None if name == "table" else name
        self.last_offer = None

    def look(self):
        """The scene, its chart, the offers, and the actions without cells."""
        scene = self.match.scene(self.viewer)
        boards = [panel for column in scene.columns for panel in column if isinstance(panel, Board)]
        board = max(boards, key=lambda board: board.active, default=None)
        chart = Chart(board and board.grid, referee.to_data(self.match.view(self.viewer)))
        offers, plain = offers_in(self.match.choices(self.name), chart, self.is_legal)
        self.last_offer = next((o for o in offers.values() if o.size), self.last_offer)
        return scene, chart, offers, plain

    def state(self):
        match = self.match
        scene, _, offers, plain = self.look()
        ends = ("forfeit", "draw", "abandon") if self.name == "table" else ("resign",)
        # An action of one word, such as "end", comes first, so that a long list cannot hide it.
        plain.sort(key=lambda action: " " in str(action))
        return {
            "seat": self.name,
            "token": match.token(self.name),
            "yours": match.has_move(self.name),
            "over": match.outcome is not None,
            "status": scene.status,
            "warnings": referee.to_data(match.warnings),
            "columns": to_panels(scene, clickable=True),
            "events": [str(event) for event in match.events(self.viewer)[-100:]],
            "offers": [
                {"label": label, "prompt": offer.prompt, "fields": referee.to_data(offer.fields)}
                for label, offer in offers.items()
            ],
            "actions": [str(action) for action in plain if action.keyword() not in ends],
            "endings": [str(action) for action in plain if action.keyword() in ends],
        }

    def judge(self, selection):
        """The selection after its click, the action that it spells, and the ruling on that."""
        _, chart, offers, _ = self.look()
        cells = [chart.cells[name] for name in selection.cells if name in chart.cells]
        click, offer = chart.cells.get(selection.click), offers.get(selection.offer)
        if offer is None or not offer.size:
            if click:
                return {"violations": self.why_not(click, chart)}
            cells = []
        elif click in cells:
            in_order = isinstance(offer, Listed)
            cells = cells[: cells.index(click)] if in_order else [c for c in cells if c != click]
        elif click:
            cells = offer.click(cells, click)
        if offer is None:
            return {}
        if isinstance(offer, Listed):
            answer = self.judge_listed(offer, cells, chart)
        else:
            answer = self.judge_form(offer, cells, chart, selection.values)
        # When no cell can follow, those that could replace the last one are marked.
        legal = sorted(offer.after(cells) or offer.after(cells[:-1]))
        marks = {"cells": cells, "lit": answer.get("lit", cells), "legal": legal}
        return answer | {key: [chart.names[cell] for cell in marks[key]] for key in marks}

    def judge_listed(self, offer, cells, chart):
        fitting = offer.exactly(cells)
        if not cells or offer.after(cells) or len(fitting) > 1:
            # What no further click can say, such as a turn on the spot, gets a button.
            return {"finishes": [str(action) for action in fitting]}
        try:
            action = fitting[0] if fitting else offer.spell(cells, chart)
        except referee.Unreadable as error:
            return {"violations": [referee.to_data(error)]}
        ruling = self.ruling(action)
        if fitting or len(cells) == offer.size:
            return ruling | {"action": str(action)}
        # Later violations would be about the stand-in for the cell that is still to come.
        return {"violations": ruling["violations"][:1]}

    def judge_form(self, offer, cells, chart, values):
        shares = offer.shares(cells)
        lit = [cell for share in shares.values() for cell in share]
        try:
            action = offer.spell(cells, chart, values)
        except referee.Unreadable as error:
            return {"lit": lit, "missing": error.facts["field"]}
        ruling = self.ruling(action)
        if 0 < len(cells) < offer.size:
            # Too few cells are no fault yet, so drop the rules that as many good ones break too.
            good = sorted(offer.after([]))[: len(cells)]
            early = self.ruling(offer.spell(good, chart, values))["violations"]
            rules = {violation.get("rule") for violation in early}
            ruling["violations"] = [v for v in ruling["violations"] if v.get("rule") not in rules]
        return ruling | {"action": action, "lit": lit}

    def why_not(self, click, chart):
        """Nothing on offer takes a cell, so the referee judges the click as the last that did."""
        try:
            if self.last_offer:
                values = {field.name: field.options[:1] for field in self.last_offer.fields}
                return self.ruling(self.last_offer.spell([click], chart, values))["violations"][:1]
        except referee.Unreadable:
            pass
        return [{"message": "there is nothing to play on the board now", "facts": {}}]

    def ruling(self, action):
        try:
            ruling = self.match.judge(self.name, action)
        except referee.Unreadable as error:
            return {"violations": [referee.to_data(error)], "warnings": []}
        return {key: referee.to_data(getattr(ruling, key)) for key in ("violations", "warnings")}

    def is_legal(self, action):
        return not self.ruling(action)["violations"]

    def play(self, action, token):
        """The ruling on an action, which has been played if it has no violations."""
        warnings = self.ruling(action)["warnings"]
        try:
            self.match.play(self.name, action, token=token)
        except referee.Unreadable as error:
            return {"violations": [referee.to_data(error)], "warnings": []}
        except referee.Illegal as error:
            return {"violations": referee.to_data(error.violations), "warnings": []}
        return {"violations": [], "warnings": warnings}
