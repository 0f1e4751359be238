"""Concordances and parallel corpora as files."""
