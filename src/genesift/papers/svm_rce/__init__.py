"""Yousef et al. 2007: recursive cluster elimination."""
