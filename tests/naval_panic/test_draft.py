import json
from collections import Counter
from random import Random

import pytest

import referee
from referee import HouseRule, Illegal, Scripted, Seeded
from referee.match.simulation import random_move
from referee.testing import assert_breaks, assert_legal
from referee_naval_panic import ContestedPanic
from tests.naval_panic.charts import FOUR, LETTERS, cards, deal, drafting, offered, play, told


def hand(match, seat):
    return Counter(match.view(seat).private)


def test_the_highest_roll_deals_and_only_those_tied_for_it_roll_again():
    script = [5, 2, 5, 5, 3, 4, 4, 1, 2, *deal("nnnn", "mmmm", "uuuu", "dddd")]
    match = referee.start("naval-panic", seats=FOUR, chance=Scripted(script))
    rollers = [line.split("'")[0] for line in told(match) if "roll for the deal" in line]
    assert rollers == ["ann", "bob", "cy", "di", "ann", "cy", "di", "cy", "di"]
    assert match.view(None).public.draft.dealer == "di"


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    match = referee.start("naval-panic", chance=Scripted([1, 2, *cards("nmnmudul")]))
    assert hand(match, "entente") == Counter(cards("nnuu"))
    assert hand(match, "central") == Counter(cards("mmdl"))


def test_the_deck_has_no_fifth_card_of_a_ship():
    with pytest.raises(Illegal, match="none is left"):
        play(drafting("nnnm", "nudd", then=["mine-layer"]), "entente: draw")


def test_a_seat_holding_five_passes_before_it_draws_again():
    match = drafting("nnmm", "uudd", then=cards("l"))
    assert_breaks(match, "entente", "pass merchant", "draw-first", saying="you hold 4 cards")
    play(match, "entente: draw")
    assert_breaks(match, "entente", "draw", "pass-first")
    assert_breaks(match, "entente", "pass u-boat", "card-in-hand", saying="you hold no u-boat")
    assert offered(match, "entente") == {"pass mine-layer", "pass merchant", "pass light-cruiser"}
    assert_legal(play(match, "entente: pass merchant"), "entente", "draw")


def test_there_are_no_turns_and_the_oldest_passed_card_is_drawn_first():
    match = drafting("nnmm", "uudd", then=cards("la"))
    assert_breaks(match, "central", "draw", "card-to-draw", saying="entente must pass")
    play(match, "entente: draw; entente: pass light-cruiser; entente: draw; entente: pass merchant")
    assert match.waiting == ("entente", "central")
    assert match.view(None).public.draft.passed == {"entente": 0, "central": 2}
    assert hand(play(match, "central: draw"), "central") == Counter(cards("uuddl"))


def test_the_last_seats_passes_become_the_stock_when_that_runs_out():
    stock = cards("nnmmuuddaaaallll")
    match = drafting("nnmm", "uudd", then=stock)
    for card in stock:
        play(match, f"entente: draw; entente: pass {card}")
    assert_breaks(match, "entente", "draw", "card-to-draw", saying="both empty")
    play(match, "central: draw; central: pass u-boat; central: draw; central: pass destroyer")
    with pytest.raises(Illegal, match="none is left"):
        play(match.fork(Scripted(["merchant"])), "entente: draw")
    draft = play(match.fork(Scripted(["destroyer"])), "entente: draw").view(None).public.draft
    assert (draft.stock, draft.discards) == (1, 0)


def test_a_dealer_with_nothing_to_draw_is_told_which_seat_discards():
    stock = cards("nnmmuudd")
    match = drafting("nnmm", "uudd", "aaaa", "llll", then=stock)
    for card in stock:
        play(match, f"ann: draw; ann: pass {card}")
    assert_breaks(match, "ann", "draw", "card-to-draw", saying="di must pass")


def test_a_discard_is_not_drawn_while_the_stock_lasts():
    match = drafting("nnmm", "uuuu", then=cards("lu"))
    play(match, "entente: draw; entente: pass light-cruiser; central: draw; central: pass u-boat")
    with pytest.raises(Illegal, match="none is left"):
        play(match, "entente: draw")


def test_a_panic_needs_four_of_a_kind_which_may_be_among_five():
    match = drafting("nnnm", "uudd", then=[*cards("n"), *deal("llll", "aamm")])
    assert_breaks(match, "entente", "panic", "four-of-a-kind", saying="3 mine-layers")
    view = play(match, "entente: draw; entente: panic").view("entente")
    assert view.public.fleets == {"entente": {"mine-layer": 1}, "central": {}}
    assert (view.public.draft.dealer, view.public.draft.stock) == ("central", 16)
    assert view.private == ("light-cruiser",) * 4


def test_a_partners_cards_are_no_help_but_its_win_is_shared():
    match = drafting("nnnm", "uudd", "llll", "aaam", then=deal("nnmm", "uudd", "aall", "nmud"))
    assert_breaks(match, "ann", "panic", "four-of-a-kind")
    assert play(match, "cy: panic").view(None).public.fleets["entente"] == {"light-cruiser": 1}
    assert "cy hits the button and wins a light-cruiser for entente" in told(match)


@pytest.mark.parametrize(
    ("shares", "entente", "central"),
    [
        ("entente 60, central 40", {"mine-layer": 1}, {}),
        ("entente 40, central 60", {}, {"u-boat": 1}),
        ("entente 50, central 50", {"mine-layer": 1}, {}),
        ("central 50, entente 50", {}, {"u-boat": 1}),
    ],
)
def test_the_larger_share_of_the_button_wins_or_else_the_first_named(shares, entente, central):
    match = play(drafting("nnnn", "uuuu", then=deal("nnmm", "uudd")), f"table: panic {shares}")
    assert match.view(None).public.fleets == {"entente": entente, "central": central}


