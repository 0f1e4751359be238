"""Where: the real place at which each mention's event happens."""

from .reading import read_locations

__all__ = ["read_locations"]
