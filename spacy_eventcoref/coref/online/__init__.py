"""Linking each document on its arrival."""
