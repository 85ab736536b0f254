"""The two ways in which work ends early without being a bug."""


class SubtoolError(Exception):
    """A problem that the user can mend. The message is shown as it is, so it names the cause and the place."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""
