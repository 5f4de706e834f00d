"""The measurements behind `parlour bench`."""
