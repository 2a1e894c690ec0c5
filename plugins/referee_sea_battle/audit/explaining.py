"""Says why no fleet fits, with as few of the answers as will do."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from referee.fleet import Call, Hits
from referee.fleet.search import Clue
from referee.grid import Cell
from referee.rules import Budget, Undecided
from referee.text import count, listing
from referee_sea_battle.audit.shapes import LegalShapes
from referee_sea_battle.events import written
from referee_sea_battle.state import Settings

_STEPS_A_QUESTION = 10_000
_MOST_COMPARED = 16


def fewest(clues: list[Clue], fit: Callable[[list[Clue]], bool], budget: Budget) -> list[Clue]:
    """Some of the clues that still fit no fleet. Steps allowing, none of them can be left out."""

    def clash(some: list[Clue]) -> bool:
        with budget.at_most(_STEPS_A_QUESTION):
            return not fit(some)
        return False

    # The last answer is certainly to blame, and the clues nearest to it are the likeliest partners.
    last = [clue for clue in clues if clue.answer == clues[-1].answer]
    kept, rest = (last, clues[:-1]) if len(last) == 1 else ([], list(clues))
    rest.sort(key=lambda clue: min(_remoteness(clue, each) for each in last[-_MOST_COMPARED:]))
    with suppress(Undecided):
        # `kept + rest` always clashes. The shortest start of `rest` that does ends in a culprit.
        while rest and not clash(kept):
            enough, short, reach = len(rest), 0, 1
            while enough - short > 1:
                probe = min(short + reach, (short + enough) // 2)
                if clash(kept + rest[:probe]):
                    enough, rest = probe, rest[:probe]
                else:
                    short, reach = probe, reach * 4
            kept.append(rest.pop())
            if len(kept) > 3:
                # With this many, most of what is left is probably needed too.
                while rest and not clash(kept + rest[:-1]):
                    kept.append(rest.pop())
                rest = rest[:-1]
        rest = []
    chosen = set(map(id, kept + rest))
    return [clue for clue in clues if id(clue) in chosen]


def _remoteness(clue: Clue, last: Clue) -> tuple[object, ...]:
    if not isinstance(clue.about, Cell) or not isinstance(last.about, Cell):
        return 0, str(clue.about), not clue.said, -clue.answer
    name = last.said[0].ship
    if name and clue.said[0].ship == name:
        return 1, 0, clue.about.distance(last.about)
    return 1, clue.about.distance(last.about), not clue.hit


def cells_of(clues: list[Clue], shots: Sequence[Sequence[Cell]]) -> list[Cell]:
    """The shots that some clues are about: a whole salvo, where its answer names no shot."""
    about = ([c.about] if isinstance(c.about, Cell) else shots[c.answer] for c in clues)
    return list(dict.fromkeys(cell for cells in about for cell in cells))


def sentence(
    clues: list[Clue], shots: Sequence[Sequence[Cell]], settings: Settings, shapes: LegalShapes
) -> str:
    """What some clues that fit no fleet say, and why that cannot be."""
    if not clues:
        return "the rules leave no way to place all its ships"
    for clue in clues:
        if clue.about is None:
            fired, answered = len(shots[clue.answer]), len(clue.said)
            return f"{count(fired, 'shot')} cannot have {count(answered, 'answer')}"
    if settings.announce == "counts":
        return _of_counts(clues, settings, shapes)
    said: dict[str, list[object]] = {}
    for clue in clues:
        said.setdefault(written(clue.said), []).append(clue.about)
    facts = [f"'{call}' at {listing(cells)}" for call, cells in said.items()]
    if len(clues) == 1:
        return f"{facts[0]} is true of no legal fleet, given the cells fired at so far"
    if all(isinstance(call := clue.said[0], Call) and call.result == "miss" for clue in clues):
        return f"{facts[0]} leaves no room for the whole fleet"
    return f"{'; '.join(facts)} cannot {'both' if len(clues) == 2 else 'all'} be true"


def _of_counts(clues: list[Clue], settings: Settings, shapes: LegalShapes) -> str:
    kinds = list(dict.fromkeys(str(clue.about) for clue in clues))
    story = "; ".join(
        _story(kind, [clue for clue in clues if clue.about == kind], settings) for kind in kinds
    )
    ship, *copies = settings.fleet.named(kinds[0])
    barred = 0
    for clue in clues:
        barred |= clue.barred
    own = next(n for n, group in enumerate(shapes.groups) if ship in group)
    if len(kinds) > 1 or copies or shapes.loosened or shapes.berths.of_group[own] & ~barred:
        return f"{story}, but no legal fleet lies like that"
    where = f"line of {ship.size} cells" if ship.size > 1 else "cell"
    where = "berth of its shape" if ship.shape else where
    return f"{story}, but no {where} fits {'all of ' if len(clues) > 1 else ''}that"


def _story(kind: str, clues: list[Clue], settings: Settings) -> str:
    """`the cruiser was hit once in salvos 1 and 2, and missed in salvo 3`."""
    salvos: dict[str, list[int]] = {}
    alone = len(settings.fleet.named(kind)) == 1
    for clue in clues:
        claims = [said for said in clue.said if isinstance(said, Hits)]
        hits = sum(said.hits for said in claims)
        if not hits and not any(said.sunk for said in claims):
            what = "missed"
        elif alone:
            what = "hit " + {1: "once", 2: "twice"}.get(hits, f"{hits} times")
            what += " and sunk" if any(said.sunk for said in claims) else ""
        else:
            what = f"answered '{written(clue.said)}'"
        salvos.setdefault(what, []).append(clue.answer + 1)
    parts = [
        f"{what} in salvo{'s' if len(numbers) > 1 else ''} {listing(numbers)}"
        for what, numbers in sorted(salvos.items(), key=lambda each: each[0] == "missed")
    ]
    return f"the {kind}{' was' if alone else ' ships were'} {listing(parts)}"
