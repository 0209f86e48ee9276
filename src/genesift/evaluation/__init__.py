"""Cross-validation in stages, none of which learns from a held-out sample."""
