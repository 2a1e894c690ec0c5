"""One player's fleet, put through a real match: its check and its arrival."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve, field, frozen

import referee
from referee import ChanceRequest, Illegal, Match, Scripted, TableDice, Unreadable, Violation
from referee.rules import Action, Fault, Words
from referee_war_at_sea.actions import Embark, Lock, Roll, Schedule, Take
from referee_war_at_sea.cards import key_of
from referee_war_at_sea.checks import mixed_sides, over_the_points, under_the_quota
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.questions import counts_toward, points_allowed, quota, quota_points
from referee_war_at_sea.quotas import Quota
from referee_war_at_sea.roster import read_label, write_label
from referee_war_at_sea.state import View

SEAT, ENEMY = "axis", "allies"

_POINTS, _QUOTA = "war-at-sea/points", "war-at-sea/quota"
_COLLECTION = "war-at-sea/collection"
_MOST_SUGGESTIONS = 20


@frozen
class Agreement:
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
            problem = "give your two dice, as in --roll 4,2, or --option selection=none"
            raise Unreadable(problem, code="roll-missing")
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
    notes: tuple[Violation, ...] = ()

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
    total = figures.total
    for line in figures.lines:
        ruling = match.judge(SEAT, take := Take(line.entry.card, line.entry.copies))
        if ruling.legal:
            match.play(SEAT, take)
        for found in ruling.violations:
            # The refusal counts up to one card; the player wants to know of the whole list.
            whole = found.rule == _POINTS and view.setup.enforces("points")
            over = over_the_points(view, total) if whole else None
            violations.append(_said(found.rule, over) if over else _placed(line.entry, found))
        warnings += [_placed(line.entry, warning) for warning in ruling.warnings]
    if not violations:
        ruling = match.judge(SEAT, Lock())
        violations += ruling.violations
        warnings += ruling.warnings
    else:
        # The match lacks the cards that it refused, so these rules are given the list itself.
        if view.setup.enforces("quota") and (missing := under_the_quota(view, figures.counted)):
            violations.append(_said(_QUOTA, missing))
        mixed = mixed_sides([line.entry.card for line in figures.lines])
        if mixed and view.setup.enforces("one-side"):
            warnings.append(_said("war-at-sea/one-side", mixed))
    warnings += _not_owned(entries, collection)
    notes = [_said(_COLLECTION, note) for entry in entries for note in entry.notes]
    return evolve(
        figures,
        violations=tuple(dict.fromkeys(violations)),
        warnings=tuple(warnings),
        notes=tuple(notes),
    )


def _said(rule: str, fault: Fault) -> Violation:
    return Violation(rule, str(fault), code=fault.code, facts=fault.facts)


def _placed(entry: Entry, found: Violation) -> Violation:
    fault = Fault(found.code, lambda **_: found.message, **found.facts)
    return _said(found.rule, entry.placed(fault))


def _not_owned(entries: Sequence[Entry], collection: Collection) -> Iterable[Violation]:
    listed: Counter[str] = Counter()
    for entry in entries:
        listed[key_of(entry.card.name)] += entry.copies
    has_quantities = any(entry.counted for entry in collection.entries)
    names = {key_of(e.card.name): e.card.name for e in entries if collection.entries}
    for place, (key, name) in enumerate(names.items()):
        if (found := collection.find(name)) is None:
            if listed[key]:
                yield _said(_COLLECTION, collection.lacks(name, place < _MOST_SUGGESTIONS))
        elif listed[key] > found.copies and has_quantities:
            problem = (
                "the list has {listed:count copy/copies} of {card}, and the collection has {owned}"
            )
            facts = {"listed": listed[key], "card": name, "owned": found.copies}
            yield _said(_COLLECTION, Fault("not-owned", problem, **facts))


def _embarking(match: Match, text: str, fleet: Collection) -> Embark:
    """Here too, words of a name are enough."""
    typed = Embark.read(Words(text, match.view(SEAT).setup))
    roster, labels = match.view(SEAT).public.forces[SEAT].roster, []
    for label in (typed.aircraft, typed.carrier):
        name, copy = read_label(label)
        meant = None if roster.find(label) else fleet.meant(name)
        labels.append(write_label(meant.card.name, copy) if meant else label)
    return Embark(*labels)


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
    match, fleet = match.fork(TableDice()), Collection.of(e for e in entries if e.copies)
    actions: list[Action] = [*(_embarking(match, text, fleet) for text in embarks), Schedule()]
    for action in actions:
        match.play(SEAT, action)
        while request := match.chance_request:
            match.supply(die(request))
    return match
