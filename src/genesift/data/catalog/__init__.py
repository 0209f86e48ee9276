"""The named data sets, gene sets and gene symbols, and their downloads."""
