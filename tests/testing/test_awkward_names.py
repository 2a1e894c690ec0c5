"""The conformance check on names that are easily misread."""

import pytest
from attrs import frozen

from referee import HouseRule
from referee.rulebook.language import Language
from referee.rules import Action
from referee.testing import assert_conforms
from tests import pig
from tests.sea_battle.fields import SMALL


@frozen
class Hail(Action):
    words = "hail {name}"
    name: str


@frozen
class Garble(Action):
    """It is written with the first word of its name alone."""

    words = "garble {name}"
    name: str

    def __str__(self):
        return f"garble {self.name.split()[0].split(':')[0]}"


def adding(action, names, only=False):
    rule = HouseRule("planted", "Adds an action.")
    rule.action(action, choices=lambda view: map(action, names(view)))(lambda step, action: None)
    if only:
        rule.check("known", "Known.", on=action)(lambda v, a: None if a.name in names(v) else "no")
    return rule


def conforms(rule, game="pig"):
    terms = {"plugins": [pig]} if game == "pig" else {"options": SMALL}
    return assert_conforms(game, house_rules=[rule], twins=0, **terms).finished == 2


def test_the_cores_own_spelling_takes_any_name():
    assert conforms(adding(Hail, lambda view: ["ahoy"]))


@pytest.mark.parametrize(
    ("names", "game"),
    [
        (lambda view: view.seats, "pig"),
        (lambda view: view.settings.fleet.kinds, "battleship"),
    ],
    ids=["a seat", "a ship"],
)
def test_a_name_that_is_taken_and_then_miswritten(names, game):
    with pytest.raises(AssertionError, match="with awkward names, the record"):
        conforms(adding(Garble, names, only=True), game)


def test_a_text_field_that_reads_back_as_another(monkeypatch):
    monkeypatch.setattr(Language, "written", lambda self, action, claim=None: (str(action), None))
    with pytest.raises(
        AssertionError, match="with awkward names, the record reads back as another"
    ):
        conforms(adding(Garble, lambda view: ["ahoy"]))


@frozen
class Accuse(Action):
    """It reads only a seat, and quotes nothing."""

    words = "accuse {name}"
    name: str

    @classmethod
    def read(cls, words):
        return cls(words.seat())

    def __str__(self):
        return f"accuse {self.name}"


def test_an_action_need_not_quote_for_itself_or_read_every_name():
    assert conforms(adding(Accuse, lambda view: view.seats))


def test_a_name_that_is_refused_need_not_be_written():
    assert conforms(adding(Garble, lambda view: ["ahoy"], only=True))


def test_a_plugin_may_count_on_its_own_seats():
    rule = HouseRule("planted", "Knows Ann.")
    rule.reacts("said")(lambda step, event: step.set_private("ann", step.private_of("ann")))
    assert conforms(rule)
