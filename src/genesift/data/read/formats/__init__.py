"""Readers of the formats that fix their own layout."""
