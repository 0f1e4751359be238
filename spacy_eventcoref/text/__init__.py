"""A text without its layout, the way back to its offsets, and its date."""
