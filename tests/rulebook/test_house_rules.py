import sys
import types

import pytest
from attrs import frozen

import referee
from referee import BadSetup, HouseRule, Outcome, PluginError, Scripted
from referee.rules import Action, Option, Rolled
from referee.testing import assert_breaks, assert_legal
from tests import pig


def start(*rules, rolls=(), **terms):
    chance = Scripted(["owl", "fox", *rolls])
    return referee.start("pig", plugins=[pig], house_rules=rules, chance=chance, **terms)


def rule(name="extra", **terms):
    return HouseRule(name, "A rule for a test.", games="pig", **terms)


def test_a_house_rule_adds_a_check_that_waits_for_the_basic_ones():
    odd = rule("odd")
    odd.check("only", "Odd numbers only.", on="throw")(lambda v, a: None if a.dice % 2 else "even")
    match = start(odd)
    assert_breaks(match, "ann", "throw 4", "pig/dice-limit", "odd/only")
    assert_breaks(match, "ann", "throw 0", "pig/some-dice")
    assert [str(action) for action in match.choices("ann").actions][:2] == ["throw 1", "throw 3"]


def test_a_house_rule_is_off_until_it_is_named():
    free = rule("free", waives="dice-limit")
    assert_breaks(referee.start("pig", plugins=[pig, free]), "ann", "throw 4", "dice-limit")
    assert_legal(referee.start("pig", plugins=[pig, free], house_rules=["Free"]), "ann", "throw 4")


def test_a_replacement_keeps_the_id():
    two = rule()
    two.replaces("dice-limit", "Two at most.")(lambda v, a: "two at most" if a.dice > 2 else None)
    assert_breaks(start(two), "ann", "throw 3", "pig/dice-limit", saying="two at most")


def test_adjustments_run_in_their_declared_order_however_they_are_named():
    double, less = rule("a-double"), rule("b-less")
    double.adjusts("most-dice", order=60)(lambda answer, view: answer * 2)
    less.adjusts("most-dice", order=40)(lambda answer, view: answer - 1)
    for rules in (double, less), (less, double):
        assert_breaks(start(*rules), "ann", "throw 5", "dice-limit", saying="at most 4 dice")


def test_a_house_rule_adds_options_and_changes_defaults():
    quick = rule(options=[Option.yes_no("loud dice", "Noisy.", False)], defaults={"goal": 5})
    assert start(quick).view(None).options == {"goal": 5, "loud dice": False}
    chosen = start(quick, options={"Loud-Dice": True, "goal": 7})
    assert chosen.view(None).options == {"goal": 7, "loud dice": True}
    assert "option: loud dice = yes" in str(chosen.record())


def test_a_house_rule_reacts_keeps_state_scores_and_ends_the_game():
    sixes = rule("sixes", waives="goal")
    thrown = sixes.note("thrown", 0)
    sixes.reacts(Rolled)(lambda step, roll: thrown.set(step, thrown.get(step) + (roll.value == 6)))
    sixes.score("bonus", "Ten a six.")(lambda view, side: 10 * thrown.get(view) * (side == "odd"))
    sixes.ending("three", "Three end it.")(
        lambda view: Outcome.draw("three sixes") if thrown.get(view) == 3 else None
    )
    match = start(sixes, rolls=[6, 6, 1, 6], options={"goal": 5})
    match.play("ann", "throw 3")
    assert (match.scores["odd"], match.outcome) == (33, None)
    match.play("bo", "throw 1")
    assert match.outcome.reason == "three sixes"


@frozen
class Bet(Action):
    """Bet in secret."""

    words = "bet {amount}"
    amount: int


