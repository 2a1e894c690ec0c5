"""Tells the unread pieces that cannot bear on a verdict from those that may."""

import re
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import filterfalse

from referee.grid import Grid
from referee_sea_battle.logs.log import SKIPPED, Doubt, LogFile, Unread
from referee_sea_battle.logs.patterns import LONGEST_LINE
from referee_sea_battle.logs.shapes import names_in, without_digits
from referee_sea_battle.logs.words import A_CELL, A_RESULT, A_TIME, A_WIN, EDGE, Vocabulary, any_of

_HARMLESS = re.compile(
    rf"{A_TIME.pattern}|hit (?:enter|return|any key)|(?:welcome to|play(?:ing)?) battleship",
    re.I,
)
_AN_END = re.compile(
    r"\b(?:los[et]s?|loser|defeat(?:s|ed)?|resign\w*|проигр\w+|g(?:ives|ave) up|quits"
    r"|(?:surrender|forfeit|conced)(?:e?s|ed)|a (?:draw|tie))\b|^\W*(?:draw|tie)\W*$",
    re.I,
)
# A sentence that asks, thanks or says whose turn it is.
_NO_CLAIM = re.compile(
    r"\?|(?:\.\.\.|[…:>])$|(?:['’]s|your) turn|^turn\b"
    r"|\b(?:thank|(?:good)?bye|saved|to (?:play|move)|you (?:can|may)\b)",
    re.I,
)
_OVER = re.compile(
    r"(?:game|match|status:|state:)[ _]?(?:is )?(?:over|ended|finished)\b(?!: (?:false|0))", re.I
)
# No pattern is suggested for these spellings of a cell.
_AN_ODD_CELL = re.compile(
    r"\d\] ?\[\d|\(\d\d?[;|]\d\d?\)|\br\d\d?c\d|['\"][A-K]['\"], ?\d"
    r"|\b(?:row|col|column|[xy])\W{1,4}\w\w?\W{1,4}(?:row|col|column|[xy])\W{1,4}\w\w?\b",
    re.I,
)
_A_SIZE = re.compile(
    r"(?:board|grid|field)\D{0,9}(\d\d?) ?(?:[x×]|by) ?(\d\d?)\b"
    r"|\b(\d\d?) ?(?:[x×]|by) ?(\d\d?) (?:board|grid|field)"
    r"|(?:\b(?:width|height|rows|cols|columns)|(?:^|board|grid|field)[ _]?size)[ :=]+(\d\d?)\b",
    re.I,
)
_TELLING_KEY = re.compile("^$|result|outcome|status|note|comment|remark|message", re.I)
_ZEROS = str.maketrans("123456789", "0" * 9)
_MOST_SEATS = 50
NAMES_A_PLAYER = "names a player after the last shot, and may say who won"


def doubts_in(log: LogFile, heads: Collection[str] = ()) -> list[Doubt]:
    """In the file's order. `heads` are the starts of lines that were read as moves."""
    unread: dict[Unread, list[int]] = {}
    for game in log.games:
        for piece, numbers in game.unread.items():
            if piece.why != SKIPPED:
                unread.setdefault(piece, []).extend(numbers)
    seats = list({seat: None for game in log.games for seat in game.seats.values()})[:_MOST_SEATS]
    names = re.compile(EDGE + any_of(seats) + EDGE)
    first = min((entry.line.number for entry in log.entries), default=len(log.lines) + 1)
    starts = {without_digits(head).strip() for head in heads}
    by_context = dict(_possible_endings(log, seats)) | dict(_what_shots_lack(log, unread))
    # A long log has the same few lines over and over, but for their numbers.
    sign_in, is_cut_off = cache(partial(_sign_in, log.words)), cache(partial(_is_cut_off, starts))
    doubts = []
    for piece, numbers in unread.items():
        if len(piece.text) > LONGEST_LINE:
            why = piece.why or f"is past the limit of {LONGEST_LINE:,} characters"
        else:
            text = names.sub("", piece.text).translate(_ZEROS)
            why = piece.why or sign_in(text, numbers[-1] < first) or by_context.get(piece, "")
            why = why or _other_size(log.words.grid, piece.text)
        if not why and not piece.key and is_cut_off(without_digits(piece.text)):
            why = "begins as a move does"
        is_held_to_strict = log.flags.strict and not piece.key
        if not why and is_held_to_strict and not log.meanings.keys() >= set(numbers):
            why = "--strict does not allow"
        if why:
            doubts.append(Doubt(numbers, piece, why))
    return sorted(doubts, key=lambda doubt: doubt.numbers[0])


