"""From the comparison to one answer: a panel, its true accuracy, and a model that predicts."""
