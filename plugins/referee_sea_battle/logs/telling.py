"""Tells the user how a log was read: in its reports, in a summary, or line by line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

from attrs import evolve

from referee import Problem, Report, Unreadable
from referee.flags import Judge
from referee.text import count, printable
from referee_sea_battle.logs.axes import Axes
from referee_sea_battle.logs.log import SKIPPED, LogFile, LogGame, LogLine, Placement, Shot, Unread
from referee_sea_battle.logs.records import Imported
from referee_sea_battle.logs.shapes import without_digits

_MOST_KINDS = 100


def report_on(judge: Judge, games: Sequence[Imported], *logs: LogFile) -> NoReturn:
    """Judge the records, naming lines of the first log. The others are those of `--fleet`."""
    log, texts, lines, written = logs[0], [], {}, 0
    for game in games:
        text = str(game.record)
        size = text.count("\n")
        lines[written + 1] = game.start.number, ""
        for place, line in enumerate(game.lines, written + size - len(game.lines) + 1):
            if line.file == log.file:
                lines[place] = line.number, log.text_of(line.number)
            else:
                lines[place] = game.start.number, str(line)
        texts.append(text)
        written += size + 1
    judge("\n".join(texts), log.file, lines, partial(_amended, games, logs))


def _amended(
    games: Sequence[Imported], logs: Sequence[LogFile], index: int, report: Report
) -> Report:
    """The report with what its record cannot show."""
    game, (log, *fleets) = games[index], logs
    passed = list(_passed_over(log, game.source, None))
    passed += [each for f in fleets for each in _passed_over(f, f.game, game.start.number)]
    report = evolve(report, passed_over=tuple(passed))
    for line, fault in game.faults if report.ok else ():
        text, rule = log.text_of(line.number), f"{game.record.game}/{fault.code}"
        problem = Problem(line.number, rule, str(fault), text, facts=fault.facts)
        report = evolve(
            report, status="illegal", problems=(*report.problems, problem), witness=None
        )
    return report


def _unread(log: LogFile, game: LogGame) -> Iterator[tuple[Unread, list[int]]]:
    """A game's heading is left unread until a move follows it, and has a meaning from then on."""
    for piece, numbers in game.unread.items():
        if left := [number for number in numbers if number not in log.meanings]:
            yield piece, left


def _passed_over(log: LogFile, game: LogGame, elsewhere: int | None) -> Iterator[Problem]:
    kinds: dict[object, tuple[Unread, list[int]]] = {}
    for piece, numbers in _unread(log, game):
        kind = piece.why, piece.key or without_digits(piece.text[:200])
        is_listed = kind in kinds or len(kinds) < _MOST_KINDS
        kinds.setdefault(kind if is_listed else None, (piece, []))[1].extend(numbers)
    for piece, numbers in sorted(kinds.values(), key=lambda each: each[1][0]):
        lines = sorted(set(numbers))
        what = f"the key {piece.key[:60]!r} on " if piece.key else ""
        where = f", from {LogLine(log.file, lines[0])}" if elsewhere else ""
        why = "by --skip" if piece.why == SKIPPED else "as no move or result"
        message = f"{what}{count(len(lines), 'line')} passed over {why}{where}"
        facts = {"file": log.file, "lines": lines, "skipped": piece.why == SKIPPED}
        yield Problem(elsewhere or lines[0], "passed-over", message, piece.text[:200], facts=facts)


def summary(log: LogFile) -> Iterator[str]:
    """What was taken for granted, and how much was read."""
    for note in dict.fromkeys(log.notes):
        yield printable(f"note: {note}")
    shots, ships = sum(len(g.shots) for g in log.games), sum(len(g.placements) for g in log.games)
    read = [count(shots, "shot")] * bool(shots) + [count(ships, "ship")] * bool(ships)
    games = f" in {len(log.games)} games" if shots and len(log.games) > 1 else ""
    unread = [each for game in log.games for each in _unread(log, game)]
    lines = sum(len(numbers) for piece, numbers in unread if not piece.key)
    keys = len({piece.key for piece, _ in unread} - {""})
    passed = [count(lines, "line")] * bool(lines) + [count(keys, "key")] * bool(keys)
    rest = f"; {' and '.join(passed)} passed over" if passed else ""
    yield printable(f"{log.file}: {' and '.join(read)} read{games}{rest}")


def explanation(log: LogFile) -> Iterator[str]:
    """Each line that is not blank, with what it was read as."""
    axes = None
    with suppress(Unreadable):
        axes = Axes.of(log)
    read = {number: [meaning] for number, meaning in log.meanings.items()}
    whys = {doubt.piece: f"in doubt, since it {doubt.why}" for doubt in log.doubts}
    for game in log.games:
        for entry in game.entries:
            read.setdefault(entry.line.number, []).append(_meaning(entry, axes))
        if game.winner:
            read.setdefault(game.winner[0].number, []).append(
                f"the claim that {game.winner[1]} won"
            )
        for piece, numbers in game.unread.items():
            meaning = whys.get(piece) or ("skipped" if piece.why else "passed over")
            for number in numbers:
                if piece in whys or number not in log.meanings:
                    key = f"key {piece.key!r} " if piece.key else ""
                    read.setdefault(number, []).append(key + meaning)
    for number, text in enumerate(log.lines, 1):
        if text:
            meaning = "; ".join(read.get(number, ["part of the table or the JSON"]))
            yield printable(f"{LogLine(log.file, number)}: {log.text_of(number)}  =>  {meaning}")


def _meaning(entry: Shot | Placement, axes: Axes | None) -> str:
    """Cells are shown as they were written, where it is not known how they are counted."""
    spots = [entry.spot] if isinstance(entry, Shot) else entry.spots
    cells = [str(axes.cell(spot, entry.line) if axes else spot.parts) for spot in spots]
    if isinstance(entry, Shot):
        answer = ["->", entry.said.result, entry.said.ship] if entry.said else []
        words = ["fire", *cells, *answer]
    else:
        way = entry.way and f"towards {entry.way.name}"
        words = ["place", entry.ship or "a ship", ("-" if entry.ends else " ").join(cells), way]
    return " ".join(filter(None, [entry.seat and f"{entry.seat}:", *words]))
