"""The steps from a file to its records, under the terms that the user has named."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

import referee
from referee import BadSetup, Record, Unreadable
from referee.frozen import FrozenMap
from referee.rules import Fault
from referee.text import count, fold, printable
from referee_sea_battle.logs.axes import Axes
from referee_sea_battle.logs.files import read_log
from referee_sea_battle.logs.lines import Patterns
from referee_sea_battle.logs.log import Log, Shot
from referee_sea_battle.logs.records import Imported, Recorder
from referee_sea_battle.state import Settings

_LONGEST_QUOTE = 200


class Importer:
    def __init__(
        self,
        game: str,
        house_rules: Sequence[str],
        options: Mapping[str, str],
        plugins: Sequence[str],
        origin: int | None,
        order: str | None,
    ) -> None:
        if "first" in map(fold, options):
            problem = "the first seat to fire goes first, so leave out the option first"
            raise Unreadable(problem, code="first-given")
        match = referee.start(game, house_rules=house_rules, options=options, plugins=plugins)
        settings = match.view(None).settings
        if not isinstance(settings, Settings):
            problem = "{game} is not of the Battleship family"
            raise Unreadable(problem, code="other-game", game=match.game)
        self.settings, self.plugins, self.origin, self.order = settings, plugins, origin, order
        named = match.record().house_rules
        self.blank = Record(match.game, house_rules=named, options=FrozenMap(options))

    def read(
        self, file: str, shots: Sequence[str], placements: Sequence[str], new_game: str | None
    ) -> Log:
        if not shots and not placements:
            return read_log(file, self.settings)
        patterns = Patterns.read(shots, placements, new_game, self.settings)
        return read_log(file, self.settings, patterns)

    def read_fleet(self, file: str) -> Log:
        log = read_log(file, self.settings)
        owners = {entry.seat for entry in log.entries}
        if len(log.games) > 1 or len(owners) > 1 or any(g.shots for g in log.games.values()):
            problem = "{file} should hold one fleet and no shots"
            raise Unreadable(problem, code="not-one-fleet", file=file)
        return log

    def faulty(self, fleet: Log) -> list[Imported]:
        """A fleet's own record if it is wrong by itself, so that its own lines can be named."""
        try:
            games = self.records(evolve(fleet, notes=[], warnings=[]))
        except Unreadable:
            # The shots may yet show how its cells are counted.
            return []
        reports = referee.check_text(str(games[0].record), plugins=self.plugins)
        return [] if all(report.ok for report in reports) else games

    def add_fleet(self, log: Log, fleet: Log, seat: str | None) -> None:
        """Every game of the log is taken to be played on it."""
        seats = {fold(entry.seat): entry.seat for entry in log.entries if entry.seat}
        if seat and len(seats) > 1 and fold(seat) not in seats:
            raise Unreadable(Fault.unknown("seat", seat, seats.values()).within("--fleet: {}"))
        if not seat and seats and "solitaire" not in self.blank.house_rules:
            raise Unreadable("say whose fleet it is: --fleet SEAT=FILE", code="whose-fleet")
        for game in log.games.values():
            game.entries += [evolve(entry, seat=seat) for entry in fleet.entries]
        log.notes += fleet.notes
        log.warnings += fleet.warnings
        log.texts |= fleet.texts
        log.lettered = log.lettered or fleet.lettered

    def records(self, log: Log) -> list[Imported]:
        axes = Axes.of(log, self.settings.grid, self.origin, self.order)
        games = Recorder(self.blank, self.settings, axes, log).records()
        for seats, start in {game.record.seats: game.start for game in reversed(games)}.items():
            try:
                referee.start(self.blank.game, seats=seats, plugins=self.plugins)
            except BadSetup as error:
                raise start.refusal(error.fault) from None
        return games


def notation(
    games: Sequence[Imported], file: str, log: Log
) -> tuple[str, dict[int, tuple[int, str]]]:
    """The records as text, and for its lines the number and text of those of the file."""
    texts, lines, written = [], {}, 0
    for game in games:
        text = str(game.record)
        size = text.count("\n")
        lines[written + 1] = game.start.number, ""
        for place, line in enumerate(game.lines, written + size - len(game.lines) + 1):
            source = "".join(log.texts[line.file][line.number - 1 : line.number])[:_LONGEST_QUOTE]
            is_own = line.file == file
            lines[place] = (line.number, source) if is_own else (game.start.number, f"{line}")
        texts.append(text)
        written += size + 1
    return "\n".join(texts), lines


def remarks(log: Log, file: str) -> Iterator[str]:
    """All that was left out or taken for granted."""
    for line, warning in sorted(log.warnings, key=lambda each: (each[0].file, each[0].number)):
        yield printable(f"{line}: warning: {warning}")
    for note in dict.fromkeys(log.notes):
        yield printable(f"note: {note}")
    shots = sum(isinstance(entry, Shot) for entry in log.entries)
    ships = len(log.entries) - shots
    read = [count(shots, "shot")] * bool(shots) + [count(ships, "ship")] * bool(ships)
    games = f" in {len(log.games)} games" if shots and len(log.games) > 1 else ""
    passed = f"; {count(log.passed_over, 'line')} passed over" if log.passed_over else ""
    yield printable(f"{file}: {' and '.join(read)} read{games}{passed}")
