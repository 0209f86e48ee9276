"""Saha et al. 2021: robust and stable gene selection."""
