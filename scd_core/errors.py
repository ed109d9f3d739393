"""The one exception that users are meant to see."""


class UraiError(Exception):
    """A fault the user can mend. Its message is one line that names the place and the cause."""
