"""All that one seat's page is sent, as JSON-ready data. It comes only from that seat's calls."""

from chart import Chart
from clicks import judge_selection
from offers import offers_in

import referee
from referee.drawing import to_panels
from referee.scene import Compass
from referee.turns import TABLE

ENDINGS = "resign", "forfeit", "draw", "abandon"
MOST_EVENTS = 100


class Seat:
    def __init__(self, match: referee.Match, name: str):
        self.match, self.name = match, name
        # The table may see everything, but is shown only what a spectator sees.
        self.viewer = None if name == TABLE else name
        self.view = match.view(self.viewer)
        self.side = self.viewer and self.view.setup.side_of(name)
        # Once the game is over, its secrets are shown to all.
        self.scene = match.scene(TABLE if match.outcome else self.viewer)
        self.chart = Chart(self.scene, referee.to_data(self.view), self.side)

    def state(self, cursor):
        news = self.match.update(self.viewer, cursor)
        offers, actions, endings = self.choices()
        panels = [panel for column in self.scene.columns for panel in column]
        return {
            "heading": f"{self.name}: {self.standing()}",
            "status": self.scene.status,
            "wind": [in_words(panel) for panel in panels if isinstance(panel, Compass)],
            "over": news["outcome"] is not None,
            "token": self.match.token(self.name),
            "cursor": news["cursor"],
            "reset": news["reset"],
            "events": [event["text"] for event in news["events"][-MOST_EVENTS:]],
            "warnings": referee.to_data(self.match.warnings),
            "columns": to_panels(self.scene, clickable=True),
            "offers": [
                {"label": label, "prompt": offer.prompt, "fields": referee.to_data(offer.fields)}
                for label, offer in offers.items()
            ],
            "actions": [str(action) for action in actions],
            "endings": [str(action) for action in endings],
        }

    def standing(self):
        if self.match.outcome:
            return "the game is over"
        if self.side in self.view.out:
            return "you are out"
        return "your turn" if self.match.has_move(self.name) else "waiting"

    def choices(self):
        """The offers by label, the actions that are one button, and those that end the game."""
        choices = self.match.choices(self.name)
        ends = ENDINGS if self.name == TABLE else ENDINGS[:1]  # A seat's "draw" takes a card.
        actions = [action for action in choices.actions if action.keyword() not in ends]
        endings = [action for action in choices.actions if action.keyword() in ends]
        return *offers_in(actions, choices.forms, self), endings

    def boards_for(self, kind):
        """Their owners. Only the game's own actions are sure to be about its active boards."""
        usual = self.chart.usual
        if any(verb.action is kind for verb in self.match.rules.game.verbs):
            return usual
        return [owner for owner in self.chart.owners if owner in (*usual, self.side)]

    def judge(self, selection):
        return judge_selection(selection, self.choices()[0], self)

    def read(self, text):
        return self.match.read(self.name, text)[0]

    def ruling(self, action):
        try:
            ruling = self.match.judge(self.name, action)
        except referee.Unreadable as error:
            return {"violations": [referee.to_data(error)], "warnings": []}
        return {key: referee.to_data(getattr(ruling, key)) for key in ("violations", "warnings")}

    def allows(self, action):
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


def in_words(compass):
    """Its title and its needle, for a window in which the dial itself is out of sight."""
    return f"{compass.title.removesuffix(f' {compass.needle}')} {compass.needle}"
