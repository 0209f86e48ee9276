"""From a file's values to the logs and z-scores that methods work on."""
