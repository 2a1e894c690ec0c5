"""Draws a scene, such as `match.scene(seat)`, as SVG or as text."""

from referee.drawing.svg import to_panels, to_svg
from referee.drawing.text import to_text

__all__ = ["to_panels", "to_svg", "to_text"]
