"""Reads other programs' logs and layouts, and makes records of them."""
