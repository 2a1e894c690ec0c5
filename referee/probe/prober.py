"""Plays seeded games beside an engine, with near misses between the legal moves."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from random import Random

from attrs import evolve

from referee.errors import Unreadable, own_name
from referee.faults import Fault
from referee.probe.comparison import Comparison
from referee.probe.engines import EngineError, Engines
from referee.probe.exchanges import ANSWER, LEGAL_MOVE, NO_CRASH, RESULT, Pairing, Tryout
from referee.probe.findings import EngineFault, Summary
from referee.probe.moves import Moves, NearMiss
from referee.probe.shrinking import cause_of, shrunk, without_refusals
from referee.probe.slips import leaves
from referee.rulebook.rulebook import Rulebook
from referee.rules.checks import Check, Ending

_GAMES, _MOVES = 10, 2000  # By default, no game begins after so many games or moves.
_LONGEST_GAME = 5000
# A game's first moves of each kind get every slip, and later ones get a few.
_THOROUGH, _THOROUGH_IN_SET_UP, _SLIPS = 1, 10, 2
_SLIPS_A_PIECE = 12
_SETBACKS = 12  # A game is left after so many legal moves have failed.
_WRONG_ANSWERS = 3  # More kinds than this are most likely one fault.


class Prober:
    """`run` fills `findings`, which keeps what was found even if the engine then fails."""

    def __init__(self, book: Rulebook, seed: int, skip: Iterable[str] = ()) -> None:
        self.book, self.seed = book, seed
        own = [
            id
            for id, rule in book.active.rules.items()
            if isinstance(rule, Ending) or (isinstance(rule, Check) and not rule.warns)
        ]
        answers = [ANSWER] if any(verb.answer for verb in book.active.verbs.values()) else []
        self.rules = [*own, "core/turn", "core/game-over", *answers, RESULT]
        known = list(dict.fromkeys([*self.rules, ANSWER, LEGAL_MOVE, NO_CRASH]))
        self.skip = frozenset(rule for name in skip for rule in _rules_named(name, known))
        self.moves = Moves(book, Random(f"{seed}/probe"), self.skip)
        self.findings: dict[object, EngineFault] = {}
        self.known: set[object] = set()
        self.counts: Counter[str] = Counter()
        self.unplayable: list[str] = []
        self.tried: set[str] = set()
        self.declined: set[str] = set()
        # Near misses that would only find again what is known, at the cost of a new game.
        self.spent: set[object] = set()

    def run(self, engines: Engines, games: int | None = None) -> Summary:
        counts = self.counts
        while counts["games"] < (games or _GAMES) and (games or counts["moves"] < _MOVES):
            dice = f"{self.seed}/{counts['games']}"
            self.pairing = Pairing(self.book, engines, dice, self.skip, self.known, {})
            self._play_game()
            counts["games"] += 1
            self.moves.elusive = set(self.rules) - self.tried - self.declined
            self.moves.kept = self.tried - {each.rule for each in self.findings.values()}
        if not (counts["moves"] or self.findings):
            nothing = "the engine played no legal move, so nothing was compared"
            raise EngineError(self.unplayable[0] if self.unplayable else nothing)
        left = [rule for rule in self.rules if rule not in self.tried | self.skip]
        return Summary(
            self.seed,
            len(self.findings),
            counts["games"],
            counts["finished"],
            counts["moves"],
            counts["near misses"],
            never_tried=[rule for rule in left if rule not in self.declined],
            not_expressible=[rule for rule in left if rule in self.declined],
            skipped=sorted(self.skip),
            unplayable=self.unplayable,
        )

    def _play_game(self) -> None:
        self.comparison = Comparison(self.pairing)
        if self.comparison.found:
            self._report(self.comparison)
        self.unplayable += filter(None, [self.comparison.unplayable])
        self.failed: list[Tryout] = []
        self.played: Counter[type] = Counter()
        for _ in range(_LONGEST_GAME):
            if self.comparison.spoilt or self.comparison.state.outcome or not self._play_turn():
                break
        self.counts["finished"] += self.comparison.state.outcome is not None
        if self.comparison.state.outcome and not self.comparison.spoilt:
            self._try(self.moves.untimely(self.comparison, other_phases=True))
        if self.pairing.engines.whole_fleets:
            self._try_whole_set_ups()

    def _play_turn(self) -> bool:
        """Try some near misses and then a legal move. Say whether the game can go on."""
        moves, rng = self.moves, self.moves.rng
        if (model := next(moves.legal(self.comparison), None)) is None:
            return False
        comparison, so_far = self.comparison, self.played[type(model.action)]
        thorough = so_far < (_THOROUGH_IN_SET_UP if comparison.setting_up else _THOROUGH)
        misses = moves.slips(
            comparison.state, comparison.steps, model, None if thorough else _SLIPS
        )
        if thorough or rng.random() < 0.2:
            misses = chain(misses, moves.untimely(comparison, other_phases=rng.random() < 0.3))
        self._try(misses)
        if self.comparison.spoilt:
            return False
        for move in moves.legal(self.comparison):
            traced = moves.at_a_trace(self.comparison, move) if rng.random() < 0.5 else None
            move = traced or moves.at_the_border(self.comparison, move) or move
            if any((move.seat, move.action) == (f.seat, f.action) for f in self.failed):
                continue
            before = self.comparison.state
            if not self._play(move):
                continue
            moves.note_reached(move)
            if self.comparison.spoilt and self.comparison.state is before:
                self.failed.append(move)
                self._begin_again()
                return len(self.failed) < _SETBACKS
            self.counts["moves"] += 1
            self.played[type(move.action)] += 1
            if self.engine_moved_on:
                self._begin_again(with_last=True)
            return True
        return False

    def _play(self, attempt: Tryout) -> bool:
        """Play in the game's own comparison, and report what that finds."""
        comparison, known = self.comparison, len(self.comparison.found)
        if not comparison.play(attempt):
            return False
        self.tried |= comparison.compared
        self.engine_moved_on = len(comparison.found) > known and self._report(comparison)
        return True

    def _try(self, misses: Iterable[NearMiss]) -> None:
        for how, miss in list(misses):
            assert miss.breaks
            kind, rule = type(miss.action), miss.breaks.rule
            sort = kind, rule, miss.breaks.code, how
            if (
                self.comparison.spoilt
                or sort in self.spent
                or self.comparison.is_piece(miss.action)
            ):
                continue
            if not self._play(miss):
                self.declined.add(rule)
                continue
            self.tried.add(rule)
            self.counts["near misses"] += 1
            if self.comparison.spoilt or ("trace", rule, kind) in self.findings:
                self.spent.add(sort)
                opening = self.comparison.opening
                self._begin_again()
                if self.comparison.opening != opening:
                    return

    def _begin_again(self, with_last: bool = False) -> None:
        """Bring a new engine to the same position by the legal moves alone."""
        script = self.comparison.script if with_last else self.comparison.script[:-1]
        self.comparison = Comparison(self.pairing)
        for attempt in (attempt for attempt in script if not attempt.breaks):
            if self.comparison.spoilt or not self.comparison.play(attempt):
                break
        # An engine with an opening of its own may have come to another game.
        if self.comparison.found and self.comparison.found[-1].kind != "answer":
            self._report(self.comparison)

    def _try_whole_set_ups(self) -> None:
        """Play the game's set-up again and again, each time with one bad piece."""
        game = self.comparison
        legal = (step for step in game.steps[game.opened :] if step.entry)
        pieces = [step.attempt for step in legal if game.is_piece(step.attempt.action)]
        if game.setting_up:
            return
        pairing = evolve(self.pairing, pieces=Counter(piece.seat for piece in pieces))
        for place, piece in enumerate(pieces):
            before = Comparison(pairing)
            before.replay(pieces[:place])
            rest = [each for each in pieces[place + 1 :] if each.seat == piece.seat]
            misses = self.moves.slips(before.state, before.steps, piece)
            for how, miss in islice(misses, _SLIPS_A_PIECE):
                assert miss.breaks
                sort = type(miss.action), miss.breaks.rule, miss.breaks.code, how
                # With one piece twice and another missing, the engine would wait for ever.
                if sort in self.spent or _names(miss) != _names(piece):
                    continue
                comparison = Comparison(pairing)
                comparison.replay([*pieces[:place], miss, *rest])
                (self.tried if comparison.spoilt else self.declined).add(miss.breaks.rule)
                self.counts["near misses"] += comparison.spoilt
                if comparison.found:
                    self.spent.add(sort)
                    self._report(comparison)

    def _report(self, comparison: Comparison) -> bool:
        """Keep the comparison's last disagreement if it is new. If so, a game must begin again."""
        found = comparison.found[-1]
        answers = sum(finding.kind == "answer" for finding in self.findings.values())
        if found.key in self.known:
            return False
        if found.kind == "answer" and answers >= _WRONG_ANSWERS:
            self.known.add(found.key)
            return True
        lean = without_refusals(comparison)
        cause = cause_of(lean)
        key = ("trace", cause.rule, type(cause.action)) if cause else found.key
        if key not in self.findings:
            short = shrunk(lean)
            left = cause_of(short) if cause else None
            if cause and (left is None or left.rule != cause.rule):
                short, left = lean, cause
            self.findings[key] = EngineFault.of(short, left)
            self.known.add(key)
        return True


def _names(attempt: Tryout) -> list[str]:
    return [leaf for leaf in leaves(attempt.action) if type(leaf) is str]


def _rules_named(name: str, rules: list[str]) -> list[str]:
    if found := [rule for rule in rules if name in (rule, own_name(rule))]:
        return found
    raise Unreadable(Fault.unknown("rule", name, rules if "/" in name else map(own_name, rules)))
