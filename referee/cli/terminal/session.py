"""One sitting: asks whoever is next, and does what they say."""

from collections.abc import Callable
from random import Random
from typing import Any

from referee.cli.terminal import commands, moves, offers
from referee.cli.terminal.commands import Commands
from referee.cli.terminal.completion import Completions
from referee.cli.terminal.opponents import Opponents
from referee.cli.terminal.screen import Device, Line, Screen
from referee.cli.terminal.seating import Seating
from referee.errors import Illegal, PluginError, Unreadable, Violation
from referee.hidden import seats_in
from referee.match.match import Match, book_of
from referee.records.read import notation
from referee.rules.chance import ChanceRequest
from referee.storage.journal import JournalError
from referee.text import fold, listing, nearest, quote, tidy, unquote
from referee.turns import TABLE

Reply = Callable[[str], None]
"""What to do with a line that names no seat and is no command. It is empty for a bare Enter."""


class Session:
    def __init__(
        self,
        match: Match,
        device: Device,
        played: tuple[str, ...],
        rng: Random,
        hiding: bool,
        computers: tuple[str, ...] = (),
    ) -> None:
        """The referee has the `played` seats: the `computers` to win, and the rest at random."""
        self.match, self.device = match, device
        people = tuple(seat for seat in match.seats if seat not in played)
        self.seating = Seating(match, people, hiding and device.can_hide, device.can_hide)
        self._opponents = Opponents(match, played, rng, computers)
        self._commands = Commands(self.seating, device, self._opponents.act)
        self._page: list[Line] = []
        self._remarks: set[Violation] = set()
        self._owed = False
        keywords = (verb.action.keyword() for verb in book_of(match).active.verbs.values())
        self._keywords = {fold(keyword.partition(" ")[0]) for keyword in keywords}

    def run(self) -> None:
        """Play to the end. Raises `EOFError` if the players leave first."""
        while True:
            self._let_opponents_play()
            for remark in self.match.warnings:
                if remark not in self._remarks:
                    self._remarks.add(remark)
                    self.seating.note((f"warning: {remark}", "warning"))
            if self.match.outcome is not None:
                return
            screen, reply = self._question()
            self._page = []
            line = self.device.ask(self.match, screen)
            # On a page, a bare Enter only closes it.
            if line.strip() or not screen.page:
                self._attempt(line, reply)

    def _let_opponents_play(self) -> None:
        # Where all may act at once, the referee's seat gets one action for each of a person's.
        self._opponents.roll_own_dice()
        if self._owed and self.match.chance_request is None:
            self._owed = False
            self._opponents.act()
        self._opponents.play_on(
            self.seating.able, lambda: self.device.tell(self.match, self.seating.viewer)
        )

    def _question(self) -> tuple[Screen, Reply]:
        seating = self.seating
        if (request := self.match.chance_request) is not None:
            return self._for_chance(request), self._supply
        seating.settle()
        actor, viewer = seating.actor, seating.viewer
        if seating.must_finish():
            assert viewer is not None
            hint = f"{viewer}: press Enter to hide your screen; {actor} is next", "title"
            return self._screen(f"{viewer}> ", [hint]), lambda text: self._finish(viewer, text)
        if seating.must_hand_over():
            hint = f"Pass the keyboard to {actor}. Everyone else, look away.", "title"
            prompt = f"{actor}, press Enter to see your screen: "
            return self._screen(prompt, [hint], barrier=True), self._take_over
        return self._for_action(actor), lambda text: self._play(actor, text)

    def _for_action(self, actor: str) -> Screen:
        match, seating = self.match, self.seating
        if not self.device.can_hide:
            waiting = f"waiting for {listing(match.waiting)}" if match.waiting else "nobody can act"
            turn = match.view(None).turn
            first = f"; {actor} is typing" if match.waiting != (actor,) else ""
            return self._screen("", [(f"{waiting}: {turn.prompt or turn.phase}{first}", "quiet")])
        open_to = seating.offers_to(actor)
        hints = offers.hints(match, open_to) or [f"{actor} has nothing to play just now"]
        if others := [seat for seat in match.waiting if seat != actor]:
            hints.append(f"next (for {listing(others)})")
        hint = " | ".join([*hints, "help"]), "quiet"
        own = [offer for each in open_to.values() for offer in each]
        names = [f"{quote(seat)}:" for seat in (*seating.people, TABLE) if seat != actor]
        complete = Completions([*own, *names, *commands.WORDS])
        return self._screen(f"{actor}> ", [hint], complete=complete)

    def _for_chance(self, request: ChanceRequest) -> Screen:
        audience, deck = seats_in(request.seen_by), book_of(self.match).deck
        wanted = f"{request.kind.capitalize()} a {request.what} ({request.why})"
        if audience is None:
            # What is left in the pile is a secret, so the whole deck is offered.
            values = request.possible if request.kind == "roll" else deck.cards if deck else ()
            hint = f"{wanted} and type it, or type random.", "title"
            complete = Completions([*map(str, values), "random", *commands.WORDS])
            return self._screen(f"{request.what}> ", [hint], complete=complete)
        self.seating.hide_unless_among(audience)
        who = [seat for seat in audience if seat in self.seating.people]
        typist = listing(who, "or") if who else "someone who is not playing"
        hint = f"{wanted}. It is secret: {typist} types it unseen, or types random.", "title"
        return self._screen(f"{request.what} (hidden)> ", [hint], masked=True)

    def _screen(self, prompt: str, hints: list[Line], **details: Any) -> Screen:
        if self._page and self.device.can_hide:
            hints = [("Enter goes back to the game.", "quiet")]
        return Screen(
            viewer=self.seating.viewer,
            listener=self.seating.listener,
            prompt=prompt,
            notes=self.seating.take_notes(),
            page=self._page,
            hints=hints,
            **details,
        )

    def _attempt(self, line: str, reply: Reply) -> None:
        try:
            self._obey(line, reply)
        except Illegal as refusal:
            for violation in refusal.violations:
                self.seating.note((str(violation), "refusal"))
        except (Unreadable, JournalError) as error:
            self.seating.note((str(error), "refusal"))
        except PluginError as error:
            self.seating.crashed(error)

    def _obey(self, line: str, reply: Reply) -> None:
        if self._command(line):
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
