"""In every game, whatever is refused or advised has a declared code, and facts that say it all."""

import json
import re
from random import Random

import pytest

import referee
from referee.rulebook.in_force import wordings_in
from tests.testing.slips import refusals

TERMS = [
    (game["name"], rules)
    for game in referee.games()
    for rules in [(), *((rule["name"],) for rule in game["house_rules"] if not rule["built_in"])]
]
CELL_OR_NUMBER = re.compile(r"\b[A-Z]{1,2}\d+\b|(?<![\w.])\d+\b")


def mentioned(fact):
    """The cells and numbers that a fact holds. A list also holds its length."""
    if isinstance(fact, dict):
        return mentioned(list(fact)) | mentioned(list(fact.values()))
    if isinstance(fact, list):
        return {str(len(fact))}.union(*map(mentioned, fact))
    return set(CELL_OR_NUMBER.findall(str(fact)))


@pytest.mark.parametrize(("game", "rules"), TERMS, ids=lambda each: "".join(each))
def test_wrong_and_stale_actions(game, rules):
    declared = referee.describe(game, house_rules=rules)["rules"]
    match = referee.start(game, house_rules=rules, chance=referee.Seeded(3))
    wordings = wordings_in(match.rules)
    codes, faults = set(), {}
    for attempt, said in refusals(match, Random(f"{game} {rules}"), 25 if rules else 120):
        codes.add(said.code)
        assert json.loads(json.dumps(said.facts, allow_nan=False)) == said.facts
        facts = declared[said.rule]["codes"].get(said.code)
        # A long list ends in a count of the rest, and rows and cells are counted from 1.
        told = set(CELL_OR_NUMBER.findall(re.sub(r"(and|or) \d+ more|\b1 to ", "", said.message)))
        # A number of the rule itself is in its template.
        template = getattr(wordings[said.rule].get(said.code), "sentence", "")
        told -= mentioned(re.sub("{.*?}", "", template) if isinstance(template, str) else "")
        if not template or set(facts) != set(said.facts):
            faults[said.rule, said.code] = f"{attempt}: declares {facts}, has {said.facts}"
        elif missing := told.difference(*map(mentioned, said.facts.values())):
            faults[said.rule, said.code] = f"{attempt}: {said.message}: no fact for {missing}"
    assert not faults, "\n".join(f"{key}: {fault}" for key, fault in faults.items())
    assert "stale" in codes
    assert len(codes) >= 4
