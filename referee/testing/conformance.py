"""One check that every game and every house rule should pass."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random

from attrs import frozen

import referee
from referee import HouseRule, Match, PluginError, Seeded, TableDice, to_data
from referee.dice import pick
from referee.discovery.catalog import catalog
from referee.discovery.loading import ExtraPlugins
from referee.match.match import book_of
from referee.match.simulation import random_move
from referee.rules import Action
from referee.testing.awkward import check_awkward_names
from referee.testing.facts import check_facts
from referee.testing.offers import check_choices, check_spelling
from referee.testing.rulings import Snapshot, assert_refused, snapshot
from referee.testing.twins import Twins
from referee.testing.worlds import Worlds
from referee.turns import TABLE

Move = tuple[str, Action]


@frozen
class Conformance:
    """What `assert_conforms` did. A game that reached the cap on steps is not `finished`."""

    games: int
    finished: int
    steps: int


def assert_conforms(
    subject: str | HouseRule,
    *,
    seats: Iterable[str] | None = None,
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
    games: int = 2,
    steps: int = 2000,
    seed: int = 0,
) -> Conformance:
    """Play random `games` of a game, or of each game that a `HouseRule` fits, and assert that:

    no rule raises; a step is pure and repeatable; a refusal changes nothing; `choices` agrees with
    `judge`; a fault's facts are those declared; records round-trip, with awkward names too, and
    resume at any step; real dice give the same game; no secret reaches a seat that lacks it; and
    sampled worlds are blind, varied and playable, unless they are refused.
    """
    __tracebackhide__ = True
    plugins, rules = list(ExtraPlugins(plugins).given), list(house_rules)
    if isinstance(subject, HouseRule):
        known = [game.name for game, _ in catalog(ExtraPlugins(plugins)).games]
        names, rules = list(subject.games or known), [*rules, subject]
    else:
        names = [subject]
    plugins += [rule for rule in rules if isinstance(rule, HouseRule)]
    terms = {"seats": seats and list(seats), "house_rules": rules, "options": options}
    runs = []
    for name in names:
        start = partial(referee.start, name, plugins=plugins, **terms)  # type: ignore[arg-type]
        own = [_Run(start, plugins, seed + number).check(steps) for number in range(games)]
        if own and all(run.stuck for run in own):
            raise own[0].failure("in every game, random play finds no legal action")
        if own and (idle := _never_played(own)):
            raise own[0].failure(
                f"random play never played '{idle}', so it is untested. Check its `during`, "
                "and give it `choices` or `draw`; or play more `games`; or say `random=False`"
            )
        if own:
            check_awkward_names(start, own[0].match, plugins, seed, steps)
        runs += own
    finished = sum(run.match.outcome is not None for run in runs)
    return Conformance(len(runs), finished, sum(len(run.moves) for run in runs))


def _never_played(runs: list["_Run"]) -> str | None:
    """An action that a house rule adds, and that no game reached."""
    book = book_of(runs[0].match)
    played = {type(action) for run in runs for _, action in run.moves}
    added = (
        verb
        for verb in book.active.verbs.values()
        if verb.random and not verb.table and verb not in book.game.verbs
    )
    return next((verb.name for verb in added if verb.action not in played), None)


class _Run:
    def __init__(self, start: Callable[..., Match], plugins: list[object], seed: int) -> None:
        self.start, self.plugins, self.seed, self.rng = start, plugins, seed, Random(seed)
        self.match = start(chance=Seeded(seed))
        self.worlds = Worlds(self.match, seed)
        self.moves: list[Move] = []
        self.snapshots: dict[int, Snapshot] = {}
        self.stuck = False

    def failure(self, problem: object) -> AssertionError:
        lines = str(self.match.record()).splitlines()
        shown = lines if len(lines) <= 40 else [*lines[:15], "...", *lines[-25:]]
        place = f"{self.match.game}, seed {self.seed}, after {len(self.moves)} actions"
        return AssertionError(f"{problem}\n\n{place}:\n" + "\n".join(shown))

    def check(self, steps: int) -> "_Run":
        __tracebackhide__ = True
        try:
            self._play(steps)
            self.worlds.check_variety()
            self._check_looks()
            self._check_records()
            self._check_real_dice()
        except (AssertionError, PluginError, referee.Illegal) as error:
            raise self.failure(error) from error
        return self

    def _play(self, steps: int) -> None:
        match, rng = self.match, self.rng
        twins = Twins(match, rng, self.worlds)
        seen: Counter[type] = Counter()
        while match.outcome is None and len(self.moves) < steps:
            if (move := random_move(match, rng)) is None:
                self._check_dead_end()
                return
            # The costly checks thin out for each kind of action, so that long games stay quick.
            seen[type(move[1])] += 1
            thoroughly = rng.random() < 3 / seen[type(move[1])]
            before = match.fork(Seeded(self.seed))
            if thoroughly:
                self._play_thoroughly(move, before)
            else:
                match.play(*move)
            self.moves.append(move)
            twins.follow(before, thoroughly)

    def _check_dead_end(self) -> None:
        match, own = self.match, book_of(self.match).active.plugins
        for seat in match.waiting:
            for offer in match.choices(seat):
                kind = type(offer) if isinstance(offer, Action) else offer.action
                if own[book_of(match).plans[kind].verb.name] != "referee":
                    self.stuck = True
                    return
        raise AssertionError("the game has not ended, but nobody has anything to play")

    def _play_thoroughly(self, move: Move, before: Match) -> None:
        match, (seat, action) = self.match, move
        earlier = self.snapshots[len(self.moves)] = snapshot(match)
        check_spelling(match, seat, action)
        check_choices(match, seat, action, self.rng)
        self._check_refusals(action)
        self._check_looks()
        self.worlds.check_one()
        match.play(seat, action)
        if snapshot(before) != earlier:
            raise AssertionError(f"'{seat}: {action}' is impure: it changes earlier state in place")
        again = before.fork(Seeded(self.seed))
        again.play(seat, action)
        if snapshot(again) != snapshot(match) or again.events(TABLE) != match.events(TABLE):
            raise AssertionError(f"'{seat}: {action}' is impure: played again, it does otherwise")

    def _check_refusals(self, action: Action) -> None:
        match, rng = self.match, self.rng
        actors = (*match.seats, TABLE)
        stale = [pick(rng, self.moves)[1] for _ in range(3)] if self.moves else []
        tries = [(seat, old) for seat in actors for old in (action, *stale)]
        rulings = [(move, match.judge(*move)) for move in tries]
        refused = [each for each in rulings if not each[1].legal]
        check_facts(match, (said for _, r in rulings for said in (*r.violations, *r.warnings)))
        for move, ruling in rulings:
            if ruling.legal:
                match.fork(Seeded(self.seed)).play(*move)
        if refused:
            move, ruling = pick(rng, [r for r in refused if r[0][0] in match.waiting] or refused)
            assert_refused(match, *move, ruling)

    def _check_looks(self) -> None:
        """Everything that a front end asks for can be had, as JSON."""
        match, book = self.match, book_of(self.match)
        viewer = pick(self.rng, (None, TABLE, *match.seats))
        view = match.view(viewer)
        check_facts(match, match.warnings)
        try:
            recent = match.events(viewer)[-20:]
            json.dumps(to_data([view, recent, match.scores, match.warnings]))
            if book.game.scene:
                book.game.scene(view)
        except Exception as error:
            raise book.blame(error, f"what {viewer or 'a spectator'} is shown") from error
        if book.active.moments.at["draws"]:
            match.scene(viewer)
        if unlisted := {type(event) for event in recent} - set(book.active.events):
            name = unlisted.pop().__name__
            raise AssertionError(f"{name} is emitted, but not listed in its owner's `events`")

    def _check_records(self) -> None:
        match, plugins = self.match, self.plugins
        record = match.record()
        for text in (str(record), json.dumps(to_data(record))):
            (report,) = referee.check_text(text, plugins=plugins)
            if report.status != "valid" or report.scores != match.scores:
                raise AssertionError(f"the game's own record does not check: {report}")
            if referee.resume(text, plugins=plugins).record() != record:
                raise AssertionError("the record changes on a round trip")
        self.snapshots[len(self.moves)] = snapshot(match)
        for step in {pick(self.rng, list(self.snapshots)) for _ in range(2)} | {len(self.moves)}:
            resumed = referee.resume(record, step, plugins=plugins)
            if _state(snapshot(resumed)) != _state(self.snapshots[step]):
                raise AssertionError(f"resuming at step {step} gives another state: it is impure")

    def _check_real_dice(self) -> None:
        record = self.match.record()
        table = self.start(chance=TableDice())
        outcomes = [record.chance, *(move.chance for move in record.moves)]
        for move, rolled in zip([None, *self.moves], outcomes, strict=True):
            if move is not None:
                table.play(*move)
            for outcome in rolled:
                table.supply(outcome)
        if table.events(TABLE) != self.match.events(TABLE):
            raise AssertionError("the same actions and outcomes give other events: it is impure")


def _state(snapshot: Snapshot) -> object:
    # An option that records leave out, and what was made of it, is rightly gone after a resume.
    view, events = snapshot
    return {key: part for key, part in view.items() if key not in ("options", "settings")}, events
