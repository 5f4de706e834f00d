"""The one error that the command line reports in plain words."""


class Refusal(Exception):
    """Something that the user must mend. The message says what, and how."""