def test_a_house_rules_own_state_is_split_by_who_may_know_it():
    bets = rule("bets")
    stake, pot = bets.note("stake", 0, "private"), bets.note("pot", 0, "secret")

    @bets.action(Bet, anytime=True, secret=True)
    def bet(step, action):
        stake.set(step, action.amount)
        pot.set(step, pot.get(step) + 1000)

    bets.check("peek", "Cheats.", on="throw")(lambda view, _: str(stake.get(view, "bo")))
    match = start(bets)
    match.play("bo", "bet 77")
    notes = {seat: referee.to_data(match.view(seat))["notes"] for seat in ("ann", "bo", None)}
    assert notes == {"ann": {}, "bo": {"bets/stake": 77}, None: {}}
    assert pot.get(match.view("table")) == 1000
    with pytest.raises(PluginError, match="hidden from this view"):
        match.judge("ann", "throw 2")


def changed(how):
    made = rule("other")
    how(made)(lambda *_: None)
    return made


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (["no-such"], "unknown house rule 'no-such'.*--plugin"),
        (["no-touching"], "fits sea-battle, battleship and morskoi-boi, not pig"),
        ([rule(waives="dice-limt")], "extra names an unknown rule .* did you mean 'dice-limit'"),
        ([rule(waives="core/turn")], "unknown rule 'core/turn'"),
        ([rule(needs="other")], "extra needs the house rule other"),
        ([rule(needs="goal = 5")], "extra needs the option goal = 5"),
        ([rule(conflicts="other"), rule("other")], "extra conflicts with the house rule other"),
        ([rule(), rule()], "each add a house rule called extra"),
        ([rule(defaults={"gaol": 1})], "extra: unknown option 'gaol'"),
        ([rule(defaults={"goal": 1}), rule("other", defaults={"goal": 2})], "different defaults"),
        (
            [rule(waives="goal"), changed(lambda r: r.replaces("goal", "None."))],
            "extra and the house rule other both change pig/goal",
        ),
        ([changed(lambda r: r.check("x", "X.", on="thow"))], "did you mean 'throw'"),
        ([changed(lambda r: r.adjusts("most-die"))], "did you mean 'most-dice'"),
        ([changed(lambda r: r.reacts("roled"))], "did you mean 'rolled'"),
        ([changed(lambda r: r.action(pig.Throw))], "each add the action throw"),
        (
            [changed(lambda r: [r.score("x", "X.")(lambda *_: 0), r.score("x", "X.")][1])],
            "other/x is used twice",
        ),
    ],
)
def test_what_does_not_go_together_fails_at_the_start(rules, cause):
    with pytest.raises(BadSetup, match=cause):
        start(*rules)


@pytest.mark.parametrize(
    "how",
    [
        lambda r: r.check("x", "X.", on="throw"),
        lambda r: r.adjusts("most-dice"),
        lambda r: r.reacts("rolled"),
        lambda r: r.replaces("dice-limit", "X."),
    ],
)
def test_a_crash_names_its_plugin_and_leaves_the_match_alone(how):
    faulty = rule("faulty")
    how(faulty)(lambda *_: 1 / 0)
    match = start(faulty, rolls=[1, 1])
    before = match.record(), match.events("table")
    with pytest.raises(PluginError, match=r"plugin faulty .* \(test_house_rules.py, line \d+\)"):
        match.play("ann", "throw 2")
    assert (match.record(), match.events("table")) == before


@frozen
class Misnamed(Action):
    """Has a blank for no field."""

    words = "pray {times}"
    often: int


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (
            lambda r: r.adjusts("most-dice")(lambda view: 1),
            r"adjusting most-dice.*\(answer, view\)",
        ),
        (
            lambda r: r.adjusts("most-dice")(lambda a, view: None),
            "plugin extra.*type int, not None",
        ),
        (lambda r: r.check("x", "X.", on="throw")(lambda a: None), r"must take \(view, action\)"),
        (lambda r: r.score("x", "X.")(lambda view, side: None), "whole number, not None"),
        (lambda r: r.action(Misnamed)(lambda step, action: None), "no field of that name"),
        (lambda r: r.reacts("said")(lambda s, e: s.chance.roll(6, "x")), "reacting to said.*D6"),
        (lambda r: r.reacts("said")(lambda s, e: setattr(s.turn, "phase", "")), "attrs.evolve"),
        (lambda r: r.reacts("said")(lambda s, e: r.note("n", ()).set(s, [])), "use a tuple"),
        (
            lambda r: r.check("x", "X.", on="throw")(lambda v, a: r.note("n", 0).set(v, 1)),
            "only a reaction",
        ),
    ],
)
def test_a_beginners_slip_names_the_house_rule_and_says_what_to_do(slip, advice):
    slip(mine := rule())
    with pytest.raises(PluginError, match=advice):
        match = start(mine, rolls=[1, 1])
        match.play("ann", "throw 2")
        assert match.scores


