"""Phrases in their contexts, and the models that put them into categories."""
