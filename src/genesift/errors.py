"""The one error that is the user's to fix."""


class InputError(ValueError):
    """A file or setting cannot be used. The message names the cause and the fix; no traceback is shown."""
