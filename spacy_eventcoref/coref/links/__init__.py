"""The default model: scores for pairs of mentions, in two passes, and then average linkage."""
