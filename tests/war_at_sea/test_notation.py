import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee import Unreadable
from referee_war_at_sea import Card, Deploy, Drop, Embark, Take
from tests.war_at_sea.matches import choosing, in_turn

WOLF = Card("Grey Wolf", "submarine", 11, torpedo=True)
OWNED = """3 x Grey Wolf (submarine, 11, torpedo); Étoile d'Hiver (cruiser, 16)
"Fw 200 Kondor" (aircraft, 7); "Haven (CV 6)" (carrier, 12); Vittorio Veneto (battleship, 48)"""


def taken(text, **options):
    (event,) = choosing(**options).play("axis", f"take {text}")
    return event.card, event.copies


@pytest.mark.parametrize(
    "text",
    [
        "2 x Grey Wolf (submarine, 11, torpedo)",
        "2x Grey\u00a0 Wolf( SUB ; 11 pts ; Torpedo )",
        '2 × "Grey Wolf" (torpedo, 11, submarine)',
        "Grey Wolf (submarine, 11, torpedo) x2",
    ],
)
def test_a_card_reads_the_same_however_it_is_typed(text):
    assert taken(text) == (WOLF, 2)


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("Ship - Destroyer", "destroyer"),
        ("Ship – Aircraft Carrier", "carrier"),
        ("Motor Torpedo Boat", "torpedo-boat"),
        ("Ship - Torpedo Boat", "torpedo-boat"),
        ("Aircraft - Torpedo Bomber", "aircraft"),
        ("Installation: Shore Battery", "shore-battery"),
    ],
)
def test_types_are_read_as_real_lists_write_them(typed, kind):
    assert taken(f"A ({typed}, 5)") == (Card("A", kind, 5), 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Grey Wolf", "needs its type and points"),
        ("Grey Wolf (submarine)", "needs its points"),
        ("Hood (battlecruiser, 40)", "unknown type or mark 'battlecruiser'"),
        ("A (submarine, 11, torpdo)", "did you mean 'torpedo'"),
        ("A (submarine, cruiser, 11)", "type twice"),
        ("A (submarine, 11, 2)", "points twice"),
        ("A (submarine, 11.5)", "whole points"),
        ("A (submarine, -11)", "whole points"),
        ("2 Grey Wolf (submarine, 11)", "could be a count"),
        ("Grey Wolf x2 (submarine, 11)", "could be a count"),
        ("0 x A (submarine, 11)", "1 copy or more"),
        ("Haven (CV 6) (carrier, 12)", "quote a name"),
        ("?! (carrier, 12)", "letters or digits"),
    ],
)
def test_a_card_in_doubt_is_unreadable(text, message):
    with pytest.raises(Unreadable, match=message):
        taken(text)


@pytest.mark.parametrize(
    ("text", "name", "copies"),
    [
        ("FW200Kondor", "Fw 200 Kondor", 1),
        ("etoile d’hiver", "Étoile d'Hiver", 1),
        ("2x Haven (CV 6)", "Haven (CV 6)", 2),
        ("3 grey-wolf", "Grey Wolf", 3),
        ("Grey Wolf (11)", "Grey Wolf", 1),
    ],
)
def test_with_a_collection_a_name_is_enough(text, name, copies):
    card, number = taken(text, collection=OWNED)
    assert (card.name, number) == (name, copies)


def test_a_misspelt_name_is_suggested_but_never_substituted():
    with pytest.raises(Unreadable, match="did you mean 'Vittorio Veneto'"):
        taken("Vittorio Venetto", collection=OWNED)


def test_facts_that_differ_from_the_collection_do_not_pass_in_silence():
    match = choosing(collection=OWNED)
    assert not match.judge("axis", "take Grey Wolf (submarine, 9)").legal
    with pytest.raises(Unreadable, match="the collection has Grey Wolf"):
        match.judge("axis", "take Grey Wolf (9)")


def test_a_record_spells_the_facts_out_and_is_judged_without_the_collection():
    text = str(choosing("2 x greywolf", collection=OWNED).record())
    assert "axis: take 2 x Grey Wolf (submarine, 11, torpedo)\n" in text
    assert "option: collection" not in text
    assert next(referee.check_text(text)).status == "valid"
    assert referee.resume(text, options={"collection": OWNED}).view(
        "axis"
    ).private.roster.cards == (WOLF, WOLF)


def test_quotes_tell_a_names_own_number_from_a_copy():
    cards = "2 x U (submarine, 1)", '"U 2" (submarine, 20)', '"U 47" (submarine, 50)'
    for label, points in [("U 2", 1), ('"U 2"', 20), ("u-47", 50), ("U 47", 50)]:
        match = in_turn(1, *cards, dice=[1] * 4)
        match.play("axis", f"deploy {label} row 1")
        assert match.scores["axis"] == points


@pytest.mark.parametrize(
    "make",
    [
        lambda: Card("A", "cruiser, 5", 5),
        lambda: Card("A", None, 5),
        lambda: Card("A", "cruiser", -5),
        lambda: Card("A", "cruiser", True),
        lambda: Card("A\x1b", "cruiser", 5),
        lambda: Take(Card("A", "cruiser", 5, torpedo="no")),
        lambda: Take(WOLF, -1),
        lambda: Drop(""),
    ],
)
def test_a_typed_action_is_held_to_sense(make):
    with pytest.raises(Unreadable):
        make()


PIECES = ["a", "É", " ", "2", "x", " x ", "×", " on ", " row ", *'"“”()#,;:-', "->", "'"]
NAMES = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=120)
@given(NAMES, NAMES, st.integers(1, 2))
def test_any_name_survives_a_whole_record(before, after, copies):
    deck = Card(f"{before}k{after}", "carrier", 5, squadrons=2)
    flight = Card(f"{after}f{before}", "aircraft", 5)
    match = choosing(dice=[6, *[1] * 3])
    for action in (Take(deck, copies), Take(flight, copies + 1)):
        match.play("axis", action)
    match.play("axis", match.choices("axis").actions[-3])
    match.play("axis", "lock")
    match.play("allies", "lock")
    match.play("axis", next(a for a in match.choices("axis") if isinstance(a, Embark)))
    match.play("axis", "schedule")
    match.play("allies", "schedule")
    while deploy := next((a for a in match.choices("axis") if isinstance(a, Deploy)), None):
        match.play("axis", deploy)
    again = referee.resume(str(match.record()))
    assert again.view("table").public == match.view("table").public
    assert again.scores["axis"] == 10 * copies


@pytest.mark.parametrize("length", [259, 260, 261])
@pytest.mark.parametrize("words", ["drop {}", "deploy {}", "fire {}", "embark Skua on {}"])
def test_a_name_that_is_too_long_once_it_is_quoted_is_unreadable(words, length):
    with pytest.raises(Unreadable) as raised:
        choosing().judge("axis", words.format("9a".ljust(length, "a")))
    assert raised.value.code == "expected-card-name"
