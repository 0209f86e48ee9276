"""The fitted signature: its file, the checks on new samples, prediction and adaptation."""
