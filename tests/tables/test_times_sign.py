"""The sign × of Windows-1252 has the byte of a Russian letter."""

import pytest

from referee.tables import EncodingGuessed, read_text


@pytest.mark.parametrize("text", ["Kate ×3\n", "Name,Qty\nYamato,×1\nKate,×2\n", "3× Kate\n"])
def test_a_count_does_not_make_a_list_russian(tmp_path, text):
    (path := tmp_path / "list.txt").write_bytes(text.encode("cp1252"))
    with pytest.warns(EncodingGuessed, match="Windows-1252"):
        assert read_text(path) == text
