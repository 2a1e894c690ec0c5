"""The marks that the shots at one field have left."""

from collections import deque
from collections.abc import Iterable
from functools import reduce
from itertools import islice

from attrs import evolve, frozen

from referee.frozen import Log
from referee.grid import Cell, CellSet
from referee.scene import Mark
from referee_sea_battle.events import Call, Hits, Salvo, written
from referee_sea_battle.remembering import remembered

Strike = tuple[Cell, int, Call]
"""A hit that was called: its cell, the number of its salvo, and the call."""

_MOST_NEW = 4


@frozen
class Shots:
    """What `salvos` show to one who knows that they have `hit` those cells.

    That is the mark of the first shot at each cell, and either the hits that were called or, where
    salvos are `numbered`, the ships that each of them hit.
    """

    salvos: Log[Salvo]
    numbered: bool
    hit: CellSet
    marks: dict[Cell, Mark]
    strikes: tuple[Strike, ...] = ()
    counted: tuple[tuple[int, Hits], ...] = ()


_lately: deque[Shots] = deque(maxlen=4)


def shots_of(salvos: Log[Salvo], numbered: bool, hit: CellSet) -> Shots:
    """A replay asks at every step, so this adds to an earlier answer where it can."""
    newest = list(islice(reversed(salvos), _MOST_NEW))
    for before in tuple(_lately):
        more = salvos.length - before.salvos.length
        if not (0 <= more <= _MOST_NEW and before.numbered == numbered):
            continue
        new = newest[:more][::-1]
        fired = [cell for salvo in new for cell in salvo.cells]
        if before.hit == hit.without(fired) and reduce(Log.add, new, before.salvos) == salvos:
            shots = _after(before, new, salvos, hit) if new else before
            break
    else:
        shots = _after(Shots(Log(), numbered, hit, {}), salvos, salvos, hit)
    _lately.appendleft(shots)
    return shots


def _after(before: Shots, new: Iterable[Salvo], salvos: Log[Salvo], hit: CellSet) -> Shots:
    marks, numbered = before.marks.copy(), before.numbered
    strikes: list[Strike] = []
    counted: list[tuple[int, Hits]] = []
    for salvo in new:
        if numbered:
            counted += ((salvo.number, told) for told in salvo.answer if isinstance(told, Hits))
        for mark, call in _marks_of(salvo, numbered, hit.grid.columns):
            cell = mark.cell
            if cell not in marks:
                marks[cell] = mark
                if call is not None:
                    strikes.append((cell, salvo.number, call))
            # Which shots of a Sea Battle salvo hit is drawn only from the layout, if that is known.
            if cell in hit and marks[cell].shape != "cross":
                marks[cell] = evolve(marks[cell], shape="cross", colour="gold")
    told = before.strikes + tuple(strikes), before.counted + tuple(counted)
    return Shots(salvos, numbered, hit, marks, *told)


def _bytes(marks: tuple[tuple[Mark, Call | None], ...], *_: object) -> int:
    return sum(400 + len(mark.hint) for mark, _call in marks)


# A match in play draws the same shots often. Cells of two alphabets can be equal, hence `letters`.
@remembered(16, _bytes)
def _marks_of(salvo: Salvo, numbered: bool, letters: str) -> tuple[tuple[Mark, Call | None], ...]:
    name = f"salvo {salvo.number}"
    if numbered:
        text, hint = str(salvo.number), f"{name}: {written(salvo.answer)}"
        return tuple((Mark(cell, "peg", "white", text, hint=hint), None) for cell in salvo.cells)
    return tuple(
        (Mark(cell, "cross", "gold", hint=f"{name}: {call}"), call)
        if isinstance(call, Call) and call.result != "miss"
        else (Mark(cell, "dot", "white", hint=f"{name}: {call}"), None)
        for cell, call in zip(salvo.cells, salvo.answer, strict=True)
    )
