"""Plays games beside someone else's engine, and finds where it departs from the rules."""
