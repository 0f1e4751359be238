"""Whether a mention's event happened, is planned, is possible or is negated."""

from .reader import read_statuses

__all__ = ["read_statuses"]
