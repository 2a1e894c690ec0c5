"""The side on which each nation's cards fight."""

from typing import Literal, TypeAlias

from referee.text import fold

Side: TypeAlias = Literal["axis", "allies"]
SIDES: tuple[Side, Side] = ("axis", "allies")

_NATIONS: dict[Side, str] = {
    "axis": "Axis, Germany, German, GER, KM, Kriegsmarine, Italy, Italian, ITA, RM, Regia Marina, "
    "Japan, Japanese, JPN, IJN, Finland, Finnish, Romania, Hungary, Bulgaria, Thailand, Vichy, "
    "Vichy France",
    "allies": "Allies, Allied, United States, United States of America, US, USA, USN, American, "
    "United Kingdom, UK, Britain, Great Britain, British, RN, Royal Navy, Commonwealth, France, "
    "French, Free France, Free French, Australia, Australian, Canada, Canadian, New Zealand, "
    "Netherlands, The Netherlands, Dutch, Soviet Union, Soviet, USSR, Russia, Poland, Polish, "
    "Greece, Greek, Norway, Belgium, China, Brazil, India, South Africa, Yugoslavia",
}
_SIDE_OF = {fold(name): side for side, names in _NATIONS.items() for name in names.split(", ")}


def side_of(nation: str) -> Side | None:
    """None for a neutral nation, and for one that is not known."""
    return _SIDE_OF.get(fold(nation.replace(".", "")))
