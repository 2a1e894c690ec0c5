"""Verdicts as lines, JSON, annotations and JUnit XML, and the run that prints them."""
