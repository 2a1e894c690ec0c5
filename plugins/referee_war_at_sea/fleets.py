"""One player's fleet, put through a real match: its check and its arrival."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve, field, frozen

import referee
from referee import ChanceRequest, Illegal, Match, Scripted, TableDice, Unreadable, Violation
from referee.rules import Action
from referee.text import count
from referee_war_at_sea.actions import Lock, Roll, Schedule, Take
from referee_war_at_sea.cards import MOST_CARDS, key_of
from referee_war_at_sea.checks import over_the_points, under_the_quota
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.questions import counts_toward, points_allowed, quota, quota_points
from referee_war_at_sea.quotas import Quota
from referee_war_at_sea.state import View

SEAT, ENEMY = "axis", "allies"

_POINTS, _QUOTA = "war-at-sea/points", "war-at-sea/quota"


@frozen
class Terms:
    """What `referee.start` is given."""

    options: Mapping[str, object] = field(factory=dict)
    house_rules: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()

    def start(self, chance: Scripted | None = None, **defaults: object) -> Match:
        return referee.start(
            "war-at-sea",
            options={**defaults, **self.options},
            house_rules=self.house_rules,
            plugins=self.plugins,
            chance=chance,
        )

    def rolled(self, dice: Sequence[int]) -> Match:
        """A match in which the player has rolled those dice, if any, and may take cards."""
        match = self.start(Scripted(dice))
        if dice:
            match.play(SEAT, Roll())
        elif SEAT in match.view(SEAT).settings.rollers:
            raise Unreadable("give your two dice, as in --roll 4,2, or --option selection=none")
        return match.fork()


@frozen
class Line:
    """An entry of a list, and whether it counts toward the quota."""

    entry: Entry
    counts: bool

    @property
    def points(self) -> int:
        return self.entry.card.points * self.entry.copies


@frozen
class Verdict:
    """The ruling on a whole list. `needed` points must go on the quota."""

    allowed: int
    dice: tuple[int, int] | None
    quota: Quota | None
    needed: int
    lines: tuple[Line, ...]
    violations: tuple[Violation, ...] = ()
    warnings: tuple[Violation, ...] = ()

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def counted(self) -> int:
        return sum(line.points for line in self.lines if line.counts)


def tally(view: View, entries: Iterable[Entry]) -> Verdict:
    """The figures of a list, not yet judged."""
    share = quota(view, SEAT)
    lines = tuple(
        Line(entry, share is not None and counts_toward(view, entry.card, share.category))
        for entry in entries
        if entry.copies
    )
    dice = view.public.forces[SEAT].dice
    return Verdict(points_allowed(view, SEAT), dice, share, quota_points(view, SEAT), lines)


def check_fleet(match: Match, entries: Sequence[Entry], collection: Collection) -> Verdict:
    """Take every card in the match, and rule on locking. Each fault is told once."""
    view = match.view(SEAT)
    figures, violations, warnings = tally(view, entries), [], []
    for line in figures.lines:
        ruling = match.judge(SEAT, take := Take(line.entry.card, line.entry.copies))
        if ruling.legal:
            match.play(SEAT, take)
        for found in ruling.violations:
            # The refusal counts up to one card; the player wants to know of the whole list.
            whole = found.rule == _POINTS and view.setup.enforces("points")
            message = over_the_points(view, figures.total) if whole else None
            violations.append(Violation(found.rule, message or line.entry.placed(found.message)))
        warnings += [Violation(w.rule, line.entry.placed(w.message)) for w in ruling.warnings]
    if not violations:
        ruling = match.judge(SEAT, Lock())
        violations += ruling.violations
        warnings += ruling.warnings
    elif view.setup.enforces("quota"):
        # The match lacks the cards that it refused, so the rule is given the list itself.
        most = max(MOST_CARDS, figures.needed)
        cards = (x.entry.card for x in figures.lines for _ in range(min(x.entry.copies, most)))
        if missing := under_the_quota(view, cards):
            violations.append(Violation(_QUOTA, missing))
    warnings += [*doubts_of([*entries, *collection.entries]), *_not_owned(entries, collection)]
    return evolve(figures, violations=tuple(dict.fromkeys(violations)), warnings=tuple(warnings))


def doubts_of(entries: Iterable[Entry]) -> list[Violation]:
    doubts = dict.fromkeys(entry.doubt for entry in entries)
    return [Violation("war-at-sea/collection", doubt) for doubt in doubts if doubt]


def _not_owned(entries: Sequence[Entry], collection: Collection) -> Iterable[Violation]:
    listed: Counter[str] = Counter()
    for entry in entries:
        listed[key_of(entry.card.name)] += entry.copies
    for key, name in {key_of(e.card.name): e.card.name for e in entries}.items():
        owned = found.copies if (found := collection.find(name)) else 0
        if collection.entries and listed[key] > owned:
            held = count(listed[key], "copy", "copies")
            message = f"the list has {held} of {name}, and the collection has {owned}"
            if found is None:
                message = collection.lacks(name)
            yield Violation("war-at-sea/collection", message)


def roll_arrival(
    match: Match,
    entries: Sequence[Entry],
    embarks: Iterable[str],
    die: Callable[[ChanceRequest], int | str],
) -> Match:
    """From a match whose player has taken a legal list, to one in which it has its piles."""
    match.play(SEAT, Lock())
    # The other seat is there only to let the match go on.
    if not match.judge(ENEMY, Lock()):
        for entry in (entry for entry in entries if entry.copies):
            match.play(ENEMY, Take(entry.card, entry.copies))
    match.play(ENEMY, Lock())
    if match.outcome:
        raise Illegal([Violation("core/game-over", "there is no arrival on these terms")])
    match = match.fork(TableDice())
    actions: list[Action | str] = [*(f"embark {text}" for text in embarks), Schedule()]
    for action in actions:
        match.play(SEAT, action)
        while request := match.chance_request:
            match.supply(die(request))
    return match
