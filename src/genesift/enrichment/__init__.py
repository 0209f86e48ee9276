"""Which gene sets the chosen genes are over-represented in."""
