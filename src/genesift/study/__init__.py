"""One study: its config, its stages and its result."""
