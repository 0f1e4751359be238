"""A mention in its Doc -> feature values, one module per family."""
