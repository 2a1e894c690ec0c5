"""Settles the seats, house rules and options that were asked for, or says why they do not go."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from referee.discovery.catalog import Catalog
from referee.discovery.loading import crash
from referee.errors import BadSetup, Unreadable, crashes
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.rules.game import Game
from referee.rules.house import HouseRule
from referee.rules.options import DataText, Option, as_text
from referee.text import control_in, fold
from referee.turns import TABLE

HEADERS = (
    "game",
    "seats",
    "house rules",
    "option",
    "tag",
    "chance",
    "result",
    "format",
    "revisions",
)
HEADER_WORDS = {fold(word): word for word in HEADERS} | {
    "houserule": "house rules",
    "revision": "revisions",
}
"""The words that begin a record's own lines, by their folded spelling."""

FoundRule = tuple[HouseRule, str]
"""A house rule, with its plugin."""

HouseRules = list[FoundRule]
"""House rules in the order of their names."""


def settle_seats(game: Game, seats: Sequence[str] | None) -> tuple[str, ...]:
    if seats is None:
        return game.seats
    seen: dict[str, str] = {}
    for seat in seats:
        key = fold(seat)
        if not key or control_in(seat):
            fault = Fault(
                "bad-seat",
                "a name needs a letter or a digit, and no line break or control character",
            )
        elif key == TABLE or key in HEADER_WORDS:
            fault = Fault("reserved-seat", "records use that word")
        elif key in seen:
            fault = Fault("seats-alike", "it is too like {other:quoted}", other=seen[key])
        else:
            seen[key] = unicodedata.normalize("NFC", seat)
            continue
        raise BadSetup(
            fault.within("a seat cannot be called {seat:quoted}: {}", seat=seat), "seats"
        )
    allowed = game.seat_counts or (len(game.seats),)
    if len(seen) not in allowed:
        problem = "{game} is for {allowed:or} seats, not {got:count seat}"
        raise BadSetup(
            problem, "seats", code="seat-count", game=game.name, allowed=allowed, got=len(seen)
        )
    return tuple(seen.values())


def settle_house_rules(catalog: Catalog, game: Game, names: Sequence[str]) -> HouseRules:
    found = (catalog.house_rule(name, game) for name in (*game.built_in, *names))
    by_name = {rule.name: (rule, plugin) for rule, plugin in found}
    return [by_name[name] for name in sorted(by_name)]


def settle_revisions(
    catalog: Catalog, game: Game, house_rules: HouseRules, recorded: Sequence[tuple[str, int]]
) -> FrozenMap[str, int]:
    in_force = {game.name: game.revision} | {rule.name: rule.revision for rule, _ in house_rules}
    for name, revision in recorded:
        owner = game if fold(name) == fold(game.name) else catalog.house_rule(name, game)[0]
        if revision > owner.revision:
            raise BadSetup(
                "the record was written under revision {revision} of {name}, which is later "
                "than the installed revision {installed}; upgrade it to judge this record",
                "revisions",
                code="later-revision",
                revision=revision,
                name=name,
                installed=owner.revision,
            )
        if owner.name in in_force:
            in_force[owner.name] = revision
    return FrozenMap(in_force)


def settle_content(game: Game, house_rules: HouseRules) -> tuple[object, ...]:
    """What the house rules add. Each thing is of a kind that the game takes, with its own name."""
    added = [(thing, found) for found in house_rules for thing in found[0].adds]
    owners: dict[tuple[type, str], FoundRule] = {}
    for thing, found in added:
        name = str(getattr(thing, "name", thing))
        if not isinstance(thing, game.content):
            takes = [kind.__name__ for kind in game.content] or ["nothing"]
            problem = "adds {name:quoted}, but {game} takes {takes:or}"
            fault = Fault("wrong-content", problem, name=name, game=game.name, takes=takes)
            raise at_fault(fault, "RULE {}", found)
        if (other := owners.setdefault((type(thing), fold(name)), found)) is not found:
            fault = Fault("content-clash", "both add {name:quoted}", name=name)
            raise at_fault(fault, "OTHER and RULE {}", found, other)
    return tuple(thing for thing, _ in added)


def at_fault(
    fault: Fault, sentence: str, rule: FoundRule, other: FoundRule | None = None
) -> BadSetup:
    """A fault within a sentence, in which RULE and OTHER stand for house rules."""
    facts: dict[str, str] = {}
    for blank, found in ("rule", rule), ("other", other):
        if found is not None:
            facts |= {blank: found[0].name, f"{blank}_plugin": found[1]}
            origin = "" if found[1] == found[0].name else f" (from {{{blank}_plugin}})"
            sentence = sentence.replace(blank.upper(), f"the house rule {{{blank}}}{origin}")
    return BadSetup(fault.within(sentence, **facts), "house rules")


