"""Draws the examples' pictures again: `python -m tests.examples.gallery`."""

from random import Random

import referee
from referee.drawing.svg import svg_parts
from referee.testing import play_out
from tests.examples.test_cookbook import FOLDER
from tests.examples.test_games import start


def save(name, scene):
    picture = FOLDER.parents[1] / "docs" / "pictures" / f"{name}.svg"
    picture.write_text("".join(svg_parts(scene)) + "\n", "utf-8")


for name, viewer in ("islands", "red"), ("mines", "table"):
    text = (FOLDER / "records" / f"{name}.game").read_text("utf-8")
    scene = referee.resume(text, plugins=[FOLDER / f"{name}.py"]).scene(viewer)
    save(f"cookbook-{name}", scene)

for game, actions in ("melee", 45), ("hexsail", 36), ("patrol", 50):
    match = play_out(start(game, 3), Random(3), actions)
    if game == "hexsail":
        match.play("red", "plot ajax R")
    save(game, match.scene("red"))