def test_a_rule_cannot_end_the_program():
    quitter = rule()
    quitter.check("x", "X.", on="throw")(lambda view, action: sys.exit(0))
    with pytest.raises(PluginError, match="SystemExit"):
        start(quitter).judge("ann", "throw 2")


@pytest.mark.parametrize("answer", [False, True, "", 0, []])
def test_a_check_that_returns_no_sentence_is_never_taken_for_legal(answer):
    vague = rule()
    vague.check("x", "X.", on="throw")(lambda view, action: answer)
    with pytest.raises(PluginError, match="returns a sentence"):
        start(vague).judge("ann", "throw 2")


def test_a_reaction_to_its_own_events_is_stopped():
    echo = rule("echo")
    echo.reacts("said")(lambda step, event: step.say("again"))
    with pytest.raises(PluginError, match="without end"):
        start(echo).play("ann", "greet Al from Rye")


def test_a_check_added_after_a_match_has_started_holds_in_the_next():
    late = rule()
    start(late)
    late.check("x", "X.", on="throw")(lambda view, action: "no")
    assert_breaks(start(late), "ann", "throw 2", "extra/x")


def test_a_plugin_file_is_read_again_when_it_changes(tmp_path):
    file = tmp_path / "mine.py"
    for waived in "dice-limit", "some-dice":
        file.write_text(
            "import referee\n@referee.hookimpl\ndef referee_house_rules():\n"
            f"    return [referee.HouseRule('mine', 'Mine.', waives='{waived}')]\n"
        )
        match = referee.start("pig", plugins=[pig, file], house_rules=["mine"])
        assert match.judge("ann", "throw 4").legal == (waived == "dice-limit")


GAMES = "@referee.hookimpl\ndef referee_games(): return []"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nothing_of_the_kind", "cannot be imported: ModuleNotFoundError"),
        ("def oops(:", "cannot be imported: SyntaxError"),
        ("raise SystemExit(3)", "cannot be imported"),
        ("x = 1", "answers no hook"),
        (f"{GAMES}\ndef referee_checks(game): ...", "not marked with"),
        (f"{GAMES}\nrules = referee.rules.Rules()\nrules.ending('x', 'X.')(len)", "be ignored"),
        ("@referee.hookimpl\ndef referee_games(): return 1", "a hook returns a list"),
        ("@referee.hookimpl\ndef referee_houserules(): ...", "The hooks are"),
        ("@referee.hookimpl\ndef referee_games(): return ['chess']", "cannot return 'chess'"),
        ("@referee.hookimpl\ndef referee_checks(game): return []", "add a HouseRule"),
    ],
)
def test_a_broken_plugin_file_is_named(tmp_path, source, cause):
    (tmp_path / "broken.py").write_text(f"import referee\n{source}\n")
    with pytest.raises(PluginError, match=f"broken.py .*{cause}"):
        referee.start("sea-battle", plugins=[tmp_path / "broken.py"])


def test_two_plugins_cannot_share_a_games_name():
    twin = types.ModuleType("twin")
    twin.referee_games = pig.referee_games
    with pytest.raises(BadSetup, match=r"tests.pig and twin each add a game called pig"):
        referee.start("pig", plugins=[pig, twin])
