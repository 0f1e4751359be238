"""The models that put phrases into categories, and their stored form."""
