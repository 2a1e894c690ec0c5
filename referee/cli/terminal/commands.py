"""What players can ask of the referee, apart from playing."""

from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import define, field

from referee.cli.reference import usage
from referee.cli.terminal import offers
from referee.cli.terminal.screen import Device, Message
from referee.cli.terminal.seating import Seating
from referee.cli.terminal.series import SeriesInPlay
from referee.data.schemas.shapes import about
from referee.errors import Illegal, Unreadable, fault_in
from referee.faults import Fault
from referee.rules.options import Option
from referee.storage.journal import Journal
from referee.text import count, fold, listing, quote, unquote
from referee.turns import TABLE

_USAGE = {
    "help": ("help [ACTION]", "This page, or one action with its rules."),
    "choices": ("choices", "Everything that you may play now."),
    "rules": ("rules", "The rules in force."),
    "log": ("log", "All that has happened, as far as you may know."),
    "show": ("show [SEAT]", "The position, or change to that seat."),
    "next": ("next", "Let the others act, where several seats may."),
    "undo": ("undo [force]", "Take back the last action that a person played."),
    "auto": ("auto [SEAT|all]", "Let the computer play a long opening, such as a draft, for you."),
    "skip": ("skip", "Leave that opening out, and type in what it gave at your table."),
    "rematch": ("rematch", "Once the game is over, start the next of a series."),
    "save": ("save FILE", "Write the record, secrets included, to a new file."),
    "quit": ("quit", "Leave, as Ctrl-D and Ctrl-C do."),
}
WORDS = tuple(_USAGE)
ALIASES = {"?": "help", "exit": "quit"}


@define
class Commands:
    """Each command takes the rest of its line, and returns any page to show."""

    seating: Seating
    series: SeriesInPlay
    device: Device
    nudge: Callable[[], bool]
    # The options that `skip` has yet to ask for.
    to_ask: list[Option] = field(factory=list)

    def run(self, word: str, rest: str) -> list[Message]:
        shape = _USAGE[word][0]
        if (rest and shape == word) or (word == "save" and not rest):
            raise Unreadable("write it as: {usage}", code="usage", usage=shape)
        command = getattr(self, f"_{word}")
        return list((command() if shape == word else command(rest)) or ())

    def _help(self, action: str) -> Iterator[Message]:
        seating = self.seating
        if action:
            now, seen = seating.offers_to(seating.actor), seating.may_see(seating.actor)
            yield from offers.about_action(seating.match, action, now if seen else {})
            return
        yield "Actions", "title"
        yield from ((f"  {usage(v)}: {about(v.action)}", "") for v in seating.match.rules.verbs)
        yield "Put 'SEAT:' in front to act for another seat. Tab completes a word.", "quiet"
        yield "Commands", "title"
        yield from ((f"  {shape}: {text}", "") for shape, text in _USAGE.values())

    def _choices(self) -> Iterator[Message]:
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

    def _rules(self) -> Iterator[Message]:
        rules = self.seating.match.rules
        yield f"{rules.game.name}: {rules.game.text}", "title"
        yield from ((f"  {id}: {rule.text}", "") for id, rule in rules.by_id.items())

    def _log(self) -> Iterator[Message]:
        seating = self.seating
        events = seating.match.events(seating.listener)
        yield "The latest first" if events else "Nothing has happened yet", "title"
        yield from (
            (f"  {seating.cell_names.say(seating.viewer, e)}", "") for e in reversed(events)
        )

    def _show(self, name: str) -> None:
        seating, viewer = self.seating, self.seating.viewer
        if name:
            seating.choose(actor := person(seating, name))
            viewer = None if actor == TABLE else actor
        self.device.show(seating.match, viewer)

    def _next(self) -> None:
        seating, acted = self.seating, self.nudge()
        others = [actor for actor in seating.due() if actor != seating.actor]
        seating.chosen = False
        if others:
            seating.choose(others[0])
        elif not acted:
            seating.note(("nobody else has anything to play just now", "warning"))

    def _undo(self, how: str) -> None:
        seating, match = self.seating, self.seating.match
        if how and fold(how) != "force":
            raise Unreadable(Fault.unknown("word", how, ["force"]))
        actors = [move.seat for move in reversed(match.record().moves)]
        actor = next((actor for actor in actors if actor in (*seating.people, TABLE)), None)
        if actor is None:
            raise Unreadable("there is nothing to take back", code="nothing-to-undo")
        try:
            match.undo(seat=actor, force=bool(how))
        except Illegal as refusal:
            first = refusal.violations[0]
            problem = "{rule}: {}; if all agree, type: undo force"
            raise Unreadable(fault_in(first).within(problem, rule=first.rule)) from None
        self.device.mark_told(len(match.events(seating.viewer)))
        seating.rewind()
        seating.actor, later = actor, actors.index(actor)
        replies = f", and {count(later, 'reply', 'replies')}" * bool(later)
        seating.note((f"taken back: {actor}'s last action{replies}", "warning"))

    def _auto(self, name: str) -> None:
        seating, phase = self.seating, self._in_place_of_phase()[0].skips
        everyone = fold(name) == "all" and "all" not in map(fold, seating.people)
        seats = seating.people if everyone else [person(seating, name or quote(seating.actor))]
        seating.away |= {seat: str(phase) for seat in seats if seat != TABLE}
        seating.chosen = False
        seating.note((f"the {phase} is left to the computer for {listing(seats)}", ""))

    def _skip(self) -> None:
        self.to_ask = self._in_place_of_phase()

    def _in_place_of_phase(self) -> list[Option]:
        if not (options := offers.in_place_of_phase(self.seating.match)):
            raise Unreadable("this part of the game has to be played", code="no-shortcut")
        return options

    def _rematch(self) -> None:
        self.series.rematch()

    def _save(self, file: str) -> None:
        path = Path(unquote(file)).expanduser()
        if path.exists():
            problem = "{file:quoted} exists already; choose another name"
            raise Unreadable(problem, code="file-exists", file=path)
        Journal.new(path, str(self.seating.match.record())).close()
        self.seating.note((f"saved; --journal {path} goes on from here", ""))


def person(seating: Seating, name: str) -> str:
    """The actor that a name means, if people play it."""
    actor = seating.match.view(unquote(name)).seat
    if actor != TABLE and actor not in seating.people:
        raise Unreadable("{seat} is played by the referee", code="random-seat", seat=actor)
    return actor
