"""From files as users have them to a matrix and its sample sheet."""
