"""One sitting: asks whoever is next, and does what they say."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Any

from referee.cli.terminal import commands, moves, offers
from referee.cli.terminal.cells import cells_in
from referee.cli.terminal.commands import Commands
from referee.cli.terminal.completion import Completions
from referee.cli.terminal.opponents import Opponents
from referee.cli.terminal.screen import Device, Message, Screen
from referee.cli.terminal.seating import Seating
from referee.cli.terminal.series import SeriesInPlay
from referee.errors import BadSetup, Illegal, PluginError, Unreadable, Violation
from referee.hidden import seats_in
from referee.match.match import Match
from referee.records.read import notation
from referee.rules.chance import ChanceRequest
from referee.storage.journal import JournalError
from referee.text import fold, listing, nearest, quote, tidy, unquote
from referee.turns import TABLE

LineTaker = Callable[[str], None]
"""What to do with a line that names no seat and is no command. It is empty for a bare Enter."""

_OVER = "The game is over. Type rematch for the next of a series, or quit."


class Session:
    """The referee plays the seats that are not `people`'s: to win, or else `randomly`."""

    def __init__(
        self,
        series: SeriesInPlay,
        device: Device,
        people: tuple[str, ...],
        randomly: Collection[str],
        rng: Random,
        hiding: bool,
    ) -> None:
        self.series, self.device = series, device
        self.seating = Seating(series.match, people, hiding and device.can_hide, device.can_hide)
        self._opponents = Opponents(self.seating, randomly, rng)
        self._commands = Commands(self.seating, series, device, self._opponents.act)
        self._page: list[Message] = []
        self._remarks: set[Violation] = set()
        self._options_typed: dict[str, str] = {}
        self._owed = self._ended = False
        keywords = (verb.action.keyword() for verb in self.match.rules.verbs)
        self._keywords = {fold(keyword.partition(" ")[0]) for keyword in keywords}

    @property
    def match(self) -> Match:
        return self.seating.match

    def run(self) -> None:
        """Play until the players leave, which raises `EOFError`."""
        while True:
            if self.series.match is not self.match:
                self.seating.sit_down_to(self.series.match)
                self.device.mark_told(0)
            while self.series.news:
                self.seating.note((self.series.news.pop(0), "warning"))
            self._note_remarks()
            self._let_opponents_play()
            self._note_remarks()
            if self.match.outcome and not self._ended:
                self.tell()
                self.device.show(self.match, self.seating.viewer)
            self._ended = self.match.outcome is not None
            if self._ended and not self.seating.people:
                raise EOFError
            screen, reply = self._question()
            self._page = []
            line = self.device.ask(self.match, screen)
            # On a page, a bare Enter only closes it.
            if line.strip() or not screen.page:
                self._attempt(line, reply)

    def tell(self) -> None:
        if not self.device.can_hide:
            self.device.tell(self.match, self._screen("", []))

    def _note_remarks(self) -> None:
        for remark in self.match.warnings:
            if remark not in self._remarks:
                self._remarks.add(remark)
                self.seating.note((f"warning: {remark}", "warning"))

    def _let_opponents_play(self) -> None:
        seating = self.seating
        # Where all may act at once, the referee's seat gets one action for each of a person's.
        self._opponents.roll_own_dice()
        if self._owed and self.match.chance_request is None:
            self._owed = False
            self._opponents.act()
        if seating.people and not seating.present:
            self.tell()
            # Nobody wants to read it all. The step that ends the phase says how it went.
            while not seating.present:
                self.device.mark_told(len(self.match.events(seating.viewer)))
                if not self._opponents.act():
                    seating.away.clear()
        self._opponents.play_on(self.tell)

    def _question(self) -> tuple[Screen, LineTaker]:
        seating = self.seating
        if self._commands.to_ask:
            option = self._commands.to_ask[0]
            hints = [(option.text, "title"), (f"It takes {option.values}. Enter goes back.", "")]
            return self._screen(f"{option.name}> ", hints), self._take_option
        if (request := self.match.chance_request) is not None:
            return self._for_chance(request), self._supply
        if self._ended and not seating.chosen:
            seating.hide()
            hints = [(text, "title") for text in (*self.series.standing(), _OVER)]
            screen = self._screen("> ", hints, complete=Completions(commands.WORDS))
            return screen, partial(self._play, seating.actor)
        seating.find_actor()
        actor, viewer = seating.actor, seating.viewer
        if seating.must_finish():
            assert viewer is not None
            hint = f"{viewer}: press Enter to hide your screen; {actor} is next", "title"
            return self._screen(f"{viewer}> ", [hint]), partial(self._finish, viewer)
        if seating.must_hand_over():
            hint = f"Pass the keyboard to {actor}. Everyone else, look away.", "title"
            prompt = f"{actor}, press Enter to see your screen: "
            return self._screen(prompt, [hint], barrier=True), self._take_over
        return self._for_action(actor), partial(self._play, actor)

    def _for_action(self, actor: str) -> Screen:
        match, seating = self.match, self.seating
        if not self.device.can_hide:
            waiting = f"waiting for {listing(match.waiting)}" if match.waiting else "nobody can act"
            turn = match.view(None).turn
            first = f"; {actor} is typing" if match.waiting != (actor,) else ""
            return self._screen("", [(f"{waiting}: {turn.prompt or turn.phase}{first}", "quiet")])
        open_to = seating.offers_to(actor)
        hints = offers.hints(open_to) or [f"{actor} has nothing to play just now"]
        if others := [seat for seat in match.waiting if seat != actor]:
            hints.append(f"next (for {listing(others)})")
        written = [(f"sealed: {order}", "") for order in match.view(actor).sealed]
        hint = " | ".join([*hints, "help"]), "quiet"
        own = [offer for each in open_to.values() for offer in each]
        names = [f"{quote(seat)}:" for seat in (*seating.people, TABLE) if seat != actor]
        complete = Completions([*own, *names, *commands.WORDS])
        return self._screen(
            f"{actor}> ", [*written, hint], complete=complete, needed=set(cells_in(own))
        )

    def _for_chance(self, request: ChanceRequest) -> Screen:
        audience, deck = seats_in(request.seen_by), self.match.rules.deck
        wanted = f"{request.kind.capitalize()} a {request.what} ({request.why})"
        if audience is None:
            # What is left in the pile is a secret, so the whole deck is offered.
            values = request.possible if request.kind == "roll" else deck.cards if deck else ()
            hint = f"{wanted} and type it, or type random.", "title"
            complete = Completions([*map(str, values), "random", *commands.WORDS])
            return self._screen(f"{request.what}> ", [hint], complete=complete)
        self.seating.hide_unless_among(audience)
        who = [seat for seat in audience if seat in self.seating.present]
        typist = listing(who, "or") if who else "someone who is not playing"
        hint = f"{wanted}. It is secret: {typist} types it unseen, or types random.", "title"
        return self._screen(f"{request.what} (hidden)> ", [hint], masked=True)

    def _screen(self, prompt: str, hints: list[Message], **details: Any) -> Screen:
        if (skipping := offers.in_place_of_phase(self.match)) and not self._commands.to_ask:
            offer = "Type auto to have the {} played for you, or skip to type in what it gave."
            hints = [(offer.format(skipping[0].skips), "warning"), *hints]
        if self._page and self.device.can_hide:
            hints = [("Enter goes back to the game.", "quiet")]
        return Screen(
            viewer=self.seating.viewer,
            listener=self.seating.listener,
            say=partial(self.seating.cell_names.say, self.seating.viewer),
            prompt=prompt,
            notes=self.seating.take_notes(),
            page=self._page,
            hints=hints,
            **details,
        )

    def _attempt(self, line: str, reply: LineTaker) -> None:
        try:
            self._obey(line, reply)
        except Illegal as refusal:
            for violation in refusal.violations:
                self.seating.note((str(violation), "refusal"))
        except (Unreadable, JournalError) as error:
            self.seating.note((str(error), "refusal"))
        except PluginError as error:
            self.seating.crashed(error)

    def _obey(self, line: str, reply: LineTaker) -> None:
        if self._command(line):
            return
        if self._commands.to_ask:
            reply(line.strip())
            return
        head, text = notation.parts_of(line) or (None, "")
        word = None if head is None else notation.header_word(head)
        if head is None:
            if text or not line.strip():
                reply(text)
        elif word == "chance":
            self._supply(text)
        elif word is not None:
            moves.agree(self.match, word, text)
        else:
            named = fold(unquote(head)) in map(fold, self.match.seats)
            actor = commands.person(self.seating, head if named else notation.without_number(head))
            if tidy(text):
                self._play(actor, text)
            else:
                self.seating.choose(actor)

    def _command(self, line: str) -> bool:
        """Run a command. A word that the game uses too is the game's, unless / comes first."""
        first, _, rest = line.replace("\ufeff", "").strip().replace("\t", " ").partition(" ")
        word = fold(first.removeprefix("/"))
        if not first.startswith("/") and (word in self._keywords or self._names_a_seat(line)):
            return False
        word = commands.ALIASES.get(word, word)
        if word not in commands.WORDS:
            return False
        if word == "quit":
            raise EOFError
        rest = rest if word == "save" else rest.partition("#")[0]
        self._page = self._commands.run(word, rest.strip())
        return True

    def _names_a_seat(self, line: str) -> bool:
        return ":" in line and fold(line.partition(":")[0]) in map(fold, self.match.seats)

    def _play(self, actor: str, text: str) -> None:
        if not text:
            return
        first = text.split()[0]
        guess = nearest(first, [*self._keywords, *commands.WORDS])
        if guess in commands.WORDS and guess not in self._keywords and first == text.strip():
            problem = "unknown action {word:quoted}; did you mean the command '{guess}'?"
            raise Unreadable(problem, code="unknown-command", word=first, guess=guess)
        self._owed |= moves.play(self.seating, actor, text)

    def _take_option(self, text: str) -> None:
        to_ask, typed = self._commands.to_ask, self._options_typed
        if not text:
            return to_ask.clear()
        typed[to_ask.pop(0).name] = text
        try:
            if not to_ask:
                self.series.begin_again(typed)
        except BadSetup as error:
            options = offers.in_place_of_phase(self.match)
            to_ask += [option for option in options if option.name == error.about] or options
            raise

    def _supply(self, text: str) -> None:
        moves.supply(self.match, text, self._opponents.rng)

    def _finish(self, viewer: str, text: str) -> None:
        if text:
            self._play(viewer, text)
        else:
            self.seating.hide()

    def _take_over(self, text: str) -> None:
        actor = self.seating.actor
        if text and fold(text) != fold(actor):
            problem = "that was not played; press Enter first, or put '{seat}:' in front"
            raise Unreadable(problem, code="not-handed-over", seat=actor)
        self.seating.reveal()
