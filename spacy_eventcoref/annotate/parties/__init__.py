"""Who and what takes part in each event, under one name for all its aliases."""

from .reading import read_parties

__all__ = ["read_parties"]
