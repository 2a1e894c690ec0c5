"""Random play places every fleet that fits, and one that cannot fit gets a warning."""

from random import Random

import pytest

import referee

WAYS = {"battleship": [(1, 0), (0, 1)], "sea-battle": [(1, 0), (0, 1), (1, 1), (1, -1)]}


def berths(width, height, size, ways):
    lines = (
        frozenset((x + n * across, y + n * down) for n in range(size))
        for x in range(1, width + 1)
        for y in range(1, height + 1)
        for across, down in ways
    )
    return {line for line in lines if all(0 < x <= width and 0 < y <= height for x, y in line)}


def around(cells, apart):
    near = (-1, 0, 1) if apart else (0,)
    return {(x + across, y + down) for x, y in cells for across in near for down in near}


def fits(candidates, barred, apart):
    """Tries every berth for every ship, and shares no code with the game."""
    return not candidates or any(
        fits(candidates[1:], barred | around(line, apart), apart)
        for line in candidates[0]
        if barred.isdisjoint(line)
    )


def completes(match, rng):
    while "red" in match.waiting and match.view("red").turn.phase == "placing":
        if (action := match.random_action("red", rng)) is None:
            return False
        match.play("red", action)
    return True


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("morskoi-boi", {"width": 8, "height": 8}),
        ("morskoi-boi", {"width": 7, "height": 7}),
        ("morskoi-boi", {"width": 29, "height": 1}),
        ("battleship", {"width": 6, "height": 3}),
        ("battleship", {"width": 6, "height": 6, "fleet": ", ".join(["cruiser 3"] * 12)}),
        ("sea-battle", {"width": 2, "height": 5}),
    ],
)
def test_a_tight_field_is_filled_in_various_ways(game, options):
    layouts = set()
    for seed in range(4):
        match = referee.start(game, options=options)
        assert not match.warnings
        assert completes(match, Random(seed))
        layouts.add(frozenset(berth.cells for berth in match.view("red").private.berths.values()))
    assert len(layouts) > 1


def test_a_fleet_is_completed_around_boats_that_were_placed_first():
    for seed in range(5):
        match = referee.start("morskoi-boi", options={"width": 8, "height": 8})
        for cell in "B2", "H8", "A8", "H1":
            match.play("red", f"place boat {cell}")
        assert completes(match, Random(seed))


@pytest.mark.parametrize("seed", range(40))
def test_warnings_forms_and_random_play_agree_with_trying_every_berth(seed):
    rng = Random(seed)
    game, apart = rng.choice(sorted(WAYS)), rng.random() < 0.7
    width, height = rng.randint(4, 5), rng.randint(3, 4)
    sizes = sorted((rng.randint(1, 3) for _ in range(rng.randint(3, 4))), reverse=True)
    fleet = dict(zip(("brig", "cutter", "ketch", "yawl"), sizes, strict=False))
    options = {"width": width, "height": height, "fleet": fleet}
    match = referee.start(game, options=options, house_rules=["no-touching"] * apart)
    lines = [berths(width, height, size, WAYS[game]) for size in sizes]
    assert [each.code for each in match.warnings] == (
        [] if fits(lines, set(), apart) else ["no-room"]
    )

    grid, line = match.view("red").settings.grid, rng.choice(sorted(map(sorted, lines.pop())))
    match.play("red", f"place {list(fleet)[-1]} {' '.join(str(grid.cell(*at)) for at in line)}")
    barred = around(line, apart)
    legal = [
        {str(grid.cell(*at)) for line in each if barred.isdisjoint(line) for at in line}
        for each in lines
    ]
    offered = [set(form.fields[0].options) for form in match.choices("red").forms]
    assert offered == [cells for cells in legal if cells]
    if fits(lines, barred, apart):
        assert completes(match, rng)


def test_a_fleet_that_cannot_keep_apart_gets_a_warning():
    (warning,) = referee.start("morskoi-boi", options={"width": 6, "height": 7}).warnings
    assert (warning.rule, warning.code) == ("morskoi-boi/room-for-the-fleet", "no-room")
    assert warning.facts == {"width": 6, "height": 7}


def test_a_house_rule_that_lets_ships_touch_gets_no_warning_and_a_fleet():
    snug = referee.HouseRule("snug", "Ships may touch.", waives="keep-apart")
    options = {"width": 5, "height": 4}
    match = referee.start("morskoi-boi", options=options, house_rules=[snug])
    assert not match.warnings
    assert completes(match, Random(0))
