"""`referee play`."""

import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

import click

import referee
from referee import flags
from referee.cli.output import command_line, complain, say
from referee.cli.terminal.plain import Plain, print_line, print_picture
from referee.cli.terminal.screen import Device
from referee.cli.terminal.series import SeriesInPlay
from referee.cli.terminal.session import Session
from referee.errors import BadSetup
from referee.match.match import Match
from referee.match.sources import Source
from referee.text import fold, quote

_LAST_EVENTS = 6

PlayedSeats = dict[str, list[str]]
"""The seats of each flag that gives seats to the referee. A journal has a tag for each."""


@click.command("play")
@click.argument("game", required=False)
@click.option(
    "--computer", multiple=True, metavar="SEAT", help="Let the computer play a seat to win."
)
@click.option("--random", multiple=True, metavar="SEAT", help="Let it play a seat at random.")
@click.option(
    "--dice",
    type=click.Choice(["system", "table"], case_sensitive=False),
    help="With table, people roll real dice and draw real cards, and type them in.",
)
@click.option("--seed", type=int, help="The same seed gives the same rolls and computer's play.")
@click.option(
    "--journal",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the record as play goes on, or resume the game that is in it.",
)
@click.option("--no-hand-over", is_flag=True, help="Show each seat's screen without a pause.")
@flags.seats
@flags.terms
def command(
    game: str | None,
    computer: tuple[str, ...],
    random: tuple[str, ...],
    dice: str | None,
    seed: int | None,
    journal: Path | None,
    no_hand_over: bool,
    seats: str | None,
    **terms: tuple[str, ...],
) -> None:
    """Referee a game at the terminal. Type help there for what can be typed."""
    # Without either flag, a journal goes on with the dice that it began with.
    chance: Source | None = referee.SystemDice() if dice else None
    if dice == "table":
        chance = referee.TableDice()
    elif seed is not None:
        chance = referee.Seeded(seed)
    start = partial(referee.start, seats=flags.seat_names(seats), **flags.read_terms(game, **terms))
    named = {"computer": flags.names(computer), "random": flags.names(random)}
    plugins = terms["plugins"]
    unrecorded = flags.unrecorded(start.keywords["options"], plugins)
    again: dict[str, Any] = {"chance": chance, "plugins": plugins, "options": unrecorded}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        resumed = journal if journal and journal.exists() and journal.stat().st_size else None
        if resumed:
            match = referee.reopen(resumed, **again)
        else:
            match = _new(game, start, chance, journal, named)
    series = SeriesInPlay(match, journal, again)
    series.news += [f"warning: {w.message}" for w in caught if issubclass(w.category, UserWarning)]
    with closing(series):
        if resumed:
            _refuse_other_terms(match, game, start, resumed)
        chosen = _played_seats(match, named)
        people = tuple(s for s in match.seats if s not in chosen["computer"] + chosen["random"])
        rng = SystemRandom() if seed is None else Random(f"{seed}/play")
        session = Session(series, _device(people), people, chosen["random"], rng, not no_hand_over)
        code = _run(session)
        options = [
            text for text in terms["options"] if text.partition("=")[0].strip() in unrecorded
        ]
        _sign_off(session, {"--option": options, "--plugin": plugins})
    sys.exit(code)


def _new(
    game: str | None,
    start: partial[Match],
    chance: Source | None,
    journal: Path | None,
    named: PlayedSeats,
) -> Match:
    if game is None:
        missing = f", since there is none in {journal}" if journal else ""
        raise click.UsageError(f"name a game{missing}; `referee games` lists them")
    # A slip in a seat's name must not leave a journal behind.
    chosen = _played_seats(start(game, chance=referee.TableDice()), named)
    tags = {f"{how} seats": ", ".join(map(quote, seats)) for how, seats in chosen.items() if seats}
    return start(game, chance=chance, tags=tags, journal=journal)


def _refuse_other_terms(
    match: Match, game: str | None, start: partial[Match], journal: Path
) -> None:
    """A command may be repeated to resume its game, but cannot change that game's terms."""
    record, asked = match.record(), start.keywords
    if game is not None and fold(game) != fold(record.game):
        problem = "{file} holds a game of {held}, not {game}"
        raise BadSetup(problem, code="other-game", file=journal, held=record.game, game=game)
    named = set(map(fold, asked["options"]))
    kept = {name: text for name, text in record.options.items() if fold(name) not in named}
    other = start(
        record.game,
        seats=asked["seats"] or record.seats,
        house_rules=asked["house_rules"] or record.house_rules,
        options=kept | asked["options"],
        chance=referee.TableDice(),
    )
    wanted, own = other.view(None).setup, match.view(None).setup
    for what, differs in (
        ("seats", wanted.seats != own.seats),
        ("house rules", wanted.house_rules != own.house_rules),
        ("options", any(wanted.options.get(n) != own.options[n] for n in own.options)),
    ):
        if differs:
            problem = "the game in {file} has other {what}; leave them out to resume it"
            raise BadSetup(problem, code="other-terms", file=journal, what=what)


def _played_seats(match: Match, named: PlayedSeats) -> PlayedSeats:
    """The seats of the flags or, without either, those that the journal's game began with."""
    if not any(named.values()):
        tags = match.record().tags
        named = {
            how: flags.names(t.value for t in tags if t.name == f"{how} seats") for how in named
        }
    chosen = {}
    for how, names in named.items():
        seats = {match.view(name).seat for name in names}
        if not seats <= set(match.seats):
            problem = "--{flag} takes a seat: {seats:or}"
            raise BadSetup(problem, code="not-a-seat", flag=how, seats=match.seats)
        chosen[how] = [seat for seat in match.seats if seat in seats]
    if both := [seat for seat in chosen["computer"] if seat in chosen["random"]]:
        problem = "give {seat} to --computer or to --random, not to both"
        raise BadSetup(problem, code="seat-given-twice", seat=both[0])
    return chosen


def _device(people: tuple[str, ...]) -> Device:
    on_a_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if not on_a_terminal or os.environ.get("TERM") in ("dumb", "unknown") or not people:
        return Plain()
    # Imported here, to keep prompt_toolkit out of the other commands.
    from referee.cli.terminal.full_screen import FullScreen

    return FullScreen()


def _run(session: Session) -> int:
    # Otherwise a seat's secrets would be left on the screen.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        with closing(session.device), suppress(EOFError):
            session.run()
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, before)
    return 2 if session.seating.crashes else 0


def _sign_off(session: Session, repeated: dict[str, Sequence[str]]) -> None:
    """What stays on the screen is for all to see, unless only one person is playing."""
    match, seating, journal = session.match, session.seating, session.series.journal
    seating.hide()
    session.tell()
    for line in seating.take_notes():
        print_line(line)
    if match.outcome is None and journal:
        words = ["referee", "play", "--journal", str(journal)]
        words += [word for flag, each in repeated.items() for text in each for word in (flag, text)]
        say(f"The game is unfinished. To go on: {command_line(words)}")
    elif match.outcome is None:
        say("The game is unfinished. With --journal FILE, a game can be resumed.")
    elif session.device.can_hide:
        print_picture(match, seating.viewer)
        say()
        for event in (*match.events(seating.viewer)[-_LAST_EVENTS:], *session.series.standing()):
            say(seating.cell_names.say(seating.viewer, event))
    sys.stdout.flush()
    for crash in seating.crashes:
        complain(crash)
