"""House rules that add a type, use the operations, or change a copy of the state."""

import pickle
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from click.testing import CliRunner

import referee
from referee import BadSetup, PluginError, Unreadable, flags, to_data
from referee.cli import main
from referee.testing import assert_conforms
from referee_war_at_sea import (
    Card,
    Take,
    Taken,
    TurnBegun,
    UnitType,
    add_card,
    deploy_unit,
    read_collection,
    roll_arrival,
)
from tests.war_at_sea.matches import choosing, in_turn, locked, rolled

COOKBOOK = Path(__file__).parents[2] / "examples" / "house_rules"
WAVE = {"house_rules": ["second-wave"], "plugins": [str(COOKBOOK / "second_wave.py")]}
TENDER = UnitType("seaplane-tender", like="carrier", also_called=["AV"])
TABLE = "Name,Type,Points,Planes\nPelican,Ship - Seaplane Tender,130,2\nTern,AV,9,1\n"

tenders = referee.HouseRule("tenders", "A new type.", games="war-at-sea", adds=[TENDER])
reserves = referee.HouseRule("reserves", "An Ark joins in turn 1.", games="war-at-sea")


@reserves.reacts(TurnBegun, at_once=True)
def join(step, begun):
    if begun.turn == 1:
        add_card(step, "axis", Card("Ark", "carrier", 9))


class Plugin:
    @referee.hookimpl
    def referee_house_rules(self):
        return [tenders, reserves]


def under(rule):
    return {"house_rules": [rule], "plugins": [Plugin()]}


def preceding(action, function):
    rule = referee.HouseRule("trial", "Acts first.", games="war-at-sea")
    rule.before(action)(function)
    return [rule]


def play(match, *lines):
    for line in lines:
        match.play(*line.split(": "))
    return match


def test_a_new_type_plays_like_its_model_and_is_recorded():
    match = rolled(4, 4, 6, options={"collection": "Pelican (av, 130)"}, **under("tenders"))
    assert TENDER.name in match.choices("axis").forms[0].fields[2].options
    play(match, "axis: take Pelican", "axis: take Gull (aircraft, 5)", "axis: lock", "allies: lock")
    assert match.play("axis", "embark Gull on Pelican")[-1].embarked
    assert "seaplane-tender, 130 pts" in str(match.scene(None))
    again = referee.resume(
        str(match.record()), plugins=[Plugin()], options={"collection": "Pelican (av, 130)"}
    )
    assert again.view(None).public == match.view(None).public


def test_without_its_rule_a_type_is_refused_however_it_comes():
    match, take = choosing(), Take(Card("Pelican", TENDER.name, 9))
    for action in take, to_data(take):
        assert [each.code for each in match.judge("axis", action).violations] == ["unknown-type"]
    with pytest.raises(Unreadable, match="unknown type"):
        match.judge("axis", str(take))
    with pytest.raises(BadSetup, match="Pelican: unknown type"):
        choosing(collection="Pelican (AV, 9)")


def test_a_new_type_is_read_from_files(tmp_path):
    (path := tmp_path / "owned.csv").write_text(TABLE, encoding="utf-8")
    assert read_collection(path, types=[TENDER]) == (
        "Pelican (seaplane-tender, 130, 2 squadrons); Tern (seaplane-tender, 9, 1 squadron)"
    )
    (plugin := tmp_path / "tenders.py").write_text(
        f"from {__name__} import Plugin\nreferee_house_rules = Plugin().referee_house_rules\n",
        encoding="utf-8",
    )
    (fleet := tmp_path / "fleet.txt").write_text("Pelican\nOx (AV, 9)\n", encoding="utf-8")
    check = ["war-at-sea", "check", str(fleet), "--roll=4,4", f"--plugin={plugin}"]
    for owned in f"--collection={path}", f"--option=collection={path}":
        result = CliRunner().invoke(main, [*check, owned, "--house-rule=tenders"])
        assert "Quota: 139 of 120" in result.output
        assert "130, 2 squadrons" in result.output
        assert CliRunner().invoke(main, [*check, owned]).exit_code == 2


@pytest.mark.parametrize("name", ["torpedo", "Big Ship", "type-7"])
def test_a_type_needs_a_free_and_plain_name(name):
    with pytest.raises(ValueError, match=name):
        UnitType(name, like="cruiser")


