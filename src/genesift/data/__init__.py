"""Reading, checking and annotating expression data."""