def test_every_hand_in_a_contest_holds_four_of_a_kind_and_is_named_once():
    match = drafting("nnnn", "uuuu", "ddda", "llll")
    assert_legal(match, "table", "panic di 20, ann 30, bob 50")
    assert_breaks(match, "table", "panic ann 90, cy 10", "four-of-a-kind", saying="cy does not")
    assert_breaks(match, "table", "panic ann 60, ann 40", "hands-on-button", saying="2 times")
    assert_breaks(match, "table", "panic ann 100", "hands-on-button", saying="two hands")
    stranger = ContestedPanic((("ann", 60), ("ed", 40)))
    assert_breaks(match, "table", stranger, "hands-on-button", saying="unknown seat 'ed'")
    assert len([form for form in match.choices("table").forms if "cy" not in form.template]) == 12
    assert not drafting("nnnn", "uuud").choices("table").forms


def after_rounds(winners):
    """A two-seat draft in which `winners` take a destroyer each, by their place in the seats."""
    hands = [
        ["dddd", "nnmm"] if winner != number % 2 else ["nnmm", "dddd"]
        for number, winner in enumerate(winners)
    ]
    script = [6, 1, *(card for pair in hands for card in deal(*pair)), *deal("nnmm", "uuaa")]
    match = referee.start("naval-panic", chance=Scripted(script))
    for winner in winners:
        match.play(match.seats[winner], "panic")
    return match


def test_the_draft_ends_at_ten_of_a_type_between_the_sides():
    assert after_rounds([0] * 5 + [1] * 4).view(None).turn.phase == "draft"
    match = after_rounds([0] * 6 + [1] * 4)
    assert match.view(None).turn.phase == "line-up"
    assert (
        told(match)[-1] == "the draft is over: entente has 6 destroyers; central has 4 destroyers"
    )
    assert match.view("entente").private == ()
    assert_breaks(match, "entente", "panic", "core/turn")


def test_a_side_that_won_no_ship_loses_at_once():
    assert str(after_rounds([1] * 10).outcome) == "central wins: entente won no ship"


def test_the_seat_that_would_have_dealt_next_rolls_first():
    short = HouseRule("short", "Two ships end the draft.")
    short.adjusts("draft-over")(lambda answer, view: all(view.public.fleets.values()))
    second = deal("nnmm", "uuuu", "aall", "nmal")
    match = drafting("dddd", "nnmm", "uuaa", "llnm", then=second, house_rules=[short])
    play(match, "ann: panic; di: panic; cy: place destroyer A1; bob: place u-boat A20")
    assert match.waiting == ("cy",)


def everything_shown(match, seat):
    shown = [match.view(seat), match.events(seat), match.scene(seat), match.scores, match.waiting]
    if seat:
        tries = ["draw", "panic", *(f"pass {ship}" for ship in LETTERS.values())]
        shown += [match.choices(seat), *(match.judge(seat, action) for action in tries)]
    return json.dumps(referee.to_data(shown))


@pytest.mark.parametrize("viewer", [None, "cy", "di"])
def test_no_hand_or_passed_card_reaches_another_seat_not_even_a_partner(viewer):
    one = drafting("nnnn", "uudd", "aall", "mmal", then=cards("ud"))
    other = drafting("dddu", "nnnu", "aall", "mmal", then=cards("nm"))
    play(one, "ann: draw; ann: pass u-boat; bob: draw; bob: pass destroyer; ann: draw")
    play(other, "ann: draw; ann: pass mine-layer; bob: draw; bob: pass u-boat; ann: draw")
    assert everything_shown(one, viewer) == everything_shown(other, viewer)
    play(one, "cy: draw"), play(other, "cy: draw")
    assert (everything_shown(one, viewer) == everything_shown(other, viewer)) == (viewer != "cy")


def test_a_contest_does_not_tell_what_the_loser_held():
    one, other = (
        play(drafting("nnnn", held, then=deal("nnmm", "uudd")), "table: panic entente 9, central 1")
        for held in ("uuuu", "llll")
    )
    assert everything_shown(one, "entente") == everything_shown(other, "entente")


def test_drawing_a_passed_card_cannot_be_quietly_taken_back():
    match = drafting("nnmm", "uudd", then=cards("l"))
    play(match, "entente: draw; entente: pass merchant; central: draw")
    with pytest.raises(Illegal, match="must be forced"):
        match.undo()


def test_all_twenty_four_cards_are_always_somewhere_and_the_public_counts_are_true():
    match, rng = referee.start("naval-panic", seats=FOUR, chance=Seeded(3)), Random(3)
    for _ in range(400):
        match.play(*random_move(match, rng))
        view = match.view("table")
        down, draft = view.secret, view.public.draft
        places = [*map(view.private_of, FOUR), *down.passed.values(), down.stock, down.discards]
        assert Counter(card for place in places for card in place) == Counter(cards("nmudal" * 4))
        counts = [*draft.hands.values(), *draft.passed.values(), draft.stock, draft.discards]
        assert counts == [len(place) for place in places]


def test_everyone_is_told_the_round_and_where_each_card_goes():
    match = drafting("nnnn", "uudd", then=[*cards("l"), *deal("nnmm", "uudd")])
    play(match, "entente: draw; entente: pass light-cruiser; central: draw; central: pass u-boat")
    lines = told(play(match, "entente: panic"))
    assert [line for line in lines if "deals" in line or "passes" in line] == [
        "entente deals round 1",
        "entente passes a card to central",
        "central passes a card to the discard pile",
        "central deals round 2",
    ]
