"""Each mention's plain type, such as "acquisition", and its parties' roles in words."""

from .reading import EventTypes
from .relations import direction_of, is_kind_of, is_part_of

__all__ = ["EventTypes", "direction_of", "is_kind_of", "is_part_of"]
