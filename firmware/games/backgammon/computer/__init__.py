"""The computer player and the tutor."""

# The data files found sound. It is kept here, as the modules that read them come and go.
checked: set[str] = set()
