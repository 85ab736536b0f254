"""The two ways in which work ends early without being a bug."""


class SubtoolError(Exception):
    """A problem that the user can mend. Its message is shown as it is, and names the cause and the place."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""
