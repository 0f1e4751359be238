"""Resolve a collection of any size, in this process, in several, or on a Dask cluster."""
