"""How much: casualties, prices, changes, magnitudes and counts."""

from .reading import read_quantities

__all__ = ["read_quantities"]
