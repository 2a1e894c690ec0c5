"""Lays house rules over a game's own rules, giving every rule its full id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import update_wrapper
from typing import Any

import attrs

from referee.discovery.loading import Plugin
from referee.errors import BadSetup, PluginError
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.hidden import NOTHING
from referee.rulebook.moments import ACTS, Moments, Owned
from referee.rulebook.owners import seeing
from referee.rulebook.sealed import writing
from referee.rulebook.terms import FoundRule, HouseRules, at_fault
from referee.rules.actions import Action, flaw_of
from referee.rules.checks import Check, Ending, Remark, Score
from referee.rules.common import COMMON_VERBS
from referee.rules.events import CORE_EVENTS, Event
from referee.rules.fields import annotations_of
from referee.rules.game import Game
from referee.rules.house import Change, changes_of
from referee.rules.verbs import Verb
from referee.text import fold

Rule = Check | Remark | Score | Ending

_GIVEN = {Check: ("view", "action"), Remark: ("view",), Score: ("view", "side"), Ending: ("view",)}


class ActiveRules:
    """Everything that a rulebook runs: the game's rules first, then house rules by name."""

    def __init__(self, game: Game, plugin: Plugin, house_rules: HouseRules) -> None:
        self.game, self.plugin, self.house_rules = game, plugin.name, house_rules
        self.rules: dict[str, Rule] = {}
        self.verbs: dict[str, Verb] = {}
        self.verb_ids: dict[str, str] = {}
        self.events: list[type[Event]] = [*CORE_EVENTS, *game.events]
        # Who registered each rule, verb, adjustment and reaction, by what it is called.
        self.plugins: dict[str, str] = {}
        self._owners: dict[str, str] = {}
        self._options: Mapping[str, FrozenMap[str, Any]] = NOTHING
        # Actions whose keyword a later owner has taken, by their own owners. They are not played.
        self._displaced: dict[str, list[Verb]] = defaultdict(list)

        self._add_verbs(map(writing, game.verbs), game.name, plugin.name)
        own: list[Rule] = plugin.call("referee_checks", (Check, Remark), game=game)
        own += plugin.call("referee_scoring", Score, game=game)
        own += plugin.call("referee_endings", Ending, game=game)
        self._add_rules(own, game.name, plugin.name)
        for rule, source in house_rules:
            self._add_verbs(changes_of(rule, Verb), rule.name, source)
            self._add_rules([*rule.checks, *rule.scoring, *rule.endings], rule.name, source)
            self.events += rule.events
        self._add_verbs(COMMON_VERBS, "core", "referee")
        self._resolve_checks()
        changed = self._waive_and_replace(house_rules)
        kept = self.rules.keys() - changed
        self._own_unchanged = kept & {f"{game.name}/{rule.id}" for rule in own}
        self.unchanged = frozenset(kept | {id.removeprefix(f"{game.name}/") for id in kept})
        self.moments = Moments(game, house_rules, self.verb_of)
        self.plugins |= {f.what: f.plugin for each in self.moments.at.values() for f in each}

    def _own(self, function: Any, plugin: str, owner: str, what: str, *given: str) -> None:
        """Note whose a function is, and see that it takes what it will be `given`."""
        self.plugins[what] = Owned(function, plugin, what).must_take(*given).plugin
        self._owners[what] = owner

    def is_foreign(self, plugin: str) -> bool:
        """Whether a plugin is one that the game's own code knows nothing of."""
        return plugin not in (self.plugin, "referee")

    def _add_verbs(self, verbs: Iterable[Verb], prefix: str, plugin: str) -> None:
        for verb in verbs:
            kind = verb.action
            if not (attrs.has(kind) and issubclass(kind, Action) and hasattr(kind, "words")):
                advice = "must be an @attrs.frozen subclass of Action, with `words`"
                raise PluginError(plugin, f"the action {kind.__name__} {advice}")
            if problem := flaw_of(kind) or self._flaw_in_secrecy(verb, prefix):
                raise PluginError(plugin, problem, verb.name)
            if self._claim(verb, prefix, plugin):
                self.verbs[verb.name] = verb
                self.verb_ids[verb.name] = f"{prefix}/{kind.keyword().replace(' ', '-')}"
                self._own(verb.effect, plugin, prefix, verb.name, "step", "action")

    def _flaw_in_secrecy(self, verb: Verb, owner: str) -> str | None:
        if verb.sealed and (owner != self.game.name or self.game.turns is None):
            return "only a game with `turns` can have sealed actions"
        fields = annotations_of(verb.action)
        strays = [] if isinstance(verb.secret, bool) else sorted(set(verb.secret) - set(fields))
        return f"`secret` names {strays[0]}, which is no field of the action" if strays else None

    def _claim(self, verb: Verb, owner: str, plugin: str) -> bool:
        """Whether a verb gets its keyword: a stranger's before the game's, before the core's.

        So what a game or the core gains later never takes a word from those who built on it.
        """
        for name, other in self.verbs.items():
            if fold(name) != fold(verb.name) and other.action is not verb.action:
                continue
            holder = self.plugins[name]
            mine, theirs = ((self.is_foreign(p), p != "referee") for p in (plugin, holder))
            if mine == theirs or other.action is verb.action:
                problem = "the plugins {plugins} each add the action {action}"
                facts = {"plugins": [holder, plugin], "action": verb.name}
                raise BadSetup(problem, "house rules", code="action-clash", **facts)
            if mine < theirs:
                self._displaced[owner].append(verb)
                return False
            self._displaced[self._owners[name]].append(self.verbs.pop(name))
            break
        return True

    def _add_rules(self, rules: Iterable[Rule], prefix: str, plugin: str) -> None:
        for rule in rules:
            id = f"{prefix}/{rule.id}"
            if id in self.rules or prefix == "core":
                raise BadSetup(
                    "the rule id {id} is used twice, by the plugins {plugins}",
                    "game" if prefix == self.game.name else "house rules",
                    code="id-clash",
                    id=id,
                    plugins=[self.plugins.get(id, "referee"), plugin],
                )
            self.rules[id] = attrs.evolve(rule, id=id)
            self._own(rule.run, plugin, prefix, id, *_GIVEN[type(rule)])

    def _find(self, name: str, own_prefix: str = "") -> str:
        """The full id of a rule that is named with or without its prefix."""
        for id in (f"{own_prefix}/{name}", f"{self.game.name}/{name}", name):
            if id in self.rules:
                return id
        for built_in in self.game.built_in:
            if f"{built_in}/{name}" in self.rules:
                return f"{built_in}/{name}"
        known = [id.removeprefix(f"{self.game.name}/") for id in self.rules]
        raise BadSetup(Fault.unknown("rule", name, known).within("names an {}"))

    def verb_of(self, action: type[Action] | str, asker: str) -> Verb:
        """The verb of an action that a game or house rule names by its class or its keyword."""
        displaced = (verb for verbs in self._displaced.values() for verb in verbs)
        for verb in *self._displaced.get(asker, ()), *self.verbs.values(), *displaced:
            if (
                fold(action) == fold(verb.name)
                if isinstance(action, str)
                else verb.action is action
            ):
                return verb
        name = action if isinstance(action, str) else action.__name__
        raise BadSetup(Fault.unknown("action", name, self.verbs).within("is on an {}"))

    def _resolve_checks(self) -> None:
        """Turn each check's `on` into classes and its `after` into full ids."""
        for rule in self.of_kind(Check):
            try:
                on = tuple(self.verb_of(action, self._owners[rule.id]).action for action in rule.on)
                after = tuple(self._find(name, rule.id.partition("/")[0]) for name in rule.after)
            except BadSetup as error:
                asker = {"rule": rule.id, "plugin": self.plugins[rule.id]}
                fault = error.fault.within("the rule {rule} (from {plugin}) {}", **asker)
                raise BadSetup(fault, "house rules") from None
            self.rules[rule.id] = attrs.evolve(rule, on=on, after=after)

    def _waive_and_replace(self, house_rules: HouseRules) -> set[str]:
        changes: dict[str, tuple[FoundRule, Any]] = {}
        for found in house_rules:
            house_rule, plugin = found
            wanted: list[tuple[str, Any]] = [(name, None) for name in house_rule.waives]
            wanted += [(c.target, c) for c in changes_of(house_rule, Change) if c.how == "replaces"]
            for name, new in wanted:
                try:
                    id = self._find(name)
                except BadSetup as error:
                    raise at_fault(error.fault, "RULE {}", found) from None
                if id in changes and (new or changes[id][1]):
                    fault = Fault("change-clash", "both change {id}", id=id)
                    raise at_fault(fault, "OTHER and RULE {}", found, changes[id][0])
                changes[id] = found, new
                if new:
                    self.rules[id] = attrs.evolve(self.rules[id], text=new.text, run=new.run)
                    self._own(new.run, plugin, house_rule.name, id, *_GIVEN[type(self.rules[id])])
        self.rules = {
            id: rule for id, rule in self.rules.items() if id not in changes or changes[id][1]
        }
        return set(changes)

    def checks_on(self, action: type[Action]) -> list[tuple[Check, frozenset[str]]]:
        """The checks on an action in running order, each with the rules that silence it."""
        waiting = [r for r in self.rules.values() if isinstance(r, Check) and action in r.on]
        ordered: list[tuple[Check, frozenset[str]]] = []
        while waiting:
            ids = {check.id for check in waiting}
            ready = [each for each in waiting if ids.isdisjoint(each.after)]
            if not ready:
                raise BadSetup(
                    "the rules {rules} come after one another", code="rules-in-circle", rules=ids
                )
            # A replaced check waits for the game's basic ones, as any house rule's does.
            early = [each for each in ready if self._is_unchanged(each) or each.basic]
            basics_wait = any(each.basic and self._is_unchanged(each) for each in waiting)
            check = (early if basics_wait and early else ready)[0]
            needs = set(check.after)
            if not self._is_unchanged(check):
                needs |= {earlier.id for earlier, _ in ordered if earlier.basic}
            ordered.append((check, frozenset(needs)))
            waiting.remove(check)
        return ordered

    def _is_unchanged(self, rule: Rule) -> bool:
        return rule.id in self._own_unchanged

    def of_kind(self, kind: type[Any]) -> tuple[Any, ...]:
        return tuple(rule for rule in self.rules.values() if isinstance(rule, kind))

    def seeing(self, options: Mapping[str, FrozenMap[str, Any]]) -> "ActiveRules":
        """These rules, where the code of each owner that is named sees the `options` given."""
        if not options:
            return self
        twin = self.wrapped(lambda each, _: seeing(options.get(each.owner), each.run))
        twin._options = options
        for name, verb in twin.verbs.items():
            own = options.get(self._owners[name])
            choices, draw = (run and seeing(own, run) for run in (verb.choices, verb.draw))
            twin.verbs[name] = attrs.evolve(verb, choices=choices, draw=draw)
        return twin

    def as_the_games(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """One of the game's functions, which sees the game's options whoever calls it."""
        return seeing(self._options.get(self.game.name), function)

    def wrapped(self, wrap: Callable[[Owned, bool], Callable[..., Any]]) -> "ActiveRules":
        """A copy that runs `wrap(function, acts)`, where `acts` marks what may change the state."""

        def anew(run: Any, what: str, acts: bool = False) -> Any:
            owned = Owned(run, self.plugins[what], what, self._owners[what])
            if run is None or (wrapper := wrap(owned, acts)) is run:
                return run
            # What the function says goes with it.
            return update_wrapper(wrapper, getattr(run, "func", run), ())

        twin = copy(self)
        twin.rules = {id: attrs.evolve(r, run=anew(r.run, id)) for id, r in self.rules.items()}
        twin.verbs = {
            name: attrs.evolve(v, effect=anew(v.effect, name, True), not_now=anew(v.not_now, name))
            for name, v in self.verbs.items()
        }
        twin.moments = self.moments.changed(
            lambda how, f: attrs.evolve(f, run=wrap(f, how in ACTS))
        )
        return twin