def test_a_card_added_late_is_numbered_rolled_and_due():
    match = referee.start(
        "war-at-sea",
        options={"selection": "none"},
        chance=referee.Scripted([6, 2, 1]),
        **under("reserves"),
    )
    play(match, "axis: take Ark (carrier, 9)", "axis: take Gull (aircraft, 5)", "axis: lock")
    play(match, "allies: lock", "axis: embark Gull on Ark", "axis: schedule", "allies: schedule")
    units = match.view(None).public.forces["axis"].units
    found = [(unit.label, unit.turn, unit.carrier) for unit in units]
    assert found == [("Ark 1", 2, None), ("Gull", None, "Ark 1"), ("Ark 2", 1, None)]
    assert not match.judge("axis", "end")
    assert Taken("axis", Card("Ark", "carrier", 9), 1, 23) in match.events("allies")


def test_a_card_added_after_its_seats_schedule_rolls_at_once():
    def reinforce(step, schedule):
        if step.seat == "allies":
            add_card(step, "axis", Card("Ox", "cruiser", 9))

    match = in_turn(1, dice=[4], house_rules=preceding("schedule", reinforce))
    assert [unit.turn for unit in match.view(None).public.forces["axis"].units] == [4]


def test_a_unit_deployed_before_the_schedule_makes_no_roll():
    rules = preceding("schedule", lambda step, _: deploy_unit(step, "axis", "Ox", 1))
    match = play(locked("Ox (cruiser, 9)", house_rules=rules), "axis: schedule")
    (unit,) = match.view(None).public.forces["axis"].units
    assert (unit.deployed, unit.rolled) == (True, None)


def test_a_shore_battery_deployed_without_a_roll_fires_from_turn_1():
    rules = preceding("schedule", lambda step, _: deploy_unit(step, "axis", "Gun"))
    assert in_turn(1, "Gun (shore-battery, 6)", house_rules=rules).judge("axis", "fire Gun").legal


@pytest.mark.parametrize("label", ["Ox", "Gull"])
def test_a_unit_that_is_deployed_or_aboard_cannot_roll_again(label):
    rules = preceding("end", lambda step, _: roll_arrival(step, "axis", label))
    cards = "Ox (cruiser, 9)", "Ark (carrier, 9)", "Gull (aircraft, 5)"
    match = locked(*cards, dice=[6, 1, 2, 3], house_rules=rules)
    play(match, "axis: embark Gull on Ark", "axis: schedule", "allies: schedule")
    match.play("axis", "deploy Ox row 1")
    with pytest.raises(PluginError, match="no roll to make"):
        match.play("axis", "end")


@pytest.mark.parametrize(
    ("acting", "owner", "due"),
    [("axis", "axis", 1), ("axis", "allies", 1), ("allies", "allies", 1), ("allies", "axis", 2)],
)
def test_a_roll_of_1_in_turn_1_means_turn_2_only_for_a_seat_that_has_ended(acting, owner, due):
    def reinforce(step, end):
        if step.seat == acting:
            add_card(step, owner, Card("Ox", "cruiser", 9))

    match = play(in_turn(1, dice=[1], house_rules=preceding("end", reinforce)), "axis: end")
    if acting == "allies":
        match.play("allies", "end")
    assert [unit.turn for unit in match.view(None).public.forces[owner].units] == [due]


def test_a_changed_copy_has_no_stale_index():
    force = locked("2 x Ox (cruiser, 9)", "Elk (cruiser, 5)").view(None).public.forces["axis"]
    fewer = evolve(force, units=force.units[1:])
    assert [unit.card.name for unit in fewer.named("elk")] == ["Elk"]
    assert ([unit.label for unit in fewer.units], fewer.roster.points) == (["Ox", "Elk"], 14)
    roster = evolve(force.roster, cards=force.roster.cards[2:])
    assert (roster.find("Elk"), roster.find("Ox"), roster.points) == ((0,), (), 5)


@pytest.mark.parametrize("terms", [WAVE, under("tenders"), under("reserves")])
def test_the_game_conforms(terms):
    assert (
        assert_conforms("war-at-sea", twins=4, options={"points": 60}, games=1, **terms).finished
        == 1
    )


def test_only_a_late_card_rolls_again_and_only_once():
    text = (COOKBOOK / "records" / "second_wave.game").read_text(encoding="utf-8")
    match = referee.resume(text, plugins=WAVE["plugins"])
    assert match.scores == {"axis": 52, "allies": 0}
    assert not match.judge("axis", "hurry Quickstep")
    play(match, "axis: deploy Quickstep row 1", "axis: end")
    assert not match.judge("allies", "hurry Grey Wolf")
    assert match.sample("axis", Random(0)).view("axis") == match.view("axis")


