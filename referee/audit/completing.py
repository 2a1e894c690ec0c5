"""A record with proposals in the place of its stand-ins, and how far it then gets."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import count, product

import attrs
from attrs import frozen

from referee.audit.peeking import Watch
from referee.records.check.replay import verdict_on
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rules.chance import ChanceFeed
from referee.rules.solvers import Proposal
from referee.turns import TABLE

Chosen = Mapping[int, Proposal]
"""A proposal for each stand-in, by its place among the record's moves."""


@frozen(eq=False, repr=False)
class Rehearsal:
    """A replay of the `completed` record, of `upto` actions or to its end.

    `reach` is where a fault stopped it that another choice might avoid: the place of the move, and
    whether that was legal. `faults` are what is wrong there.
    """

    chosen: Chosen
    completed: ParsedRecord
    upto: int | None
    done: Verdict
    reach: tuple[int, bool]
    faults: tuple[Finding, ...]


def completed(parsed: ParsedRecord, chosen: Chosen) -> ParsedRecord:
    moves, lines = list(parsed.moves), list(parsed.lines)
    for place in sorted(chosen, reverse=True):
        moves[place : place + 1] = [(moves[place][0], action, None) for action in chosen[place]]
        lines[place : place + 1] = [lines[place]] * len(chosen[place])
    chance = {moved(step, chosen): outcomes for step, outcomes in parsed.chance.items()}
    return attrs.evolve(parsed, moves=moves, lines=lines, chance=chance)


def moved(moves: int, chosen: Chosen) -> int:
    """How many actions the record's first so many moves become."""
    return moves + sum(len(actions) - 1 for place, actions in chosen.items() if place < moves)


def replay_with(
    parsed: ParsedRecord, chosen: Chosen, stop: int | None, known: set[int]
) -> Rehearsal:
    """Replay the moves before `stop`, and judge that one unless it is a stand-in.

    `known` are the lines whose answers are true or false whatever is chosen.
    """
    book, whole = parsed.book, completed(parsed, chosen)
    assert book is not None and book.game.solver is not None
    upto = None if stop is None else moved(stop, chosen)
    done = verdict_on(whole, book, upto)
    if done.findings and (crash := done.findings[-1].crash):
        raise crash
    if stop is not None and done.actions == upto:
        seat, action, _ = parsed.moves[stop]
        if type(action) is not book.game.solver.stand_in:
            for broken in book.judge(book.view(done.state, seat), action).violations:
                done.find(parsed.lines[stop], "illegal", broken)

    def reach(finding: Finding) -> tuple[int, bool]:
        if finding.rule == "core/result":
            return len(parsed.moves), False
        return bisect_right(parsed.lines, finding.line) - 1, finding.status != "illegal"

    faults = [
        finding
        for finding in done.findings
        if finding.status == "illegal"
        or (finding.status == "misreported" and finding.line not in known)
    ]
    first = min(map(reach, faults), default=(len(parsed.moves), True))
    return Rehearsal(
        chosen, whole, upto, done, first, tuple(f for f in faults if reach(f) == first)
    )


def watched(parsed: ParsedRecord, rehearsal: Rehearsal, last: int) -> tuple[bool, bool]:
    """Whether foreign code peeks at the proposals, and meddles, up to the move in place `last`.

    Once it has meddled, by acting on them or changing the position, answers may no longer follow
    from the set-up.
    """
    book, whole = parsed.book, rehearsal.completed
    assert book is not None
    # Partners may hold the same secret.
    sides = {book.setup.side_of(parsed.moves[place][0]) for place in rehearsal.chosen}
    watch = Watch(book, {seat for side in sides for seat in book.setup.sides[side]})
    proposed = {parsed.lines[place] for place in rehearsal.chosen}
    state, peeked, meddled = book.new_state(), False, False
    moves = [(TABLE, None, None), *whole.moves[: moved(last + 1, rehearsal.chosen)]]
    for step, (seat, action, _) in enumerate(moves):
        legal, conduct = watch.judge(state, seat, action) if action else (True, [])
        played = None
        if legal:
            played, more = watch.play(state, seat, action, ChanceFeed(given=whole.outcomes(step)))
            conduct += more
        # The search tries each proposal under the rules, so they may look at it as it is made.
        setting_up = not step or whole.lines[step - 1] in proposed
        for each in conduct:
            peeked |= each.acts if setting_up else each.looked
            meddled |= each.changed or (
                each.acts and (each.looked or each.stands_in) and not setting_up
            )
        if played is None:
            break
        state = played.state
    return peeked or meddled, meddled


def combinations(first: Chosen, others: Mapping[int, Iterator[Proposal]]) -> Iterator[Chosen]:
    """Every other choice. Changing one seat's is the likeliest cure, so those come first."""
    seen: dict[int, list[Proposal]] = {place: [] for place in first}
    for turn in count():
        for place, stream in others.items():
            if (proposal := next(stream, None)) is not None:
                seen[place].append(proposal)
                yield {**first, place: proposal}
        if all(len(found) <= turn for found in seen.values()):
            break
    if len(first) > 1:
        for proposals in product(*([first[place], *found] for place, found in seen.items())):
            chosen = dict(zip(seen, proposals, strict=True))
            if sum(chosen[place] is not first[place] for place in first) > 1:
                yield chosen
