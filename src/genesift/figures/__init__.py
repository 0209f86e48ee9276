"""Figures in one colour-blind-safe style."""
