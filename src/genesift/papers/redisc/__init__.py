"""Zeng et al. 2008: redundancy elimination before feature extraction."""
