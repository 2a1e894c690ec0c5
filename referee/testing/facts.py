"""Checks that what rules say as data is what they declare."""

from collections.abc import Iterable

from referee import Violation
from referee.errors import own_name
from referee.rulebook.rulebook import Rulebook
from referee.text import listing


def check_facts(book: Rulebook, said: Iterable[Violation]) -> None:
    for each in said:
        if each.code == own_name(each.rule) and not each.facts:
            continue  # A plain sentence declares nothing.
        fault = f"the fault {each.code} of {each.rule}"
        if (declared := book.wordings().get(each.rule, {}).get(each.code)) is None:
            raise AssertionError(f"{fault} is not declared: put @says above the function")
        if set(each.facts) != set(declared.facts):
            raise AssertionError(
                f"{fault} has the facts {listing(each.facts) or 'none'}, "
                f"but @says declares {listing(declared.facts) or 'none'}"
            )
