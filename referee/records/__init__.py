"""Whole games as data and as text: written, read, judged and kept."""