def test_a_second_roll_for_a_past_turn_means_this_one():
    match = rolled(1, 6, 6, 1, **WAVE)
    play(match, "axis: take Ox (cruiser, 9)", "axis: lock")
    assert match.sample("allies", Random(0)).view("axis").private.roster.cards
    play(match, "allies: lock", "axis: schedule", "allies: schedule", "axis: end", "allies: end")
    assert match.play("axis", "hurry ox")[-1].piles[1] == ("Ox",)


def test_a_slip_in_a_file_is_refused_in_its_row_with_the_types_of_the_match(tmp_path):
    (path := tmp_path / "owned.csv").write_text(TABLE + "Gull,seaplane tendr,9,\n", "utf-8")
    options = flags.settings([f"collection={path}"], "war-at-sea", ())
    with pytest.raises(BadSetup, match=r"owned.csv, row 4.*did you mean 'seaplane-tender'"):
        referee.start("war-at-sea", house_rules=[tenders], options=options)
    with pytest.raises(BadSetup, match=r"owned.csv, row 2.*Ship - Seaplane Tender"):
        referee.start("war-at-sea", options=options)


def test_each_match_reads_a_word_by_its_own_house_rules():
    floatplane = UnitType("floatplane", like="aircraft")
    rule = referee.HouseRule("floats", "A new type.", games="war-at-sea", adds=[floatplane])
    options = {"collection": "Kite (Aircraft - Floatplane, 5)"}
    for house_rules, kind in ([rule], "floatplane"), ([], "aircraft"):
        view = referee.start("war-at-sea", house_rules=house_rules, options=options).view(None)
        (entry,) = view.settings.collection.entries
        assert (entry.card.type, entry.card.details) == (kind, {})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (None, "Ox (Light Cruiser, 9); Elk (auxiliary, 5)"),
        ("owned.txt", "Ox (Light Cruiser, 9)\nElk (auxiliary, 5)"),
        ("owned.csv", "Name,Type,Points\nOx,Ship - Light Cruiser,9\nElk,Auxiliary,5"),
        (
            "owned.json",
            '{"Light Cruisers": [{"name": "Ox", "type": "light cruiser", "points": 9}],'
            ' "Ships": [{"name": "Elk", "type": "auxiliary", "points": 5}]}',
        ),
    ],
)
def test_a_house_rules_type_wins_over_a_word_of_the_game(tmp_path, name, text):
    types = [UnitType("light-cruiser", like="destroyer"), UnitType("auxiliary", like="cruiser")]
    rule = referee.HouseRule("light", "Other types.", games="war-at-sea", adds=types)
    given = [text]
    if name:
        (path := tmp_path / name).write_text(text, "utf-8")
        flag = flags.settings([f"collection={path}"], "war-at-sea", ())["collection"]
        given = [read_collection(path), pickle.loads(pickle.dumps(flag))]
        path.unlink()
    for collection in given:
        for rules, plays_as in ([], ["cruiser", "auxiliary"]), ([rule], ["destroyer", "cruiser"]):
            match = choosing(house_rules=rules, collection=collection)
            view = play(match, "axis: take Ox", "axis: take Elk").view("axis")
            assert list(map(view.settings.plays_as, view.private.roster.cards)) == plays_as
            assert not any(card.nation for card in view.private.roster.cards)


def test_a_file_is_read_afresh_though_it_differs_only_under_the_house_rules(tmp_path):
    path, found = tmp_path / "owned.txt", []
    for points in 9, 12:
        path.write_text(f"Tern (AV, {points})", "utf-8")
        options = {"collection": read_collection(path, types=None)}
        view = referee.start("war-at-sea", house_rules=[tenders], options=options).view(None)
        found += [entry.card.points for entry in view.settings.collection.entries]
    assert found == [9, 12]


def test_declaring_a_type_changes_nothing_in_how_text_is_read():
    def refusal():
        with pytest.raises(BadSetup) as caught:
            choosing(collection="Ox (monitor, 9, torpdo)")
        return caught.value.code, caught.value.facts, str(caught.value)

    before = refusal()
    UnitType("monitor", like="battleship")
    assert refusal() == before