class Options:
    """The options of a game and its house rules, with the value of each."""

    def __init__(
        self, game: Game, plugin: str, house_rules: HouseRules, seats: tuple[str, ...]
    ) -> None:
        self._seats = seats
        self.declared = {fold(option.name): option for option in game.options}
        self._plugins = dict.fromkeys(self.declared, plugin)
        self.values: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        for rule, source in house_rules:
            for option in rule.options:
                if (key := fold(option.name)) in self.declared:
                    problem = "the option {option}, which {plugin} has already"
                    fault = Fault(
                        "option-clash", problem, option=option.name, plugin=self._plugins[key]
                    )
                    raise at_fault(fault, "RULE adds {}", (rule, source))
                self.declared[key], self._plugins[key] = option, source

    def find(self, name: str) -> Option:
        if fold(name) not in self.declared:
            names = [option.name for option in self.declared.values()]
            raise BadSetup(Fault.unknown("option", name, names), name)
        return self.declared[fold(name)]

    def read(self, option: Option, text: str) -> Any:
        try:
            return option.read(text)
        except Unreadable as error:
            if not option.seats:
                raise _bad_value(option, error.fault) from None
        except crashes() as error:
            plugin = self._plugins[fold(option.name)]
            raise crash(plugin, error, f"option {option.name}") from error
        for seat in self._seats:
            if fold(seat) == fold(text):
                return seat
        known = [*option.values.split(", ")[:-1], *self._seats]
        raise _bad_value(option, Fault.unknown("value", text, known))

    def settle(self, given: Sequence[tuple[str, str]], house_rules: HouseRules) -> None:
        chosen: dict[str, str] = {}
        for name, text in given:
            option = self.find(name)
            if option.name in chosen:
                raise BadSetup(
                    "the option {option} is given twice",
                    name,
                    code="option-twice",
                    option=option.name,
                )
            chosen[option.name] = self._as_text(option, text)
        defaults = self._changed_defaults(house_rules, chosen)
        for option in self.declared.values():
            typed = chosen.get(option.name, defaults.get(option.name, option.default))
            value = self.values[option.name] = None if typed is None else self.read(option, typed)
            wanted = option.recorded == "always" or option.name in chosen
            if wanted and option.recorded != "never" and value is not None:
                text = self.written[option.name] = option.write(value)
                if control_in(text):
                    problem = "it cannot hold a line break or a control character"
                    raise _bad_value(option, Fault("control-character", problem))

    def _as_text(self, option: Option, text: str) -> str:
        if isinstance(text, DataText) and option.from_data is not None:
            # Data of another shape, such as a list of names, reads as any Python value does.
            with suppress(LookupError, TypeError, ValueError, AttributeError):
                return option.from_data(text.data)
        return str(text)

    def _changed_defaults(self, house_rules: HouseRules, chosen: dict[str, str]) -> dict[str, str]:
        defaults: dict[str, tuple[str, FoundRule]] = {}
        for found in house_rules:
            for name, value in found[0].defaults.items():
                try:
                    option = self.find(name)
                    wanted = self.read(option, as_text(value))
                except BadSetup as error:
                    raise at_fault(error.fault, "RULE: {}", found) from None
                text, other = defaults.setdefault(option.name, (as_text(value), found))
                if option.name not in chosen and self.read(option, text) != wanted:
                    problem = "give {option} different defaults; set that option to settle it"
                    fault = Fault("defaults-clash", problem, option=option.name)
                    raise at_fault(fault, "OTHER and RULE {}", found, other)
        return {name: text for name, (text, _) in defaults.items()}


def _bad_value(option: Option, fault: Fault) -> BadSetup:
    return BadSetup(fault.within("option {option}: {}", option=option.name), option.name)


def refuse_conflicts(house_rules: HouseRules, options: Options) -> None:
    named = {fold(found[0].name): found for found in house_rules}

    def holds(term: str) -> bool:
        name, equals, value = (part.strip() for part in term.partition("="))
        if not equals:
            return fold(name) in named
        option = options.declared.get(fold(name))
        return option is not None and options.values[option.name] == options.read(option, value)

    for found in house_rules:
        for term in filter(holds, found[0].conflicts):
            if other := named.get(fold(term)):
                raise at_fault(Fault("conflict", "conflicts with"), "RULE {} OTHER", found, other)
            fault = Fault("option-conflict", "conflicts with the option {setting}", setting=term)
            raise at_fault(fault, "RULE {}", found)
        for term in found[0].needs:
            if not holds(term):
                what = "option" if "=" in term else "house rule"
                fault = Fault(
                    "needs-more", "needs the {what} {needed} as well", what=what, needed=term
                )
                raise at_fault(fault, "RULE {}", found)
