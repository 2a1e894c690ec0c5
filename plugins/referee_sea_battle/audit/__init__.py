"""Reasoning about a fleet that was never written down, from the answers that it gave."""
