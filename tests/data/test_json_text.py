"""The one decoder of JSON."""

import json

import pytest

from referee import Unreadable
from referee.tables import json_values, parse_json


def test_values_and_objects_know_their_lines():
    text = '\n{"a": "}\\"{",\n "b": [\n{}, {"c":\n{}}]},\n\n7'
    (first, outer), last = json_values(text)
    assert (first, last) == (2, (7, 7))
    assert outer == json.loads(text[: text.rindex(",")])
    assert [each.line for each in (outer, *outer["b"], outer["b"][1]["c"])] == [2, 4, 4, 5]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('[\n{"a": 1, "b": 2, "a": 1}]', "key-twice", 2),
        ('["NaN", 1.5,\nNaN]', "not-finite", 2),
        ("[1,\n\n-Infinity]", "not-finite", 3),
        ("[1e99,\n1e999]", "not-finite", 2),
        ("[1,\n" + "9" * 5000 + "]", "long-number", 2),
        ("\n" + "[" * 33 + "]" * 33, "too-deep", 2),
        ('{"a": 1}\n{"a": 2}', "not-json", 2),
        ('{"a": 1,\n}', "not-json", 2),
        ("[}", "not-json", 1),
        ("", "not-json", 1),
        ("[" + "{}," * 2_000_000 + "{}]", "too-many-values", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_has_no_one_meaning_is_refused_at_its_line(text, code, line):
    with pytest.raises(Unreadable) as caught:
        parse_json(text)
    assert (caught.value.code, caught.value.line) == (code, line)
