"""The parts of a handheld, and the CircuitPython modules through which firmware sees them."""
