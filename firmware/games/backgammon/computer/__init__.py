"""The computer player and the tutor."""
