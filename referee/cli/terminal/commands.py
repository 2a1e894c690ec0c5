"""What players can ask of the referee, apart from playing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import frozen

from referee.cli.terminal import offers
from referee.cli.terminal.screen import Device, Line
from referee.cli.terminal.seating import Seating
from referee.errors import Illegal, Unreadable, fault_in
from referee.faults import Fault
from referee.match.match import book_of, engine_of
from referee.rulebook.running import Entry
from referee.storage.journal import Journal
from referee.text import count, fold, unquote
from referee.turns import TABLE

_USAGE = {
    "help": ("help [ACTION]", "This page, or one action with its rules."),
    "choices": ("choices", "Everything that you may play now."),
    "rules": ("rules", "The rules in force."),
    "log": ("log", "All that has happened, as far as you may know."),
    "show": ("show [SEAT]", "The position, or change to that seat."),
    "next": ("next", "Let the others act, where several seats may."),
    "undo": ("undo [force]", "Take back the last action that a person played."),
    "save": ("save FILE", "Write the record, secrets included, to a new file."),
    "quit": ("quit", "Leave, as Ctrl-D and Ctrl-C do."),
}
WORDS = tuple(_USAGE)
ALIASES = {"?": "help", "exit": "quit"}


@frozen
class Commands:
    """Each command takes the rest of its line, and returns any page to show."""

    seating: Seating
    device: Device
    nudge: Callable[[], bool]

    def run(self, word: str, rest: str) -> list[Line]:
        usage = _USAGE[word][0]
        if (rest and usage == word) or (word == "save" and not rest):
            raise Unreadable("write it as: {usage}", code="usage", usage=usage)
        command = getattr(self, f"_{word}")
        return list((command() if usage == word else command(rest)) or ())

    def _help(self, action: str) -> Iterator[Line]:
        seating = self.seating
        if action:
            now, seen = seating.offers_to(seating.actor), seating.may_see(seating.actor)
            yield from offers.about_action(seating.match, action, now if seen else {})
            return
        yield "Actions", "title"
        yield from offers.actions(seating.match)
        yield "Put 'SEAT:' in front to act for another seat. Tab completes a word.", "quiet"
        yield "Commands", "title"
        yield from ((f"  {usage}: {text}", "") for usage, text in _USAGE.values())

    def _choices(self) -> Iterator[Line]:
        seating = self.seating
        if seating.match.chance_request is not None:
            problem = "nothing can be played until the roll or the card is given"
            raise Unreadable(problem, code="chance-awaited")
        if not seating.may_see(seating.actor):
            problem = "{seat}'s choices are for {seat}'s screen"
            raise Unreadable(problem, code="other-screen", seat=seating.actor)
        yield f"What {seating.actor} may play", "title"
        for each in seating.offers_to(seating.actor).values():
            yield from offers.listed(each)

    def _rules(self) -> Iterator[Line]:
        book = book_of(self.seating.match)
        yield f"{book.game.name}: {book.game.text}", "title"
        yield from ((f"  {id}: {rule.text}", "") for id, rule in book.active.rules.items())

    def _log(self) -> Iterator[Line]:
        events = self.seating.match.events(self.seating.listener)
        yield "The latest first" if events else "Nothing has happened yet", "title"
        yield from ((f"  {event}", "") for event in reversed(events))

    def _show(self, name: str) -> None:
        seating = self.seating
        if not name:
            self.device.draw(seating.match, seating.viewer)
            return
        actor = person(seating, name)
        seating.choose(actor)
        self.device.draw(seating.match, None if actor == TABLE else actor)

    def _next(self) -> None:
        seating = self.seating
        before = engine_of(seating.match).position.last
        self.nudge()
        others = [actor for actor in seating.due() if actor != seating.actor]
        seating.release()
        if others:
            seating.choose(others[0])
        elif engine_of(seating.match).position.last is before:
            seating.note(("nobody else has anything to play just now", "warning"))

    def _undo(self, how: str) -> None:
        seating, match = self.seating, self.seating.match
        if how and fold(how) != "force":
            raise Unreadable(Fault.unknown("word", how, ["force"]))
        played: list[Entry] = []
        for step in reversed(engine_of(match).entries()):
            if played and played[-1].seat in (*seating.people, TABLE):
                break
            played.append(step)
        if played[-1].action is None:
            raise Unreadable("there is nothing to take back", code="nothing-to-undo")
        try:
            match.undo(len(played), force=bool(how))
        except Illegal as refusal:
            first = refusal.violations[0]
            problem = "{rule}: {}; if all agree, type: undo force"
            raise Unreadable(fault_in(first).within(problem, rule=first.rule)) from None
        self.device.rewind(match)
        seating.rewind()
        seating.release()
        seating.actor = played[-1].seat
        replies = f", and {count(len(played) - 1, 'reply', 'replies')}"
        taken = f"taken back: {seating.actor}'s last action{replies if played[1:] else ''}"
        seating.note((taken, "warning"))

    def _save(self, file: str) -> None:
        path = Path(unquote(file)).expanduser()
        if path.exists():
            problem = "{file:quoted} exists already; choose another name"
            raise Unreadable(problem, code="file-exists", file=path)
        Journal.new(path, str(self.seating.match.record())).close()
        self.seating.note((f"saved; --journal {path} goes on from here", ""))


def person(seating: Seating, name: str) -> str:
    """The actor that a name means, if people play it."""
    actor = book_of(seating.match).language.actor(unquote(name))
    if actor != TABLE and actor not in seating.people:
        raise Unreadable("{seat} is played by the referee", code="random-seat", seat=actor)
    return actor
