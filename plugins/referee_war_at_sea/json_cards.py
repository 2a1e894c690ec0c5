"""Finds the cards in JSON: in a list, or in groups such as nations, however deep."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from referee import Unreadable
from referee.rules import Fault
from referee.tables import Column, Row, parse_json, rows_from
from referee.text import printable, tidy
from referee_war_at_sea.cards import key_of
from referee_war_at_sea.collection import Collection, refuse_too_many
from referee_war_at_sea.nations import SIDES, side_of
from referee_war_at_sea.titles import names_a_group
from referee_war_at_sea.unit_types import type_of

_START = re.compile(r'\s*+(?:\[\s*+[\[\]{]|\{\s*+["}])')
_LONGEST = 4 * 1024 * 1024
_LISTS = ("units", "cards", "ships", "nations", "factions", "groups", "data")
_HOLD_CARDS = (*_LISTS, "embarked", "aboard", "escorts", "airgroup", "airwing")


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def read_rows(text: str, file: str, columns: Sequence[Column], owned: Collection) -> Sequence[Row]:
    if len(text) > _LONGEST:
        problem = "{file} is past the limit of {most} letters of JSON"
        raise Unreadable(problem, code="json-too-long", file=file, most=_LONGEST)
    try:
        data = parse_json(text)
    except Unreadable as error:
        place = "{file}, line {line_number}: {}"
        raise Unreadable(error.fault.within(place, file=file, line_number=error.line)) from None
    try:
        cards = list(_Finder(columns, owned).cards(data, {}))
    except Unreadable as error:
        raise Unreadable(error.fault.within("{file}: {}", file=file)) from None
    refuse_too_many(len(cards))
    return rows_from(cards, columns, file, "card")


class _Finder:
    def __init__(self, columns: Sequence[Column], owned: Collection) -> None:
        self._columns = {key_of(word): c.name for c in columns for word in (c.name, *c.synonyms)}
        self._owned = owned

    def _facts(self, data: dict[str, Any]) -> dict[str, str]:
        """An object's plain values by their columns. A column's own name wins over a synonym."""
        plain = {key_of(k): v for k, v in data.items() if not isinstance(v, list | dict)}
        keys = sorted(
            plain.keys() & self._columns, key=lambda key: (key == self._columns[key], key)
        )
        return {self._columns[key]: text for key in keys if (text := _text(plain[key]))}

    def _is_card(self, facts: dict[str, str]) -> bool:
        name = facts.get("name", "")
        is_owned = self._owned.find(name) and not side_of(name)
        return bool(is_owned or ("points" in facts and "type" in facts))

    def _holds_cards(self, key: str, value: Any) -> bool:
        """Whether a list or an object is called cards, or has anything like one in it."""
        if not value or not isinstance(value, list | dict):
            return False
        if key_of(key) in _HOLD_CARDS or type_of(key, self._owned.types):
            return True
        if isinstance(value, list):
            names, inner = [v for v in value if isinstance(v, str)], [("", v) for v in value]
        else:
            facts = self._facts(value)
            is_typed = type_of(facts.get("type", ""), self._owned.types)
            if self._is_card(facts) or ("name" in facts and (is_typed or "points" in facts)):
                return True
            names, inner = list(value), list(value.items())
        return any(map(self._owned.find, names)) or any(self._holds_cards(*each) for each in inner)

    def cards(self, data: Any, shared: dict[str, str]) -> Iterator[dict[str, str]]:
        """Each card, with the nation and the side of the groups that it is in."""
        if not isinstance(data, list | dict):
            problem = "expected a card with a name, a type and points, not {got:quoted}"
            raise Unreadable(problem, code="expected-card", got=json.dumps(data))
        refuse_too_many(len(data))
        if isinstance(data, list):
            for item in data:
                yield from self.cards(item, shared)
            return
        facts = self._facts(data)
        holders = [key for key, value in data.items() if self._holds_cards(key, value)]
        is_empty_group = any(data[key] == [] for key in data if key_of(key) in _LISTS)
        is_bare = all(isinstance(value, list | dict) for value in data.values())
        if not self._is_card(facts) and (holders or is_empty_group or is_bare):
            yield from self._in_group(data, facts, shared)
        elif holders:
            problem = "{name:quoted} has cards of its own under {key:quoted}; list each on its own"
            raise Unreadable(
                problem, code="card-in-card", name=facts.get("name", ""), key=holders[0]
            )
        else:
            own = {printable(key): _text(value) for key, value in data.items()}
            yield own | {name: fact for name, fact in shared.items() if name not in facts}

    def _in_group(
        self, data: dict[str, Any], facts: dict[str, str], shared: dict[str, str]
    ) -> Iterator[dict[str, str]]:
        name = facts.get("name", "")
        if fault := self._fault_in_group(data, facts):
            raise Unreadable(fault.within("the group {name:quoted} {}", name=name))
        shared = self._under(name, shared) | {n: facts[n] for n in ("nation", "side") if n in facts}
        # Beside a list that is called cards, the rest may be about the file, such as its author.
        has_more = facts or any(key_of(key) in _HOLD_CARDS for key in data)
        for key, value in data.items():
            own = self._facts(value) if isinstance(value, dict) else {}
            has_objects = isinstance(value, list) and any(isinstance(v, dict) for v in value)
            is_plain = not isinstance(value, list | dict)
            if is_plain or (has_more and not has_objects and not self._holds_cards(key, value)):
                continue
            if own and "name" not in own and not any(self._holds_cards(*v) for v in value.items()):
                yield from self.cards({"name": key} | value, shared)
            else:
                yield from self.cards(value, shared if own else self._under(key, shared))

    def _fault_in_group(self, data: dict[str, Any], facts: dict[str, str]) -> Fault | None:
        name = facts.get("name", "")
        if facts.get("quantity", "1") != "1":
            return Fault("group-quantity", "has a quantity; give it to each of its cards")
        is_typed = type_of(facts.get("type", ""), self._owned.types)
        if name and (is_typed or "points" in facts) and not names_a_group(name, self._owned):
            problem = "may be a card; list it on its own if so, and drop its points and type if not"
            return Fault("card-in-card", problem)
        for key, value in data.items():
            named = (key, value) if isinstance(value, str | int) else ()
            if any(self._is_card({"name": str(each)}) for each in named):
                problem = "names a card under {key:quoted}; move it in among the others"
                return Fault("card-outside-list", problem, key=key)
        return None

    def _under(self, name: str, shared: dict[str, str]) -> dict[str, str]:
        """What a group's name says of its cards. An unknown name is a nation only at the top."""
        if name.lower() in SIDES:
            return shared | {"side": name}
        is_a_type = type_of(name, self._owned.types)
        is_plain = not name or key_of(name) in _HOLD_CARDS or is_a_type or "nation" in shared
        return shared | {"nation": name} if side_of(name) or not is_plain else shared


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_text(k)}: {_text(v)}".rstrip(": ") for k, v in value.items())
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(tidy(str(value)))
