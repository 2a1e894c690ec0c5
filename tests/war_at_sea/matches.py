"""Matches at the points where the tests begin."""

import referee


def rolled(*dice, points=200, **terms):
    """A match in which only axis rolls, and has rolled the first two dice."""
    options = {"points": points, "selection": "axis", **terms.pop("options", {})}
    match = referee.start("war-at-sea", options=options, chance=referee.Scripted(dice), **terms)
    match.play("axis", "roll")
    return match


def choosing(*cards, dice=(), house_rules=(), **options):
    """A match without selection rolls, in which axis has taken the cards."""
    match = referee.start(
        "war-at-sea",
        options={"selection": "none", **options},
        house_rules=house_rules,
        chance=referee.Scripted(dice),
    )
    for card in cards:
        match.play("axis", f"take {card}")
    return match


def locked(*cards, **terms):
    """Axis has the cards, and allies none."""
    match = choosing(*cards, **terms)
    match.play("axis", "lock")
    match.play("allies", "lock")
    return match


def in_turn(turn, *cards, **terms):
    """Axis is to deploy in that turn, having had nothing to deploy before."""
    match = locked(*cards, **terms)
    match.play("axis", "schedule")
    match.play("allies", "schedule")
    for _ in range(turn - 1):
        end_turn(match)
    return match


def end_turn(match):
    match.play("axis", "end")
    match.play("allies", "end")
