"""Checks that what rules say as data is what they declare."""

import json
from collections.abc import Iterable

from referee import Match, Violation
from referee.errors import own_name
from referee.match.match import book_of
from referee.text import listing


def check_facts(match: Match, said: Iterable[Violation]) -> None:
    wordings = book_of(match).wordings()
    for each in said:
        if each.code == own_name(each.rule) and not each.facts:
            continue  # A plain sentence declares nothing.
        fault = f"the fault {each.code} of {each.rule}"
        if (declared := wordings.get(each.rule, {}).get(each.code)) is None:
            raise AssertionError(f"{fault} is not declared: put @says above the function")
        if set(each.facts) != set(declared.facts):
            raise AssertionError(
                f"{fault} has the facts {listing(each.facts) or 'none'}, "
                f"but @says declares {listing(declared.facts) or 'none'}"
            )
        try:
            json.dumps(each.facts, allow_nan=False)
        except (TypeError, ValueError):
            raise AssertionError(f"{fault} has facts that are not JSON: {each.facts}") from None
