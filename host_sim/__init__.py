"""Pocket Parlour on a PC. The `parlour` command is the public interface; these modules are not."""
