"""Reads cards from JSON, as rows of a table: a list of cards, or groups by nation with `units`."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from referee import Unreadable
from referee.frozen import FrozenMap
from referee.tables import Column, Row, parse_json
from referee.text import printable, tidy
from referee_war_at_sea.cards import MOST_DETAILS, key_of
from referee_war_at_sea.collection import refuse_too_many
from referee_war_at_sea.nations import SIDES

_START = re.compile(r'\s*+(?:\[\s*+[\[\]{]|\{\s*+["}])')
_LONGEST = 4 * 1024 * 1024
_GROUPS = ("units", "cards", "nations", "factions", "data")


class CardRow(Row):
    def refuse(self, name: str, cause: Any) -> NoReturn:
        raise Unreadable(
            "{file}, card {row} ({name:quoted}), key {column:quoted}: {cause}",
            code="bad-value",
            file=self._source,
            row=self.number,
            name=self["name"],
            column=self._headings.get(name, name),
            cause=str(cause),
        )


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def read_rows(text: str, file: str, columns: Sequence[Column]) -> list[Row]:
    if len(text) > _LONGEST:
        problem = "{file} is past the limit of {most} letters of JSON"
        raise Unreadable(problem, code="json-too-long", file=file, most=_LONGEST)
    names = {key_of(also): c.name for c in columns for also in (c.name, *c.synonyms)}
    rows: list[Row] = []
    try:
        data = parse_json(text)
    except Unreadable as error:
        place = "{file}, line {line_number}: {}"
        raise Unreadable(error.fault.within(place, file=file, line_number=error.line)) from None
    for card in _cards(data, {}, file):
        rows.append(_row(len(rows) + 1, card, file, names))
        refuse_too_many(len(rows))
    return rows


def _cards(data: Any, shared: dict[str, Any], file: str) -> Iterator[dict[str, Any]]:
    """Each card, with the nation and the side of the groups that it is in."""
    if isinstance(data, list):
        for item in data:
            yield from _cards(item, shared, file)
        return
    if not isinstance(data, dict):
        problem = "{file}: expected a card with a name, a type and points, not {got:quoted}"
        raise Unreadable(problem, code="expected-card", file=file, got=json.dumps(data))
    if len(data) > MOST_DETAILS and not all(isinstance(v, list | dict) for v in data.values()):
        problem = "{file}: a card is past the limit of {most} keys"
        raise Unreadable(problem, code="too-many-keys", file=file, most=MOST_DETAILS)
    keys = {key_of(key): value for key, value in data.items()}
    if groups := [keys[key] for key in _GROUPS if isinstance(keys.get(key), list)]:
        nation = keys.get("nation") or keys.get("country") or keys.get("name")
        side = keys.get("side") or keys.get("alliance")
        yield from _cards(groups, shared | _group(nation) | ({"side": side} if side else {}), file)
    elif all(isinstance(value, list | dict) for value in data.values()):
        for name, value in data.items():
            is_card = isinstance(value, dict) and "type" in map(key_of, value)
            inner = {"name": name} | value if is_card else value
            yield from _cards(inner, shared if is_card else shared | _group(name), file)
    else:
        yield data | {key: value for key, value in shared.items() if not keys.get(key)}


def _group(name: object) -> dict[str, Any]:
    if not isinstance(name, str):
        return {}
    return {"side" if name.lower() in SIDES else "nation": name}


def _row(number: int, card: dict[str, Any], file: str, names: dict[str, str]) -> Row:
    cells, headings, others = dict.fromkeys(names.values(), ""), {}, {}
    # A column's own name comes before another word for it, as `type` does before `class`.
    for key in sorted(card, key=lambda key: key_of(names.get(key_of(key), "")) != key_of(key)):
        name, text = names.get(key_of(key), "number"), _text(card[key])
        if name != "number" and name not in headings:
            cells[name], headings[name] = text, key
        elif text:
            others[key] = text
    return CardRow(number, file, FrozenMap(cells), FrozenMap(headings), FrozenMap(others))


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_text(k)}: {_text(v)}".rstrip(": ") for k, v in value.items())
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(tidy(str(value)))
