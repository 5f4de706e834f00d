"""Generators of the data files and pictures that ship."""
