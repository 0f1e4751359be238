"""A headline for each mention, compressed from its own clause."""

from .writing import write_titles

__all__ = ["write_titles"]
