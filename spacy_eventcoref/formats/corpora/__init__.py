"""Readers of the public annotated corpora."""
