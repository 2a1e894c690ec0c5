import os
from pathlib import Path

import pytest

from referee.drawing import to_svg
from referee.scene import Caption
from tests.drawing.scenes import alone


@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "LiberationSans-Regular.ttf", "Arial.ttf"])
def test_resvg_keeps_the_lettering_with_any_one_common_font(font):
    if not os.environ.get("NOTHING_MISSING"):
        pytest.importorskip("resvg_py")
    import resvg_py

    folders = Path("/usr/share/fonts"), Path("/System/Library/Fonts")
    files = [str(file) for folder in folders for file in folder.rglob(font)]
    if not files:
        pytest.skip(f"{font} is not installed")

    def png(word):
        svg = to_svg(alone(Caption("", word)))
        return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=files)

    assert png("hit") != png("hat")
