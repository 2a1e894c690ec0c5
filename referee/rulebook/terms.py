"""The seats, house rules and revisions that were asked for, or why they do not go together."""

import unicodedata
from collections.abc import Callable, Sequence

from referee.discovery.catalog import Catalog
from referee.errors import BadSetup
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.rules.game import Game
from referee.rules.house import HouseRule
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
    "to resume",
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


def seating_of(game: Game, house_rules: HouseRules) -> Game | HouseRule:
    """Whose `seats`, `seat_counts` and `sides` hold: a house rule's, or else the game's."""
    seating = [
        found for found in house_rules if found[0].seats or found[0].seat_counts or found[0].sides
    ]
    if len(seating) > 1:
        fault = Fault("seating-clash", "both say how the seats take sides")
        raise at_fault(fault, "OTHER and RULE {}", seating[1], seating[0])
    return seating[0][0] if seating else game


def checked_seats(
    game: Game, seating: Game | HouseRule, seats: Sequence[str] | None
) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    usual = seating.seats or game.seats
    for seat in usual if seats is None else seats:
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
    allowed = tuple(seating.seat_counts or game.seat_counts or (len(usual),))
    if len(seen) not in allowed and (seats is not None or seating.seat_counts):
        problem = "{game} is for {allowed:or} seats, not {got:count seat}"
        raise BadSetup(
            problem, "seats", code="seat-count", game=seating.name, allowed=allowed, got=len(seen)
        )
    return tuple(seen.values())


def house_rules_named(catalog: Catalog, game: Game, names: Sequence[str]) -> HouseRules:
    found = (catalog.house_rule(name, game) for name in (*game.built_in, *names))
    by_name = {rule.name: (rule, plugin) for rule, plugin in found}
    return [by_name[name] for name in sorted(by_name)]


def revisions_in_force(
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


def added_content(game: Game, house_rules: HouseRules) -> tuple[object, ...]:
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


def refuse_conflicts(house_rules: HouseRules, is_set: Callable[[str, str], bool]) -> None:
    """`is_set(setting, rule)` says whether an option is as that house rule has written it."""
    named = {fold(found[0].name): found for found in house_rules}

    def holds(term: str, found: FoundRule) -> bool:
        return is_set(term, found[0].name) if "=" in term else fold(term) in named

    for found in house_rules:
        for term in (term for term in found[0].conflicts if holds(term, found)):
            if other := named.get(fold(term)):
                raise at_fault(Fault("conflict", "conflicts with"), "RULE {} OTHER", found, other)
            fault = Fault("option-conflict", "conflicts with the option {setting}", setting=term)
            raise at_fault(fault, "RULE {}", found)
        for term in found[0].needs:
            if not holds(term, found):
                what = "option" if "=" in term else "house rule"
                fault = Fault(
                    "needs-more", "needs the {what} {needed} as well", what=what, needed=term
                )
                raise at_fault(fault, "RULE {}", found)
