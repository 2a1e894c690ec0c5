"""Who is at the keyboard, what they may be shown, and when it must change hands."""

from collections import defaultdict

from referee.cli.terminal import offers, secrets
from referee.cli.terminal.offers import Offer
from referee.cli.terminal.screen import Line
from referee.errors import PluginError, headline
from referee.match.match import Match
from referee.rules.verbs import Verb
from referee.turns import TABLE, clockwise_from


class Seating:
    """`actor` is whom a line without a seat is for, and `viewer` whose view is on the screen."""

    def __init__(self, match: Match, people: tuple[str, ...], hiding: bool, drawn: bool) -> None:
        self.match, self.people = match, people
        self.hiding = hiding and len(people) > 1
        self.actor = people[0] if people else TABLE
        self._resting = people[0] if len(people) == 1 else None
        self._follows = drawn and len(people) > 1
        self.viewer = self._resting
        self.crashes: dict[str, None] = {}
        self._chosen = False
        # Whether the viewer has said that nobody else is looking.
        self._alone = self._finishing = False
        self._notes: dict[str | None, list[Line]] = defaultdict(list)
        self._whispers: dict[str, int] = defaultdict(int)

    @property
    def discreet(self) -> bool:
        """Whether the seats' screens are kept from one another just now."""
        return self.hiding and secrets.seats_hide_something(self.match)

    @property
    def listener(self) -> str | None:
        """Whose events may be shown. An old whisper stays private after the state has opened up."""
        return self.viewer if self._alone or not self.hiding else None

    def due(self) -> list[str]:
        """The people who are waited for, clockwise from the actor, and then the table."""
        match = self.match
        first = self.actor if self.actor in match.seats else match.seats[0]
        people = [seat for seat in clockwise_from(match.seats, first) if seat in self.people]
        return [actor for actor in (*people, TABLE) if actor in match.waiting]

    def able(self) -> list[str]:
        """Those of them who have something to play."""
        match = self.match
        if len(match.waiting) == 1:
            return self.due()
        return [a for a in self.due() if offers.of_the_game(match, self.offers_to(a))]

    def offers_to(self, actor: str) -> dict[Verb, list[Offer]]:
        try:
            return offers.offers_to(self.match, actor)
        except PluginError as error:
            self.crashed(error, again=False)
            return offers.shapes(self.match, actor)

    def crashed(self, error: PluginError, again: bool = True) -> None:
        """Play goes on. The message may quote secrets, so it waits until the players leave."""
        if again or str(error) not in self.crashes:
            self.crashes[str(error)] = None
            self.note((f"{headline(error)}; the cause is shown when you leave", "refusal"))

    def choose(self, actor: str) -> None:
        """Give the keyboard to an actor until something is played, whoever's turn it is."""
        self.actor, self._chosen = actor, True

    def release(self) -> None:
        self._chosen = False

    def settle(self) -> None:
        if self._chosen:
            return
        # Passing over a seat that has nothing to play would tell the others about its hand.
        self.actor = [*(() if self.discreet else self.able()), *self.due(), self.actor][0]

    def must_finish(self) -> bool:
        """Whether the viewer has private news to read before the screen is given up."""
        viewer = self.viewer
        if viewer is None or viewer == self.actor or not self._alone:
            self._finishing = False
        elif self._has_news(viewer):
            self._finishing = True
        return self._finishing

    def must_hand_over(self) -> bool:
        """Put the actor's view up, unless that needs a hand-over first."""
        if not self._follows:
            return False
        wanted = None if self.actor == TABLE else self.actor
        if wanted != self.viewer:
            self.hide()
        private = wanted is not None and self.hiding and not self._alone
        asked = private and self._chosen and secrets.whispers_to(self.match, self.actor)
        if private and (asked or self.discreet or self._has_news(self.actor)):
            self.hide()
            return True
        self.viewer = wanted
        return False

    def hide(self) -> None:
        self.viewer, self._alone = self._resting, False

    def reveal(self) -> None:
        self.viewer, self._alone = self.actor, True

    def hide_unless_among(self, audience: tuple[str, ...]) -> None:
        if self.viewer not in audience or not self._alone:
            self.hide()

    def may_see(self, actor: str) -> bool:
        """Whether an actor's choices may be shown just now."""
        return not self.hiding or actor in (self.viewer, TABLE)

    def note(self, line: Line, to: str | None = None) -> None:
        """Keep a line for the next screen, or for the next that a seat has to itself."""
        self._notes[to if to != TABLE and self.discreet else None].append(line)

    def take_notes(self) -> list[Line]:
        """The notes for the screen that is about to go up."""
        viewer = self.listener
        if viewer is None or not self.hiding:
            return self._notes.pop(None, [])
        self._whispers[viewer] = secrets.whispers_to(self.match, viewer)
        return self._notes.pop(None, []) + self._notes.pop(viewer, [])

    def rewind(self) -> None:
        for seat, heard in self._whispers.items():
            self._whispers[seat] = min(heard, secrets.whispers_to(self.match, seat))

    def _has_news(self, seat: str) -> bool:
        return seat in self._notes or secrets.whispers_to(self.match, seat) > self._whispers[seat]
