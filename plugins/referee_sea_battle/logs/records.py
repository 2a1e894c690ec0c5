"""Makes records of a log, and keeps the line that each move came from."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve, frozen

from referee import Move, Record, Tag
from referee.fleet import Ship
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules import Fault, Place
from referee.text import count, fold, listing, quote
from referee_sea_battle.actions import Fire
from referee_sea_battle.logs.axes import Axes
from referee_sea_battle.logs.log import Game, Line, Log, Placement, Shot
from referee_sea_battle.state import Settings

_SOLITAIRE = "solitaire"
_USUAL = "red", "blue"
_LONGEST_SHIP = 200


@frozen
class Imported:
    """A record, the line on which its game starts, and the line of each of its moves."""

    record: Record
    start: Line
    lines: tuple[Line, ...]


@frozen
class Recorder:
    """`blank` is the header that the flags ask for."""

    blank: Record
    settings: Settings
    axes: Axes
    log: Log

    def records(self) -> list[Imported]:
        games = list(self.log.games.values())
        if len(games) == 2 and not any(game.shots for game in games):
            games = _as_one_game(games)
        header = self._with_what_is_announced([shot for game in games for shot in game.shots])
        return [self._record(game, header) for game in games]

    def _with_what_is_announced(self, shots: list[Shot]) -> Record:
        blank, notes = self.blank, self.log.notes
        answers = [shot.said for shot in shots if shot.said]
        signs = {said.sign for said in answers}
        if mute := [shot for shot in shots if not shot.said]:
            warning = f"no answer is read for {count(len(mute), 'shot')}, so none is judged there"
            self.log.warnings.append((mute[0].line, warning))
        if any(not shot.seat for shot in shots) and _SOLITAIRE not in blank.house_rules:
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

    def _record(self, game: Game, header: Record) -> Imported:
        shots, placements = game.shots, game.placements
        start = (shots or placements)[0].line
        names = _seats([*shots, *placements])
        alone = _SOLITAIRE in header.house_rules or (
            all(shot.seat is None for shot in shots) if shots else len(names) < 2
        )
        if not alone:
            _refuse_the_nameless(game)
        if not alone and len(names) < 2 and shots and len(self.log.games) + len(shots) > 2:
            advice = "for one player's log, give --house-rule solitaire"
            self.log.warnings.append((start, f"only {names[0]} fires in this game; {advice}"))
        spare = [name for name in _USUAL if name not in map(fold, names)]
        if alone and len(names) == 1 and not (shots and shots[0].seat):
            names.insert(0, spare[0])
        first, second = [*names, *spare][:2]
        spelt = {fold(first): first, fold(second): second}

        moves: list[tuple[Line, Move]] = []
        for seat in (first, second):
            own = [each for each in placements if spelt[fold(each.seat or second)] == seat]
            moves += self._fleet(seat, own)
            if not own and (seat == second or not alone):
                moves.append((start, Move(seat, "fleet unknown")))
        for seat, run in groupby(shots, lambda shot: spelt[fold(shot.seat or first)]):
            turn = list(run)
            salvos = [turn] if self._has_salvos else [[shot] for shot in turn]
            moves += [(salvo[0].line, self._fire(seat, salvo)) for salvo in salvos]
        record = evolve(
            header,
            seats=(first, second),
            house_rules=tuple(dict.fromkeys([*header.house_rules, *[_SOLITAIRE] * alone])),
            tags=(Tag("log entry", game.name),) if game.name else (),
            moves=tuple(move for _, move in moves),
        )
        return Imported(record, start, tuple(line for line, _ in moves))

    def _fire(self, seat: str, shots: list[Shot]) -> Move:
        cells = tuple(self.axes.cell(shot.spot, shot.line) for shot in shots)
        if not all(shot.said for shot in shots):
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

    def _spelt(self, name: str, line: Line) -> str:
        fleet = self.settings.fleet
        if ships := fleet.named(name) or fleet.named(fold(name).removeprefix("aircraft")):
            return ships[0].kind if len(ships) > 1 else ships[0].name
        advice = "{} (for other ships, give --option fleet='NAME LENGTH, ...')"
        raise line.refusal(Fault.unknown("ship", name, fleet.kinds).within(advice))

    def _fleet(self, seat: str, placements: list[Placement]) -> Iterator[tuple[Line, Move]]:
        fleet = self.settings.fleet
        names = [each.ship and self._spelt(each.ship, each.line) for each in placements]
        left = list(fleet)
        for given in filter(None, names):
            _take(left, [ship for ship in fleet.named(given) if ship in left])
        sizes = [fleet.named(name)[0].size if name else None for name in names]
        cells = [self._cells(each, size) for each, size in zip(placements, sizes, strict=True)]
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
        if placements and left:
            lacking = f"this fleet has no {listing(ship.kind for ship in left)}"
            self.log.warnings.append((placements[0].line, lacking))

    def _cells(self, placement: Placement, usual: int | None) -> tuple[Cell, ...]:
        line, size = placement.line, placement.size or usual
        cells = tuple(self.axes.cell(spot, line) for spot in placement.spots)
        if len(cells) == 1 and placement.way:
            if size is None:
                raise line.refusal(Fault("no-length", "this ship needs a name or a length"))
            return tuple(cells[0].step(placement.way, steps) for steps in range(size))
        are_ends = len(cells) == 2 and placement.spots[0].form != "drawn"
        if are_ends and (way := cells[0].heading_to(cells[1])):
            size = min(cells[0].distance(cells[1]) + 1, _LONGEST_SHIP)
            return tuple(cells[0].step(way, steps) for steps in range(size))
        if are_ends and cells[0] == cells[1]:
            return cells[:1]
        return cells


def _take(left: list[Ship], ships: list[Ship]) -> None:
    if ships:
        left.remove(ships[0])


def _as_one_game(games: list[Game]) -> list[Game]:
    """Two fleets in a file are the two sides of a game."""
    owners = [_seats(game.entries) or [seat] for game, seat in zip(games, _USUAL, strict=True)]
    if any(game.name for game in games) or len({fold(s) for own in owners for s in own}) != 2:
        return games
    pairs = zip(games, owners, strict=True)
    return [Game("", [evolve(e, seat=e.seat or own[0]) for g, own in pairs for e in g.entries])]


def _seats(entries: Sequence[Shot | Placement]) -> list[str]:
    names: dict[str, str] = {}
    for entry in entries:
        if entry.seat:
            names.setdefault(fold(entry.seat), entry.seat)
        if len(names) > 2:
            problem = (
                "a game has two players, not {seats:quoted}; if another game has begun, "
                "--new-game or a column 'game' says where"
            )
            raise entry.line.refusal(Fault("third-seat", problem, seats=list(names.values())))
    return list(names.values())


def _refuse_the_nameless(game: Game) -> None:
    for entry in game.entries:
        if entry.seat is None:
            problem = "the other lines name a player, and this one does not"
            raise entry.line.refusal(Fault("no-seat", problem))
