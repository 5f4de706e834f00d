"""The save log."""
