"""From bytes to a header and located moves, in either form."""
