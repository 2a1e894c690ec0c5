"""Makes records of a log, and keeps the line that each move came from."""

from collections.abc import Iterator
from itertools import groupby

from attrs import Factory, evolve, frozen

from referee import Move, Record, Tag
from referee.fleet import Ship
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules import Fault, Place
from referee.text import count, fold, quote
from referee_sea_battle.actions import Fire
from referee_sea_battle.logs.axes import Axes
from referee_sea_battle.logs.log import LogFile, LogGame, LogLine, Placement, Shot, no_seat
from referee_sea_battle.state import Settings

SOLITAIRE = "solitaire"
_USUAL = "red", "blue"
_LONGEST_SHIP = 200


@frozen
class Imported:
    """A record, the line on which its game starts, and the line of each move and of its result.

    `faults` are those that no record can show, since there a fleet may be only begun.
    """

    record: Record
    source: LogGame
    start: LogLine
    lines: tuple[LogLine, ...]
    faults: tuple[tuple[LogLine, Fault], ...]


@frozen
class Recorder:
    """`blank` is the header that the flags ask for."""

    blank: Record
    settings: Settings
    axes: Axes
    log: LogFile
    # A long log has the same few shots over and over.
    _shots: dict[object, Move] = Factory(dict)

    def records(self) -> list[Imported]:
        games = self.log.games
        if len(games) == 2 and not any(game.shots or game.name or game.winner for game in games):
            games = _as_one_game(games)
        header = self._with_what_is_announced([shot for game in games for shot in game.shots])
        return [self._record(game, header) for game in games]

    def _with_what_is_announced(self, shots: list[Shot]) -> Record:
        blank, notes = self.blank, self.log.notes
        answers = [shot.said for shot in shots if shot.said and shot.said.result != "unknown"]
        signs = {said.sign for said in answers}
        if mute := len(shots) - len(answers):
            notes.append(f"the log has no answer for {count(mute, 'shot')}")
        if any(not shot.seat for shot in shots) and SOLITAIRE not in blank.house_rules:
            notes.append("no seat is named, so the shots are one player's, under solitaire")
        if signs & {"x", "o"}:
            notes.append("X is read as a hit, and O as a miss")
        chosen = "announce" in map(fold, blank.options) or self._has_salvos
        if chosen or not answers or any(said.result == "sunk" for said in answers):
            return blank
        if None not in signs:
            notes.append("the answers cannot tell of a sinking, so the option announce is hits")
            return evolve(blank, options=FrozenMap({**blank.options, "announce": "hits"}))
        if sum(said.result == "hit" for said in answers) >= self.settings.fleet.size:
            notes.append("no answer says sunk; if none is meant to, give --option announce=hits")
        return blank

    @property
    def _has_salvos(self) -> bool:
        return self.settings.announce == "counts" or "salvo" in self.blank.house_rules

    def _record(self, game: LogGame, header: Record) -> Imported:
        shots, placements = game.shots, game.placements
        start = (shots or placements)[0].line
        alone = SOLITAIRE in header.house_rules or (
            not shots[0].seat if shots else len(game.seats) < 2
        )
        for nameless in (each for each in placements if not each.seat and not alone):
            raise no_seat(nameless.line)
        first, second = seats = _seats(game, alone)
        spelt = {fold(first): first, fold(second): second}
        moves: list[tuple[LogLine, Move]] = []
        faults: list[tuple[LogLine, Fault]] = []
        for seat in seats:
            own = [each for each in placements if spelt[fold(each.seat or second)] == seat]
            moves += self._fleet(seat, own, game)
            if not own and (seat == second or not alone):
                moves.append((start, Move(seat, "fleet unknown")))
            elif 0 < len(own) < (due := len(self.settings.fleet)) and not shots:
                problem = (
                    "a fleet has {due:count ship}, not {got}; for another, give --option fleet"
                )
                faults.append((own[0].line, Fault("whole-fleet", problem, due=due, got=len(own))))
        for seat, run in groupby(shots, lambda shot: spelt[fold(shot.seat or first)]):
            if self._has_salvos:
                salvo = list(run)
                moves.append((salvo[0].line, self._fire(seat, salvo)))
            else:
                moves += [(shot.line, self._shot(seat, shot)) for shot in run]
        lines, result = [line for line, _ in moves], None
        if game.winner:
            line, winner = game.winner
            lines.append(line)
            if game.seats and fold(winner) not in spelt:
                advice = "{}; for another name, a pattern may have {{winner=NAME}}"
                raise line.refusal(Fault.unknown("winner", winner, seats).within(advice))
            result = f"{quote(spelt.get(fold(winner), first))} wins"
        record = evolve(
            header,
            seats=seats,
            house_rules=tuple(dict.fromkeys([*header.house_rules, *[SOLITAIRE] * alone])),
            tags=(Tag("log entry", game.name),) if game.name else (),
            moves=tuple(move for _, move in moves),
            result=result,
        )
        return Imported(record, game, start, tuple(lines), tuple(faults))

    def _shot(self, seat: str, shot: Shot) -> Move:
        if (key := (seat, shot.spot, shot.said)) not in self._shots:
            self._shots[key] = self._fire(seat, [shot])
        return self._shots[key]

    def _fire(self, seat: str, shots: list[Shot]) -> Move:
        cells = tuple(self.axes.cell(shot.spot, shot.line) for shot in shots)
        if not all(shot.said and shot.said.result != "unknown" for shot in shots):
            return Move(seat, str(Fire(cells)))
        calls = [call for shot in shots if (call := self._call(shot))]
        return Move(seat, str(Fire(cells)), ", ".join(calls) or "none")

    def _call(self, shot: Shot) -> str | None:
        assert shot.said
        result, name = shot.said.result, shot.said.ship
        if name and result == "miss":
            problem = "a miss cannot be on the {ship}"
            raise shot.line.refusal(Fault("miss-on-a-ship", problem, ship=name))
        ship = quote(self._spelt(name, shot.line)) if name else ""
        if self.settings.announce != "counts":
            return f"{result} {ship}".strip()
        if result != "miss" and not ship:
            problem = "in {game} an answer names the ship that is hit"
            raise shot.line.refusal(Fault("ship-not-named", problem, game=self.blank.game))
        return None if result == "miss" else f"{ship} 1" + " sunk" * (result == "sunk")

    def _spelt(self, name: str, line: LogLine) -> str:
        fleet = self.settings.fleet
        if ships := fleet.named(name) or fleet.named(fold(name).removeprefix("aircraft")):
            return ships[0].kind if len(ships) > 1 else ships[0].name
        advice = "{} (for other ships, give --option fleet='NAME LENGTH, ...')"
        raise line.refusal(Fault.unknown("ship", name, fleet.kinds).within(advice))

    def _fleet(
        self, seat: str, placements: list[Placement], game: LogGame
    ) -> Iterator[tuple[LogLine, Move]]:
        fleet = self.settings.fleet
        names = [each.ship and self._spelt(each.ship, each.line) for each in placements]
        left = list(fleet)
        for given in filter(None, names):
            _take(left, [ship for ship in fleet.named(given) if ship in left])
        sizes = [fleet.named(name)[0].size if name else None for name in names]
        cells = [self._cells(each, size) for each, size in zip(placements, sizes, strict=True)]
        if None in names:
            self._refuse_unclear_names(seat, placements, cells, left, game)
        # Ships of a right length are named first, so that the one at fault is the one refused.
        for exact in (True, False):
            for place, own in enumerate(cells):
                ships = [ship for ship in left if ship.size == len(own) or not exact]
                if not names[place] and (ships or not exact):
                    ship = min(ships or fleet, key=lambda ship: abs(ship.size - len(own)))
                    names[place] = ship.kind
                    _take(left, [ship] if ships else [])
        for each, name, own in zip(placements, names, cells, strict=True):
            yield each.line, Move(seat, str(Place(name or "", own)))

    def _refuse_unclear_names(
        self,
        seat: str,
        ships: list[Placement],
        cells: list[tuple[Cell, ...]],
        left: list[Ship],
        game: LogGame,
    ) -> None:
        """Which of two ships of one length is which matters only if an answer names one."""
        shots = (shot for shot in game.shots if fold(shot.seat or "") != fold(seat))
        told = {self._spelt(s.said.ship, s.line) for s in shots if s.said and s.said.ship}
        for ship, own in zip(ships, cells, strict=True):
            kinds = {each.kind for each in left if each.size == len(own)}
            if not ship.ship and len(kinds) > 1 and kinds & told:
                problem = "this ship may be the {kinds:or}; name it, or draw it with its initial"
                raise ship.line.refusal(Fault("which-ship", problem, kinds=kinds))

    def _cells(self, placement: Placement, usual: int | None) -> tuple[Cell, ...]:
        line, way, size = placement.line, placement.way, placement.size
        cells = tuple(self.axes.cell(spot, line) for spot in placement.spots)
        if len(cells) == 1 and way:
            if not (size := size or usual):
                raise line.refusal(Fault("no-length", "this ship needs a name or a length"))
            return tuple(cells[0].step(way, steps) for steps in range(size))
        along = cells[0].heading_to(cells[-1])
        if placement.ends and (along or cells[0] == cells[1]):
            length = min(cells[0].distance(cells[1]) + 1, _LONGEST_SHIP)
            cells = tuple(cells[0].step(along, n) for n in range(length)) if along else cells[:1]
        is_across = way and along and way not in (along, cells[-1].heading_to(cells[0]))
        if is_across or size not in (None, len(cells)):
            problem = "this ship's cells contradict its length or its direction; correct one"
            raise line.refusal(Fault("clash", problem))
        return cells


def _take(left: list[Ship], ships: list[Ship]) -> None:
    if ships:
        left.remove(ships[0])


def _as_one_game(games: list[LogGame]) -> list[LogGame]:
    """Two fleets in a file are the two sides of a game."""
    owners = [list(game.seats.values()) or [seat] for game, seat in zip(games, _USUAL, strict=True)]
    if len({fold(seat) for own in owners for seat in own}) != 2:
        return games
    both = LogGame()
    for game, own in zip(games, owners, strict=True):
        for placement in game.placements:
            both.add(placement._replace(seat=placement.seat or own[0]))
        for piece, numbers in game.unread.items():
            both.unread.setdefault(piece, []).extend(numbers)
    return [both]


def _seats(game: LogGame, alone: bool) -> tuple[str, str]:
    """The first seat to fire goes first. A fleet that is alone is the second seat's."""
    shooter = game.shots[0].seat if game.shots else None
    names = sorted(game.seats.values(), key=lambda name: fold(name) != fold(shooter or ""))
    spare = [name for name in _USUAL if name not in game.seats]
    if alone and len(names) == 1 and not shooter:
        names.insert(0, spare[0])
    first, second = [*names, *spare][:2]
    return first, second
