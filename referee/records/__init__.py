"""Whole games, in text or as data, read and judged."""
