"""The one exception that users are meant to see."""

NO_MEMORY = "there is not enough memory for this; close other programs, or take fewer texts at once"


class UraiError(Exception):
    """A fault the user can mend. Its message is one line that names the place and the cause."""
