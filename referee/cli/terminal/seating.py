"""Who is at the keyboard, what they may be shown, and when it must change hands."""

from collections import defaultdict

from referee.cli.terminal import offers
from referee.cli.terminal.cells import CellNames
from referee.cli.terminal.offers import Offer
from referee.cli.terminal.screen import Message
from referee.errors import PluginError, headline
from referee.match.match import Match
from referee.rules.verbs import Verb
from referee.turns import TABLE, clockwise_from


class Seating:
    """`actor` is whom a line without a seat is for, and `viewer` whose view is on the screen."""

    def __init__(self, match: Match, people: tuple[str, ...], hiding: bool, drawn: bool) -> None:
        self.people, self.hiding = people, hiding and len(people) > 1
        self._resting = people[0] if len(people) == 1 else None
        self._follows = drawn and len(people) > 1
        self.crashes: dict[str, None] = {}
        self.cell_names = CellNames(match.view(None).setup.grid)
        self.sit_down_to(match)

    def sit_down_to(self, match: Match) -> None:
        self.match, self.viewer = match, self._resting
        self.actor = self.people[0] if self.people else TABLE
        # The people for whom the computer plays, each until that phase is over.
        self.away: dict[str, str] = {}
        self.chosen = False
        # Whether the viewer has said that nobody else is looking.
        self._alone = self._finishing = False
        self._notes: dict[str | None, list[Message]] = defaultdict(list)
        self._whispers_read: dict[str, int] = defaultdict(int)

    @property
    def discreet(self) -> bool:
        """Whether the seats' screens are kept from one another just now."""
        return self.hiding and self.match.secrecy == "seats"

    @property
    def listener(self) -> str | None:
        """Whose events may be shown. An old whisper stays private after the state has opened up."""
        return self.viewer if self._alone or not self.hiding else None

    @property
    def present(self) -> list[str]:
        """The people who play for themselves just now."""
        if self.away and self.match.view(None).turn.phase not in self.away.values():
            self.away.clear()
        return [seat for seat in self.people if seat not in self.away]

    def due(self) -> list[str]:
        """The people who are waited for, clockwise from the actor, and then the table."""
        match = self.match
        first = self.actor if self.actor in match.seats else match.seats[0]
        people = [seat for seat in clockwise_from(match.seats, first) if seat in self.present]
        return [actor for actor in (*people, TABLE) if actor in match.waiting]

    def able(self) -> list[str]:
        """Those of them who have something to play."""
        match = self.match
        if len(match.waiting) == 1:
            return self.due()
        return [a for a in self.due() if offers.of_the_game(self.offers_to(a))]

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
        self.actor, self.chosen = actor, True

    def find_actor(self) -> None:
        if self.chosen:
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
        asked = private and self.chosen and self._whispers_to(self.actor)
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

    def note(self, line: Message, to: str | None = None) -> None:
        """Keep a line for the next screen, or for the next that a seat has to itself."""
        self._notes[to if to != TABLE and self.discreet else None].append(line)

    def take_notes(self) -> list[Message]:
        """The notes for the screen that is about to go up."""
        viewer = self.listener
        if viewer is None or not self.hiding:
            return self._notes.pop(None, [])
        self._whispers_read[viewer] = self._whispers_to(viewer)
        return self._notes.pop(None, []) + self._notes.pop(viewer, [])

    def rewind(self) -> None:
        self.away.clear()
        self.chosen = False
        for seat, heard in self._whispers_read.items():
            self._whispers_read[seat] = min(heard, self._whispers_to(seat))

    def _whispers_to(self, seat: str) -> int:
        """How many of a seat's events were not said aloud."""
        return len(self.match.events(seat)) - len(self.match.events(None))

    def _has_news(self, seat: str) -> bool:
        return seat in self._notes or self._whispers_to(seat) > self._whispers_read[seat]
