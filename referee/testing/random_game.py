"""One random game, with checks of each kind of move and then of its record."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import referee
from referee import Match, PluginError, Seeded, TableDice, Unreadable, to_data
from referee.dice import pick, sample
from referee.match.engine import Engine
from referee.match.simulation import random_move
from referee.probe.slips import Slips, cells_of, made
from referee.rulebook.running import Played
from referee.rules import Action
from referee.rules.chance import ChanceFeed
from referee.testing.offers import check_choices, check_off_the_grid, check_spelling
from referee.testing.rulings import Snapshot, assert_refused, check_facts, snapshot
from referee.testing.steps import failure
from referee.testing.untried import Exercised
from referee.testing.worlds import check_world
from referee.turns import TABLE

SeatAction = tuple[str, Action]

_SLIPS = 40
# The thorough moves of each phase at which a world is drawn.
_WORLDS_AT = (1, 4, 16)


class RandomGame:
    def __init__(self, exercised: Exercised, plugins: list[object], seed: int) -> None:
        self.exercised, self.book, self.plugins = exercised, exercised.book, plugins
        self.seed, self.rng = seed, Random(seed)
        self.engine = Engine.started(self.book, ChanceFeed(Seeded(seed)))
        self.match = Match(self.engine)
        self.steps: list[Played] = []
        self.moves: list[SeatAction] = []
        self.snapshots: dict[int, Snapshot] = {}
        self.phases: Counter[str] = Counter()
        self._note_step()

    def failure(self, problem: object) -> AssertionError:
        return failure(problem, self.book, self.steps)

    def check(self, steps: int, must_end: bool) -> "RandomGame":
        __tracebackhide__ = True
        try:
            self._play(steps)
            if must_end and self.match.outcome is None:
                raise AssertionError(
                    f"the game stalls: it has not ended after {steps} actions. "
                    "If random play may fairly take longer, give `steps`"
                )
            self._check_looks()
            self._check_records()
            self._check_real_dice()
        except (AssertionError, PluginError, referee.Illegal) as error:
            raise self.failure(error) from error
        return self

    def _note_step(self) -> None:
        self.steps.append(Played(self.engine.latest, self.engine.position.state, ()))
        self.exercised.played(self.engine.latest)

    def _play_and_note(self, seat: str, action: Action) -> None:
        self.match.play(seat, action)
        self.moves.append((seat, action))
        self._note_step()

    def _play(self, steps: int) -> None:
        match, rng = self.match, self.rng
        seen: Counter[type] = Counter()
        while match.outcome is None and len(self.moves) < steps:
            if (move := random_move(match, rng)) is None:
                raise AssertionError(f"the game stalls: it has not ended, but {self._dead_end()}")
            # The costly checks thin out for each kind of action, so that long games stay quick.
            seen[type(move[1])] += 1
            if rng.random() < 3 / seen[type(move[1])]:
                self._play_thoroughly(*move)
            else:
                self._play_and_note(*move)

    def _dead_end(self) -> str:
        for seat in filter(self.match.has_move, self.match.waiting):
            return (
                f"random play finds no legal action for {seat}. "
                "If there is one, its verb needs `choices` or `draw` that lead to it"
            )
        return "nobody has anything to play"

    def _play_thoroughly(self, seat: str, action: Action) -> None:
        match, before = self.match, self.match.fork(Seeded(self.seed))
        earlier = self.snapshots[len(self.moves)] = snapshot(match)
        check_spelling(self.book, seat, action)
        check_choices(self.book, match, seat, action, self.rng)
        self._check_refusals([*self._stale(action), *self._slips(seat, action)])
        self._check_looks()
        self.phases[phase := match.view(None).turn.phase] += 1
        if self.phases[phase] in _WORLDS_AT:
            check_world(match, self.rng)
        self._play_and_note(seat, action)
        if snapshot(before) != earlier:
            raise AssertionError(f"'{seat}: {action}' is impure: it changes earlier state in place")
        before.play(seat, action)
        if snapshot(before) != snapshot(match) or before.events(TABLE) != match.events(TABLE):
            raise AssertionError(f"'{seat}: {action}' is impure: played again, it does otherwise")

    def _stale(self, action: Action) -> list[SeatAction]:
        """The action and some earlier ones, by every seat."""
        earlier = [old for _, old in sample(self.rng, self.moves, 3)]
        return [(seat, old) for seat in (*self.match.seats, TABLE) for old in (action, *earlier)]

    def _slips(self, seat: str, action: Action) -> list[SeatAction]:
        """Small changes to the action, as they would be read if they were typed."""
        known = [cell for _, old in sample(self.rng, self.moves, 5) for cell in cells_of(old)]
        ways = list(Slips(self.rng, self.book.setup.grid, known, self.match.seats).of(action))
        found = []
        for changed in filter(None, (made(make) for _, make in sample(self.rng, ways, _SLIPS))):
            with suppress(Unreadable, PluginError):
                text, _ = self.book.language.written(changed)
                found.append((seat, self.book.language.action(seat, text)))
        return found

    def _check_refusals(self, tries: list[SeatAction]) -> None:
        match, refused = self.match, []
        for move in dict.fromkeys(tries):
            try:
                ruling = match.judge(*move)
                if ruling.legal:
                    match.fork(Seeded(self.seed)).play(*move)
                    self.exercised.allowed(move[1])
                    check_off_the_grid(self.book, match, *move)
                else:
                    refused.append((move, ruling))
            except PluginError as error:
                raise AssertionError(f"{error}, on '{move[0]}: {move[1]}'") from error
            check_facts(match, (*ruling.violations, *ruling.warnings))
        if refused:
            timely = [each for each in refused if each[0][0] in match.waiting]
            move, ruling = pick(self.rng, timely or refused)
            assert_refused(match, *move, ruling)

    def _check_looks(self) -> None:
        """Everything that a front end asks for can be had, as JSON."""
        match, book = self.match, self.book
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
        resume = partial(referee.resume, plugins=plugins, options=self.book.terms.left_out)
        for text in (str(record), json.dumps(to_data(record))):
            (report,) = referee.check_text(text, plugins=plugins)
            if report.status != "valid" or report.scores != match.scores:
                raise AssertionError(f"the game's own record does not check: {report}")
            if (resumed := resume(text)).record() != record:
                raise AssertionError("the record changes on a round trip")
            _check_resumed(resumed, len(self.moves), snapshot(match))
        for step in sample(self.rng, list(self.snapshots), 2):
            _check_resumed(resume(record, step), step, self.snapshots[step])

    def _check_real_dice(self) -> None:
        table = Match(Engine.started(self.book, ChanceFeed(TableDice())))
        for entry in self.engine.entries():
            if entry.action is not None:
                table.play(entry.seat, entry.action)
            for outcome in entry.outcomes:
                table.supply(outcome)
        if table.events(TABLE) != self.match.events(TABLE):
            raise AssertionError("the same actions and outcomes give other events: it is impure")


def _check_resumed(resumed: Match, step: int, earlier: Snapshot) -> None:
    if _state(snapshot(resumed)) != _state(earlier):
        raise AssertionError(f"resuming at step {step} gives another state: it is impure")


def _state(snapshot: Snapshot) -> object:
    # An option that records leave out, and what was made of it, is rightly gone after a resume.
    view, events = snapshot
    return {key: part for key, part in view.items() if key not in ("options", "settings")}, events
