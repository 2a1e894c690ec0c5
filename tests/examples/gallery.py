"""Draws the cookbook's pictures again: `python -m tests.examples.gallery`."""

import referee
from referee.drawing.svg import svg_parts
from tests.examples.test_cookbook import FOLDER

for name, viewer in ("islands", "red"), ("mines", "table"):
    text = (FOLDER / "records" / f"{name}.game").read_text("utf-8")
    scene = referee.resume(text, plugins=[FOLDER / f"{name}.py"]).scene(viewer)
    picture = FOLDER.parents[1] / "docs" / "pictures" / f"cookbook-{name}.svg"
    picture.write_text("".join(svg_parts(scene)) + "\n", "utf-8")
