"""A light semantic parser over the dependency tree: PropBank roles and FrameNet frames."""
