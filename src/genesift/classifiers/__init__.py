"""Classifiers for the genes that a selector chose."""
