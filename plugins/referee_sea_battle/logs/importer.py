"""The steps from a file to its records, under the terms that the user has named."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from attrs import evolve

import referee
from referee import BadSetup, Record, Unreadable
from referee.frozen import FrozenMap
from referee.rules import Fault
from referee.text import fold
from referee_sea_battle.logs.axes import Axes
from referee_sea_battle.logs.files import read_file, refuse_if_unsure
from referee_sea_battle.logs.log import Flags, LogFile, Patterns
from referee_sea_battle.logs.patterns import Pattern
from referee_sea_battle.logs.records import SOLITAIRE, Imported, Recorder
from referee_sea_battle.logs.words import Vocabulary
from referee_sea_battle.state import Settings


def read_log(
    path: str | os.PathLike[str],
    patterns: Sequence[str] = (),
    *,
    placements: Sequence[str] = (),
    skip: Sequence[str] = (),
    new_game: str | None = None,
    strict: bool = False,
    origin: Literal[0, 1] | None = None,
    order: Literal["xy", "yx"] | None = None,
    fleets: Mapping[str | None, str | os.PathLike[str]] | None = None,
    game: str = "battleship",
    house_rules: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    plugins: Sequence[str] = (),
    encoding: str | None = None,
) -> list[Record]:
    """The games of another program's log or fleets, to pass to `referee.check`.

    The arguments are the flags of `referee sea-battle import`; `fleets` gives each seat's file.
    Raises `Unreadable` for input that is in doubt, and for a fleet that lacks a ship.
    """
    if origin not in (None, 0, 1) or order not in (None, "xy", "yx"):
        raise ValueError("origin is 0 or 1, and order is 'xy' or 'yx'")
    chosen = {name: str(value) for name, value in (options or {}).items()}
    importer = Importer(
        game, _all(house_rules), chosen, _all(plugins), origin, order, _all(skip), strict, encoding
    )
    log = importer.read(os.fspath(path), Patterns(_all(patterns), _all(placements), new_game))
    refuse_if_unsure(log)
    for seat, file in (fleets or {}).items():
        importer.add_fleet(log, importer.read_fleet(os.fspath(file)), seat)
    return whole(importer.records(log))


def _all(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def whole(games: Iterable[Imported]) -> list[Record]:
    """The records, unless one has a fault that the notation cannot show."""
    records = []
    for game in games:
        for line, fault in game.faults:
            raise line.refusal(fault)
        records.append(game.record)
    return records


class Importer:
    def __init__(
        self,
        game: str,
        house_rules: Sequence[str],
        options: Mapping[str, str],
        plugins: Sequence[str],
        origin: int | None,
        order: str | None,
        skip: Sequence[str],
        strict: bool,
        encoding: str | None = None,
    ) -> None:
        if "first" in map(fold, options):
            problem = "the first seat to fire goes first, so leave out the option first"
            raise Unreadable(problem, code="first-given")
        match = referee.start(game, house_rules=house_rules, options=options, plugins=plugins)
        settings = match.view(None).settings
        if not isinstance(settings, Settings):
            problem = "{game} is not of the Battleship family"
            raise Unreadable(problem, code="other-game", game=match.game)
        self.settings, self.plugins, self.words = settings, plugins, Vocabulary(settings)
        named = match.record().house_rules
        self.blank = Record(match.game, house_rules=named, options=FrozenMap(options))
        skipped = [Pattern(text, self.words) for text in skip]
        self.flags = Flags(skipped, strict, SOLITAIRE in named, origin, order, encoding)

    def read(self, file: str, patterns: Patterns) -> LogFile:
        return read_file(file, self.words, self.flags, patterns)

    def read_fleet(self, file: str) -> LogFile:
        refuse_if_unsure(log := self.read(file, Patterns()))
        if len(log.games) > 1 or len(log.game.seats) > 1 or log.game.shots:
            problem = "{file} should hold one fleet and no shots"
            raise Unreadable(problem, code="not-one-fleet", file=file)
        return log

    def faulty_above(self, log: LogFile) -> list[Imported]:
        """The record of the shots above the first doubt, if they are wrong whatever it says."""
        game, number = log.games[0], log.doubts[0].numbers[0]
        # The line may belong to the shot just above it, or to a fleet that is partly read.
        shots = [shot for shot in game.shots if shot.line.number < number][:-1]
        if game.placements or not shots or not all(shot.said and shot.seat for shot in shots):
            return []
        return self.faulty(evolve(log, games=[evolve(game, shots=shots, winner=None, unread={})]))

    def faulty(self, part: LogFile) -> list[Imported]:
        """The record of a part of the input, such as a fleet, if that is wrong by itself."""
        try:
            (game,) = self.records(part)
        except Unreadable:
            # The rest may yet show how its cells are counted.
            return []
        (report,) = referee.check_text(str(game.record), plugins=self.plugins)
        return [] if report.ok and not game.faults else [game]

    def add_fleet(self, log: LogFile, fleet: LogFile, seat: str | None) -> None:
        """Every game of the log is taken to be played on it."""
        seats = {key: name for game in log.games for key, name in game.seats.items()}
        if seat and len(seats) > 1 and fold(seat) not in seats:
            raise Unreadable(Fault.unknown("seat", seat, seats.values()).within("--fleet: {}"))
        if not seat and seats and not self.flags.solitaire:
            raise Unreadable("say whose fleet it is: --fleet SEAT=FILE", code="whose-fleet")
        for game in log.games:
            for placement in fleet.game.placements:
                game.add(placement._replace(seat=seat))
        log.lettered = log.lettered or fleet.lettered

    def records(self, log: LogFile) -> list[Imported]:
        games = Recorder(self.blank, self.settings, Axes.of(log), log).records()
        for seats, start in {game.record.seats: game.start for game in reversed(games)}.items():
            try:
                referee.start(self.blank.game, seats=seats, plugins=self.plugins)
            except BadSetup as error:
                raise start.refusal(error.fault) from None
        return games
