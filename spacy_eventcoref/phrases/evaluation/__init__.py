"""Scores and pictures of induced categories."""
