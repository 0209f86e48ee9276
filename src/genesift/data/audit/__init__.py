"""What could spoil a study: its labels, scale, genes, related samples and batches."""
