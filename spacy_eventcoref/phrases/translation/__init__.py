"""Labelled grammars for translation."""
