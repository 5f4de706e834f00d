"""The only package that knows pins."""
