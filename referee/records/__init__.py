"""Records: reading them in both forms, and judging them."""
