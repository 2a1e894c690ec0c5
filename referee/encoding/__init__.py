"""What every reader starts with: from bytes to text, and from text to JSON values."""

from referee.encoding.decoding import assuming, decode_blocks, decode_text, encoding_named

__all__ = ["assuming", "decode_blocks", "decode_text", "encoding_named"]
