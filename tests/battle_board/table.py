"""A combat at the table, with real dice and the printed chart, set up in a line or two."""

from pathlib import Path

import referee

EXAMPLES = Path(__file__).parents[2] / "examples"

# Every class has its own attack factor, so that a sum shows who took part. All have defence 5.
ATTACK = {"BB": 20, "B": 16, "BC": 12, "AC": 7, "PC": 3, "DD": 1, "CV": 9, "SUB": 5}


def ships(text):
    """`BB DD1 DD2 B!`: each ship is named for its class, and `!` is damaged."""
    listed = []
    for word in text.split():
        name = word.rstrip("!")
        kind = name.rstrip("0123456789")
        damaged = ", damaged" if word.endswith("!") else ""
        listed.append(f"{name} ({kind}, attack {ATTACK.get(kind, 0)}, defence 5{damaged})")
    return "; ".join(listed)


def go(match, *moves):
    """Play lines such as `allied: stay`. A number is a die that was rolled."""
    for move in moves:
        if isinstance(move, int):
            match.supply(move)
        else:
            match.play(*move.split(": ", 1))
    return match


def mustering(allied="none", central="none", house_rules=(), **options):
    forces = {"allied forces": allied, "central forces": central}
    return referee.start(
        "battle-board",
        options={"chart": "ask", **forces, **options},
        house_rules=house_rules,
        chance=referee.TableDice(),
    )


def at_sea(allied, central, searches=(3, 3), **terms):
    match = mustering(ships(allied), ships(central), **terms)
    return go(match, f"allied: ready search {searches[0]}", f"central: ready search {searches[1]}")


def searching(allied, central, first="allied", **terms):
    unit = (allied if first == "allied" else central).split()[0].rstrip("!")
    return go(at_sea(allied, central, **terms), f"{first}: initiate with {unit}")


def placing(allied, central, surprise=0, first="allied", **terms):
    """Nobody scouts, and the initiator has so many points of surprise."""
    match = searching(allied, central, first, **terms)
    while not match.chance_request:
        match.play(match.waiting[0], "search")
    go(match, 1, 1 + surprise)
    return go(match, f"{first}: pass") if surprise >= 4 else match


def in_battle(allied, central, **terms):
    """Every ship is in its usual zone."""
    match = placing(allied, central, **terms)
    while phase(match) == "placement" and match.waiting:
        match.play(match.waiting[0], "done")
    return match


def quietly(match, until):
    """Play on to a step, with no surprise spent, no optional fire and no result."""
    while match.view(None).public.stage != until:
        seat = match.waiting[0]
        offers = [str(action) for action in match.choices(seat).actions]
        quiet = [text for text in ("pass", "hold") if text in offers] or offers
        match.play(seat, "chart none" if seat == "table" else quiet[0])
    return match


def phase(match):
    return match.view(None).turn.phase


def prompt(match):
    return match.view(None).turn.prompt


def force(match, seat):
    return match.view(None).public.forces[seat]


def places(match, seat):
    return {ship.name: ship.place for ship in force(match, seat).ships.values()}


def told(match, seat=None):
    return "\n".join(map(str, match.events(seat)))


def offered(match, seat):
    return [str(action) for action in match.choices(seat).actions if str(action) != "resign"]


def fired(match):
    """Each fire so far, as (seat, guns, zone, chart line, factors, ships)."""
    volleys = [event.volley for event in match.events(None) if hasattr(event, "volley")]
    return [(v.seat, v.guns, v.zone, v.line, v.factors, v.ships) for v in volleys]