def _sign_in(words: Vocabulary, text: str, may_be_a_title: bool) -> str | None:
    text = _HARMLESS.sub("", text)
    if A_CELL.search(text) or _AN_ODD_CELL.search(text):
        return "has a cell"
    if A_RESULT.search(text):
        return "has an answer"
    if words.a_ship.search(re.sub("(?i)battleship", "", text) if may_be_a_title else text):
        return "names a ship"
    return "may say who won" if A_WIN.search(text) or _AN_END.search(text) else None


def _other_size(grid: Grid, text: str) -> str:
    """Judged on a larger field than its own, a shot off the edge would pass."""
    sizes = {int(size) for found in _A_SIZE.findall(text) for size in found if size}
    if sizes <= {grid.width, grid.height}:
        return ""
    return f"gives another size than the options width={grid.width} and height={grid.height}"


def _possible_endings(log: LogFile, seats: list[str]) -> Iterator[tuple[Unread, str]]:
    """No list has every way to say who won, so a line that only ever follows play is suspect."""
    # A seat such as 1 or A is named only where a name is expected.
    words = any_of(seat for seat in seats if seat[1:])
    short = rf"(?:^\W*+|player\W*+){any_of([*seats, 'you'])}"
    names = re.compile(f"{EDGE}(?:{words}|{short}){EDGE}", re.I)
    last, in_play = [], []
    for game in log.games:
        may_go_on = len(game.seats) > 1 and not game.is_won(log.words.fleet)
        for piece, shots in game.shots_before.items():
            if shots < len(game.shots):
                in_play.append(piece)
            elif shots and not game.winner:
                last.append((piece, may_go_on))

    def form(piece: Unread) -> str:
        return without_digits(names.sub("0", piece.text[:LONGEST_LINE]))

    usual = set(map(form, in_play if last else ()))
    for piece, may_go_on in last:
        if form(piece) in usual:
            continue
        text = A_TIME.sub("", piece.text[:LONGEST_LINE])
        for claim in filterfalse(_NO_CLAIM.search, re.split(r"(?<=[.!?]) ", text)):
            if names.search(claim) and _TELLING_KEY.search(piece.key):
                yield piece, NAMES_A_PLAYER
            elif may_go_on and _OVER.search(claim):
                yield piece, "ends a game that is not won"


def _is_cut_off(starts: set[str], text: str) -> bool:
    """Whether it is the start of a move, with little more. A name alone starts many a line."""
    for start in starts:
        if start.startswith(text):
            return True
        if text.startswith(start):
            more = re.findall(r"\w", text[len(start) :])
            if len(re.findall(r"\w+", start)) > 2 or (len(more) <= 3 and (start or more)):
                return True
    return False


def _what_shots_lack(log: LogFile, unread: dict[Unread, list[int]]) -> Iterator[tuple[Unread, str]]:
    """Where shots have no player or no answer, whatever takes two values in turn may be it."""
    shots = [game.shots[0] for game in log.games if game.shots]
    nameless = not log.flags.solitaire and any(not shot.seat for shot in shots)
    mute = any(not shot.said for shot in shots)
    by_key: dict[str, list[Unread]] = {}
    for piece in unread if nameless or mute else ():
        by_key.setdefault(piece.key, []).append(piece)
    lines = by_key.pop("", [])
    for pieces in by_key.values():
        values = [piece.text.removeprefix(f"{piece.key}: ") for piece in pieces]
        is_a_count = "".join(values).isdigit() and all(len(unread[p]) == 1 for p in pieces)
        if (len(pieces) == 2 and not is_a_count) or (mute and values in (["False"], ["True"])):
            why = f"may be the {'player' if nameless else 'answer'}"
            yield from ((piece, why) for piece in pieces)
    for pair in names_in([piece.text for piece in lines], log.words)[:1] if nameless else ():
        naming = [piece for piece in lines if any(name in piece.text for name in pair)]
        if len(naming) == 2 or not any(map(str.isdigit, pair)):
            yield from ((piece, "may name the player") for piece in naming)
