"""Readers and writers, one module per format. None of them knows spaCy."""
